"""A CRF's working for one input."""

from typing import NamedTuple

from wenmai.algorithms.chain import Trellis


class Explanation(NamedTuple):
    """The trellis has a row for each of the `tokens` and a column for each of the `labels`."""

    tokens: list[str]
    labels: tuple[str, ...]
    trellis: Trellis

    @property
    def path(self) -> list[str]:
        """The best labels."""
        return [self.labels[number] for number in self.trellis.path]

    @property
    def marginals(self) -> list[dict[str, float]]:
        """For each token, the probability of each label."""
        return [dict(zip(self.labels, row, strict=True)) for row in self.trellis.marginals.tolist()]
