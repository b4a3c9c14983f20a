"""A linear-chain conditional random field (Lafferty, McCallum and Pereira, 2001).

    P(labels | input)  ∝  exp(sum over positions t and features f of  weight[f, labels[t-1], labels[t]])

State features ignore labels[t-1]. This module holds only the numbers; `Decoder` applies them.
The other linear `methods` learn numbers of the same form.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from wenmai.core.errors import require
from wenmai.core.memory import Array, frozen
from wenmai.labelling.decoder import Decoder
from wenmai.labelling.engine import Engine
from wenmai.labelling.observer import Observer
from wenmai.labelling.scorer import Scorer
from wenmai.labelling.templates import attributes_of

if TYPE_CHECKING:
    from wenmai.labelling.strongest import Strongest, Weight
METHODS = ("crf", "memm", "maxent", "svm", "perceptron")


class CRF(Engine):
    """Feature `keys[r]` has `lengths[r]` of the `weights`, which lie end to end.

    The rows of the last `len(slots)` weights are sparse: each such weight has the slot that it scores.
    """

    kind = "crf"

    def __init__(
        self,
        labels: Sequence[str],
        scheme: str | None,
        templates: Sequence[str],
        keys: Array,
        lengths: Array,
        weights: Array,
        slots: Array,
        method: str = "crf",
        named: "Strongest | None" = None,
    ) -> None:
        super().__init__(labels, scheme)
        require(method in METHODS, f"no linear method is called {method!r}")
        self.templates, self.method = tuple(templates), method
        self.probabilistic = method not in ("svm", "perceptron")
        require(named is None or named.kind == "strongest", "not a list of named weights")
        self.named = named
        self.keys = frozen(keys, np.uint64, -1)
        self.lengths = frozen(lengths, np.uint32, len(keys))
        self.weights = frozen(weights, np.float32, int(lengths.sum(dtype=np.int64)))
        self.slots = frozen(slots, np.uint32, -1)
        self.dense = len(weights) - len(slots)
        ends = np.cumsum(lengths, dtype=np.int64)
        dense_ends = ends[: np.searchsorted(ends, self.dense, "right")]
        require(dense_ends.max(initial=0) == self.dense and not (dense_ends & 3).any(), "misplaced rows")
        require(-1e6 < weights.min(initial=0) <= weights.max(initial=0) < 1e6, "impossible weights")

    def scorer(self, observe: Callable[[Sequence[str]], Observer]) -> Scorer:
        observer = observe(attributes_of(self.templates))
        decoder: Scorer
        if "given" in observer.places:
            from wenmai.labelling.given import GivenScorer

            decoder = GivenScorer(self, observer)
        else:
            decoder = Decoder(self, observer)
        if self.method != "memm":
            return decoder
        from wenmai.labelling.memm import Normalised

        return Normalised(decoder)

    def named_weights(self) -> "list[Weight]":
        return self.named.entries(self.labels) if self.named else super().named_weights()

    def _parts(self) -> dict[str, Any]:
        names = ("labels", "scheme", "templates", "keys", "lengths", "weights", "slots", "method", "named")
        return {name: getattr(self, name) for name in names}

    def _summary(self) -> dict[str, Any]:
        return {
            "method": self.method,
            "labels": list(self.labels),
            "templates": len(self.templates),
            "features": len(self.keys),
            "weights": int(np.count_nonzero(self.weights)),
        }
