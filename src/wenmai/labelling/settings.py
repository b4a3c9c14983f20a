"""What a user can tell the training of a CRF, or of another linear method."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass
from numbers import Integral, Real
from typing import Any, Generic, Self, TypeVar

import numpy as np

from wenmai.core.errors import InputError, InputTypeError, listed, require

S = TypeVar("S")
T = TypeVar("T")


@dataclass(frozen=True)
class Corpus(Generic[S]):
    """More training data, to pass as `auxiliary`.

    `standard` names its guidelines if they are not those of the main data: it then teaches only what the
    two have in common. `weight` scales its loss, and each epoch sees a random `share` of its sentences.
    """

    data: S
    standard: str | None = None
    weight: float = 1.0
    share: float = 1.0

    def __post_init__(self) -> None:
        require(0 < self.weight < 1e3 and 0 < self.share <= 1, "a corpus needs weight > 0 and 0 < share <= 1")


@dataclass(frozen=True)
class Settings:
    """The options of CRF training. See docs/training.md."""

    epochs: int = 10
    l1: float = 0.0
    l2: float = 0.1
    dropout: float = 0.2
    margin: float = 0.0
    rate: float = 0.15
    most_features: int | None = None
    named_weights: int = 2000
    seed: int = 0

    def changed(self, options: dict[str, Any]) -> Self:
        """These settings with new values for some of them, checked."""
        for name, value in options.items():
            whole = name not in ("l1", "l2", "dropout", "margin", "rate")
            least = 1 if whole and name not in ("named_weights", "seed") else 1e-6 if name == "rate" else 0
            most = 2**63 if whole else {"dropout": 0.9, "margin": 10, "rate": 10}.get(name, 1e9)
            fits = isinstance(value, Integral if whole else Real) and least <= float(value) <= most
            if not fits and not (name == "most_features" and value is None):
                wanted = (
                    f"a whole number from {least} to 2**63"
                    if whole
                    else f"a number from {least:g} to {most:g}"
                )
                raise InputError(f"{name} must be {wanted}, not {value!r}")
        return type(self)(
            **asdict(self) | {name: np.asarray(value).item() for name, value in options.items()}
        )


GIVEN = Settings(epochs=12, dropout=0.1, rate=0.25)  # the defaults for ready-made features


def corpora_of(data: S, auxiliary: Iterable[Corpus[S]], read: Callable[[S], T]) -> list[Corpus[T]]:
    """The main data and then the auxiliary corpora, each one read."""
    others = listed(auxiliary, "a list of wenmai.Corpus")
    if not all(isinstance(corpus, Corpus) for corpus in others):
        raise InputTypeError(
            "auxiliary takes a list of wenmai.Corpus, such as [Corpus(data, standard='pku')]"
        )
    return [Corpus(read(c.data), c.standard, c.weight, c.share) for c in [Corpus(data), *others]]
