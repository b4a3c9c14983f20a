"""What a user can tell neural training, and what it reads when told nothing."""

from dataclasses import dataclass
from typing import Any

from wenmai.core.errors import require
from wenmai.labelling.settings import Settings
from wenmai.labelling.stock.chinese import CHARACTERS
from wenmai.labelling.task import Task
from wenmai.text.lexicon import Lexicon

OPTIONS = ("epochs", "dimension", "hidden", "layers", "dropout", "margin", "rate", "most_features", "seed")


@dataclass(frozen=True)
class NetworkSettings(Settings):
    """Only the `OPTIONS` apply. See docs/neural.md."""

    epochs: int = 0  # suited to the amount of data
    dropout: float = 0.3
    margin: float = 1.0
    rate: float = 0.005
    most_features: int | None = 50_000
    dimension: int = 64
    hidden: int = 96
    layers: int = 1


def settings_for(method: str, options: dict[str, Any]) -> NetworkSettings:
    """A user's options, over the method's defaults."""
    known = ", ".join([*OPTIONS, "vectors", "device"])
    for name in options:
        require(name in OPTIONS, f"unknown option {name!r}; those of method {method!r} are {known}")
    return NetworkSettings(layers=3 if method == "cnn" else 1).changed(options)


def stock_templates(task: Task[Any], lexicon: Lexicon) -> list[str]:
    """Those of the CRF's templates that read only the token itself, since the layers supply its context.

    A word always has its first and last characters. A lone character says little, and has its two bigrams.
    """
    every = task.kit.fitted(lexicon, task.columns)
    own = [t for t in every if all(part.endswith("[0]") for part in t.split())]
    if task.atoms or task.kit is CHARACTERS:
        name = "char" if task.atoms else "norm"
        return [*own, f"{name}[-1] {name}[0]", f"{name}[0] {name}[1]"]
    return list(dict.fromkeys([*own, "prefix1[0]", "suffix1[0]"]))
