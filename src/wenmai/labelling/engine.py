"""The trained part of a segmenter, tagger or entity recogniser, whichever method made it."""

from collections.abc import Callable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING

from wenmai.algorithms.chain import Trellis
from wenmai.core.errors import InputError, require
from wenmai.core.model import Stored
from wenmai.labelling.observer import Observer
from wenmai.labelling.scorer import Scorer

if TYPE_CHECKING:
    from wenmai.labelling.strongest import Weight

MOST_LABELS = 1000


class Engine(Stored):
    """Labels, the scheme that constrains them (see `constraints`), and a subclass's numbers."""

    probabilistic = True  # whether the exponential of a path's score is in proportion to its probability
    plain_chain = True  # whether its answer is the best path through the scores that `explain` shows

    def __init__(self, labels: Sequence[str], scheme: str | None) -> None:
        self.labels, self.scheme = tuple(labels), scheme
        require(0 < len(labels) <= MOST_LABELS and all(isinstance(x, str) for x in labels), "bad labels")

    def unfolded(self, trellis: Trellis) -> Trellis:
        """The same paths as a plain chain, whose state s has the label `s % len(labels)`."""
        return trellis

    def states_of(self, path: list[int]) -> list[int]:
        """The states of that chain along these labels."""
        return path

    def scorer(self, observe: Callable[[Sequence[str]], Observer]) -> Scorer:
        """The form that runs. `observe` makes an observer of the named attributes of the model's tokens."""
        raise NotImplementedError

    def named_weights(self) -> "list[Weight]":
        """The weights whose features' names were kept, largest first."""
        raise InputError(
            "this model has no names for its features; a linear method, such as crf, keeps them "
            "unless it is trained with named_weights=0"
        )

    def strongest(self, n: int, label: str | None) -> "list[Weight]":
        """The first n of those, for any label or for one. "PER" stands for B-PER, I-PER and so on."""
        require(isinstance(n, Integral) and n > 0, f"n must be a whole number from 1, not {n!r}")
        wanted = {
            x for x in self.labels if label is None or x == label or x[1:] in (f"-{label}", f"_{label}")
        }
        require(wanted, f"this model has no label {label!r}")
        return [entry for entry in self.named_weights() if entry.label in wanted][:n]
