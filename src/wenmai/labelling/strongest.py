"""A linear model's largest weights, by name. Its features are otherwise stored only as hashes."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from wenmai.core.errors import require
from wenmai.core.memory import Array, frozen, within
from wenmai.core.model import Stored


class Weight(NamedTuple):
    """What `feature` adds to the score of `label`, or of `label` after `previous`.

    The feature of a plain transition is "".
    """

    feature: str
    label: str
    weight: float
    previous: str | None = None


class Strongest(Stored):
    """The largest weight comes first. `labels[k]` numbers its label and the previous one, or has -1."""

    kind = "strongest"

    def __init__(self, features: Sequence[str], labels: Array, weights: Array) -> None:
        self.features = tuple(features)
        self.labels = frozen(labels, np.int32, len(features), 2)
        self.weights = frozen(weights, np.float32, len(features))

    @classmethod
    def of(cls, entries: Iterable[Weight], labels: Sequence[str]) -> Self:
        """From weights in any order."""
        ranked = sorted(entries, key=lambda entry: -abs(entry.weight))
        numbers = {label: number for number, label in enumerate([None, *labels], -1)}
        return cls(
            [entry.feature for entry in ranked],
            np.array([(numbers[e.label], numbers[e.previous]) for e in ranked], np.int32).reshape(-1, 2),
            np.array([entry.weight for entry in ranked], np.float32),
        )

    def entries(self, labels: Sequence[str]) -> list[Weight]:
        """All of them, for a model that has these labels."""
        require(within(self.labels, -1, len(labels)), "the model's named features are damaged")
        weights = [float(str(weight)) for weight in self.weights]  # 0.8, not 0.800000011920929
        return [
            Weight(feature, labels[label], weight, labels[previous] if previous >= 0 else None)
            for feature, (label, previous), weight in zip(
                self.features, self.labels.tolist(), weights, strict=True
            )
        ]

    def _parts(self) -> dict[str, Any]:
        return {"features": self.features, "labels": self.labels, "weights": self.weights}
