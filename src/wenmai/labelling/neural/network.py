"""A trained network. This module holds only the numbers; `Runner` applies them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from wenmai.core.errors import require
from wenmai.core.memory import Array, frozen
from wenmai.labelling.engine import Engine
from wenmai.labelling.neural.architecture import architecture
from wenmai.labelling.neural.inputs import Inputs
from wenmai.labelling.neural.runner import Runner
from wenmai.labelling.observer import Observer
from wenmai.labelling.templates import attributes_of


class Network(Engine):
    """Feature `keys[r]` has the vector `embeddings[r]`. Each layer has one of `weights` and of `biases`.

    `transitions[x, y]` scores label x followed by label y, and is zero unless the method is "lstm-crf".
    """

    kind = "network"

    def __init__(
        self,
        labels: Sequence[str],
        scheme: str | None,
        method: str,
        templates: Sequence[str],
        hidden: int,
        keys: Array,
        embeddings: Array,
        weights: Sequence[Array],
        biases: Sequence[Array],
        transitions: Array,
    ) -> None:
        super().__init__(labels, scheme)
        self.method, self.templates, self.hidden = method, tuple(templates), hidden
        self.keys = frozen(keys, np.uint64, -1)
        self.embeddings = _numbers(embeddings, len(keys), -1)
        self.layers = architecture(method, embeddings.shape[1], hidden, len(weights) - 1, len(labels))
        shapes = [layer.shapes for layer in self.layers]
        self.weights = [_numbers(array, *shape) for array, (shape, _) in zip(weights, shapes, strict=True)]
        self.biases = [_numbers(array, *shape) for array, (_, shape) in zip(biases, shapes, strict=True)]
        self.transitions = _numbers(transitions, len(labels), len(labels))

    def scorer(self, observe: Callable[[Sequence[str]], Observer]) -> Runner:
        observer = observe(attributes_of(self.templates))
        return Runner(self, Inputs(self.templates, observer, self.labels, self.scheme))

    def _parts(self) -> dict[str, Any]:
        names = ("labels", "scheme", "method", "templates", "hidden")
        arrays = ("keys", "embeddings", "weights", "biases", "transitions")
        return {name: getattr(self, name) for name in names + arrays}

    def _summary(self) -> dict[str, Any]:
        return {
            "method": self.method,
            "labels": list(self.labels),
            "templates": len(self.templates),
            "features": len(self.keys),
            "weights": sum(array.size for array in (self.embeddings, *self.weights, *self.biases)),
        }


def _numbers(array: Array, *shape: int) -> Array:
    array = frozen(array, np.float32, *shape)
    require(-1e6 < array.min(initial=0) <= array.max(initial=0) < 1e6, "impossible weights")
    return array
