# cython: infer_types=True
"""Mini-batch AdaGrad (Duchi, Hazan and Singer, 2011) for  loss + l1 * |w| + l2 * w**2 / 2.

Each weight's step is its gradient over the root of its summed squared gradients, so rare features learn
as fast as frequent ones. A step touches only the features in its batch. Each occurrence of a feature
pays its share of that feature's penalty, so an epoch pays all of it once.

The averaged perceptron gathers its gradients in the same way, and only moves the weights differently.
"""

import cython
import numpy as np
from cython.cimports.libc.math import sqrtf
from cython.cimports.wenmai.algorithms.adagrad import Feature, Terms, Visit
from cython.cimports.wenmai.algorithms.linear import Weights, add_floats, row_length, row_start
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import Floats, f32, larger, prefetch, size, u32

from wenmai.core.memory import Array

DAMPING = 0.1  # added to the squares at the start, so that a tiny first gradient takes a tiny step


@cython.cclass
class AdaGrad:
    """Learns `values`, from zero. Feature f has the packed row `rows[f]` and occurs `counts[f]` times.

    A feature that comes in large amounts needs small steps: they are divided by `scales[f]`, if given.
    """

    def __init__(
        self,
        rows: Array,
        counts: Array,
        slots: Array,
        dense: int,
        l1: float,
        l2: float,
        scales: Array | None = None,
    ) -> None:
        features = np.empty(len(rows), [("row", np.int64), ("share", np.float32), ("visit", np.int32)])
        features["row"], features["share"], features["visit"] = rows, 1 / np.maximum(counts, 1), -1
        self.values = np.zeros(dense + len(slots), np.float32)
        squares = np.full_like(self.values, DAMPING)
        self.arrays = features, slots, squares, scales
        self.weights = Weights(
            values=cython.cast(Floats, data_of(self.values)),
            slots=cython.cast(cython.pointer[u32], data_of(slots)),
            dense=dense,
        )
        self.features = cython.cast(cython.pointer[Feature], data_of(features))
        self.squares = cython.cast(Floats, data_of(squares))
        self.scales = cython.NULL if scales is None else cython.cast(Floats, data_of(scales))
        self.l1, self.l2 = l1, l2

    def result(self, left: float) -> Array:
        """The weights to use if training stops now, with this share of it left."""
        return self.values

    def step(
        self,
        batch: cython.pointer[cython.const[Terms]],
        count: size,
        rate: f32,
        part: size,
        parts: size,
        arena: Arena,
    ) -> cython.int:
        """Update one of `parts` disjoint sets of features. Threads may take a part each."""
        mark = arena.mark()
        i: size
        k: size
        room: size = 0
        for i in range(count):
            room += batch[i].count
        visits = cython.cast(cython.pointer[Visit], arena.take(room, cython.sizeof(Visit)))
        visited: size = 0
        for i in range(count):
            for k in range(batch[i].count):
                number: u32 = batch[i].features[k]
                if parts > 1 and (number >> 6) % cython.cast(u32, parts) != part:
                    continue
                feature: cython.pointer[Feature] = self.features + number
                if feature.visit < 0:
                    gradient = cython.cast(Floats, arena.zeros(row_length(feature.row), cython.sizeof(f32)))
                    visits[visited] = Visit(feature=feature, gradient=gradient, occurrences=0)
                    feature.visit = visited
                    visited += 1
                residuals: Floats = batch[i].residuals + batch[i].targets[k]
                if batch[i].amounts:
                    _gather_amount(self.weights, visits + feature.visit, residuals, batch[i].amounts[k])
                else:
                    _gather(self.weights, visits + feature.visit, residuals)
        self.update(visits, visited, rate)
        arena.release(mark)
        return 0

    def update(self, visits: cython.pointer[cython.const[Visit]], count: size, rate: f32) -> cython.void:
        """Move the weights of the features that the batch has touched, and end their visits."""
        i: size
        for i in range(count):
            feature: cython.pointer[Feature] = visits[i].feature
            prefetch(self.squares + row_start(visits[min(i + 8, count - 1)].feature.row))
            _update(self, visits[i], rate / self.scales[feature - self.features] if self.scales else rate)
            feature.visit = -1


@cython.final
@cython.cclass
class Perceptron(AdaGrad):
    """Steps of one size, and the average of the weights after each (Collins, 2002).

    A step counts in the average for the share of training that is left, and `rate` is that share. So
    the average needs only a second array, touched where the weights are. It takes the place of the squares.
    """

    def __init__(
        self, rows: Array, counts: Array, slots: Array, dense: int, stride: float, scales: Array | None = None
    ) -> None:
        super().__init__(rows, counts, slots, dense, 0, 0, scales)
        self.stride, self.average = stride, self.arrays[2]
        self.average.fill(0)

    def result(self, left: float) -> Array:
        return (self.average - left * self.values) / (1 - left)

    def update(self, visits: cython.pointer[cython.const[Visit]], count: size, rate: f32) -> cython.void:
        i: size
        k: size
        for i in range(count):
            feature: cython.pointer[Feature] = visits[i].feature
            start: size = row_start(feature.row)
            values, average, gradient = self.weights.values + start, self.squares + start, visits[i].gradient
            scale: f32 = self.scales[feature - self.features] if self.scales else 1
            stride: f32 = self.stride / (scale * scale)
            for k in range(row_length(feature.row)):
                values[k] -= stride * gradient[k]
                average[k] -= stride * rate * gradient[k]
            feature.visit = -1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather(weights: Weights, visit: cython.pointer[Visit], residuals: Floats) -> cython.void:
    """A weight's gradient is the sum of the residuals of the scores that it was added to."""
    start, length = row_start(visit.feature.row), row_length(visit.feature.row)
    visit.occurrences += 1
    k: size
    if start < weights.dense:
        add_floats(visit.gradient, residuals, length)
    else:
        for k in range(length):
            visit.gradient[k] += residuals[weights.slots[start - weights.dense + k]]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _gather_amount(
    weights: Weights, visit: cython.pointer[Visit], residuals: Floats, amount: f32
) -> cython.void:
    start, length = row_start(visit.feature.row), row_length(visit.feature.row)
    visit.occurrences += 1
    k: size
    if start < weights.dense:
        for k in range(length):
            visit.gradient[k] += amount * residuals[k]
    else:
        for k in range(length):
            visit.gradient[k] += amount * residuals[weights.slots[start - weights.dense + k]]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _update(optimiser: AdaGrad, visit: Visit, rate: f32) -> cython.void:
    start: size = row_start(visit.feature.row)
    values, squares = optimiser.weights.values + start, optimiser.squares + start
    l1: f32 = optimiser.l1 * visit.occurrences * visit.feature.share
    l2: f32 = optimiser.l2 * visit.occurrences * visit.feature.share
    zero: f32 = 0
    k: size
    for k in range(row_length(visit.feature.row)):
        squares[k] += visit.gradient[k] * visit.gradient[k]
        # The proximal step: the minimum of the penalty plus a quadratic model of the loss.
        curvature: f32 = sqrtf(squares[k]) / rate
        pull: f32 = curvature * values[k] - visit.gradient[k]
        values[k] = (larger(pull - l1, zero) - larger(-pull - l1, zero)) / (curvature + l2)
