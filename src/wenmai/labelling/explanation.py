"""A CRF's working for one input."""

from typing import NamedTuple

from wenmai.algorithms.chain import Trellis
from wenmai.core.errors import require

NO_PROBABILITIES = "this model's method gives scores but no probabilities; train with method='crf' for those"


class Explanation(NamedTuple):
    """The trellis has a row for each of the `tokens` and a column for each of the `labels`."""

    tokens: list[str]
    labels: tuple[str, ...]
    trellis: Trellis
    probabilistic: bool = True

    @property
    def path(self) -> list[str]:
        """The best labels."""
        return [self.labels[number] for number in self.trellis.path]

    @property
    def marginals(self) -> list[dict[str, float]]:
        """For each token, the probability of each label."""
        require(self.probabilistic, NO_PROBABILITIES)
        return [dict(zip(self.labels, row, strict=True)) for row in self.trellis.marginals.tolist()]
