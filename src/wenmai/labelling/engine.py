"""The trained part of a segmenter, tagger or entity recogniser, whichever method made it."""

from collections.abc import Callable, Sequence

from wenmai.core.errors import require
from wenmai.core.model import Stored
from wenmai.labelling.observer import Observer
from wenmai.labelling.scorer import Scorer

MOST_LABELS = 1000


class Engine(Stored):
    """Labels, the scheme that constrains them (see `constraints`), and a subclass's numbers."""

    probabilistic = True  # whether the exponential of a path's score is in proportion to its probability
    plain_chain = True  # whether its answer is the best path through the scores that `explain` shows

    def __init__(self, labels: Sequence[str], scheme: str | None) -> None:
        self.labels, self.scheme = tuple(labels), scheme
        require(0 < len(labels) <= MOST_LABELS and all(isinstance(x, str) for x in labels), "bad labels")

    def scorer(self, observe: Callable[[Sequence[str]], Observer]) -> Scorer:
        """The form that runs. `observe` makes an observer of the named attributes of the model's tokens."""
        raise NotImplementedError
