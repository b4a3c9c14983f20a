"""A network compiled for use: the layers of `architecture`, without PyTorch and without the GIL.

A long sequence goes through the layers a window at a time, so their memory is bounded. The chain still
decodes it whole.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.wenmai.algorithms.chain import Chain
from cython.cimports.wenmai.algorithms.layers import add_product, lstm_step, rectify
from cython.cimports.wenmai.algorithms.linear import add_floats
from cython.cimports.wenmai.core.hashtable import HashTable
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import Floats, f32, i64, prefetch, size, u64
from cython.cimports.wenmai.labelling.neural.inputs import Inputs
from cython.cimports.wenmai.labelling.neural.runner import Kind, Stage
from cython.cimports.wenmai.labelling.observer import Source
from cython.cimports.wenmai.labelling.scorer import Scorer
from cython.cimports.wenmai.text.tokens import Tokens

from wenmai.core.memory import Array
from wenmai.labelling.neural.architecture import KINDS

WINDOW = cython.declare(size, 512)  # tokens scored at once
CONTEXT = cython.declare(size, 32)  # tokens read on each side of those: more than the deepest CNN sees


@cython.final
@cython.cclass
class Runner(Scorer):
    """Scores what the inputs see."""

    def __init__(self, network: Any, inputs: Inputs) -> None:
        super().__init__(network.labels)
        self.network = network  # owns the embeddings
        self.inputs, self.table, self.memory = inputs, HashTable(network.keys), Arena()
        self.embeddings = cython.cast(Floats, data_of(network.embeddings))
        self.depth = len(network.layers)
        self.stages = cython.cast(cython.pointer[Stage], self.memory.take(self.depth, cython.sizeof(Stage)))
        for k, layer in enumerate(network.layers):
            self.stages[k] = Stage(
                kind=KINDS.index(layer.kind),
                inputs=layer.inputs,
                outputs=layer.outputs,
                step=layer.step,
                weights=self.keep(network.weights[k]),
                bias=self.keep(network.biases[k]),
            )
        padding = inputs.features.width - inputs.features.labels
        self.transitions = self.keep(np.pad(network.transitions, ((0, 0), (0, padding))))
        inputs.features.forbid_pairs(self.chain(cython.NULL, 1))

    def keep(self, array: Array) -> Floats:
        """A copy that starts on a cache line and lives as long as the runner."""
        return cython.cast(Floats, memcpy(self.memory.take(array.nbytes, 1), data_of(array), array.nbytes))

    def chain(self, states: Floats, length: size) -> Chain:
        labels: size = self.inputs.features.labels
        return Chain(length, labels, self.inputs.features.width, states, self.transitions, 0)

    def score(
        self, columns: cython.pointer[cython.const[Tokens]], chain: cython.pointer[Chain], arena: Arena
    ) -> cython.int:
        n: size = columns[0].count
        sources: cython.pointer[Source] = self.inputs.features.observer.observe(columns, arena)
        chain[0] = self.chain(_zeros(n * self.inputs.features.width, arena), n)
        outputs: size = self.stages[self.depth - 1].outputs
        first: size = 0
        t: size
        while first < n:
            mark = arena.mark()
            last: size = min(first + WINDOW, n)
            start: size = max(first - CONTEXT, 0)
            scores: Floats = self.forward(sources, start, min(last + CONTEXT, n) - start, arena)
            for t in range(first, last):
                add_floats(chain.states + t * chain.width, scores + (t - start) * outputs, chain.width)
            arena.release(mark)
            first = last
        self.inputs.features.forbid_ends(chain[0])
        return 0

    def forward(self, sources: cython.pointer[Source], start: size, n: size, arena: Arena) -> Floats:
        """The last layer's rows for n tokens from `start`."""
        x: Floats = self.embed(self.inputs.keys(sources, start, n, arena), n, arena)
        k: size
        for k in range(self.depth):
            stage: Stage = self.stages[k]
            if stage.kind == Kind.CONVOLUTION:
                x = _convolve(stage, x, n, arena)
            elif stage.kind == Kind.LSTM:
                x = _recur(stage, x, n, arena)
            else:
                x = _affine(x, n, stage.inputs, stage.weights, stage.bias, stage.outputs, arena)
        return x

    def embed(self, keys: cython.pointer[u64], n: size, arena: Arena) -> Floats:
        """Sum each token's embeddings. An unknown feature adds nothing."""
        count: size = self.inputs.count
        dimension: size = self.stages[0].inputs
        rows = cython.cast(cython.pointer[i64], arena.take(n * count, cython.sizeof(i64)))
        self.table.get_all(keys, n * count, rows)
        x: Floats = _zeros(n * dimension, arena)
        t: size
        k: size
        for k in range(n * count):
            prefetch(self.embeddings + max(rows[k], 0) * dimension)
        for t in range(n):
            for k in range(t * count, (t + 1) * count):
                if rows[k] >= 0:
                    add_floats(x + t * dimension, self.embeddings + rows[k] * dimension, dimension)
        return x


def _zeros(count: size, arena: Arena) -> Floats:
    return cython.cast(Floats, arena.zeros(count, cython.sizeof(f32)))


def _affine(
    x: Floats, n: size, inputs: size, matrix: Floats, bias: Floats, outputs: size, arena: Arena
) -> Floats:
    y = cython.cast(Floats, arena.take(n * outputs, cython.sizeof(f32)))
    t: size
    for t in range(n):
        memcpy(y + t * outputs, bias, outputs * cython.sizeof(f32))
    add_product(x, n, inputs, matrix, outputs, y)
    return y


def _convolve(stage: Stage, x: Floats, n: size, arena: Arena) -> Floats:
    inputs: size = stage.inputs
    outputs: size = stage.outputs
    tap: size = inputs * outputs
    y: Floats = _affine(x, n, inputs, stage.weights + tap, stage.bias, outputs, arena)
    if n > stage.step:
        add_product(x, n - stage.step, inputs, stage.weights, outputs, y + stage.step * outputs)
        add_product(x + stage.step * inputs, n - stage.step, inputs, stage.weights + 2 * tap, outputs, y)
    rectify(y, n * outputs)
    if inputs == outputs:
        add_floats(y, x, n * outputs)
    return y


def _recur(stage: Stage, x: Floats, n: size, arena: Arena) -> Floats:
    """The input's share of the gates is worked out for all tokens at once; only the state's must wait."""
    width: size = stage.outputs // 2
    y: Floats = _zeros(n * stage.outputs, arena)
    backward: size
    i: size
    for backward in range(2):
        mark = arena.mark()
        weights: Floats = stage.weights + backward * (stage.inputs + width) * 4 * width
        bias: Floats = stage.bias + backward * 4 * width
        gates: Floats = _affine(x, n, stage.inputs, weights, bias, 4 * width, arena)
        cell: Floats = _zeros(width, arena)
        state: Floats = cython.NULL
        for i in range(n):
            t: size = n - 1 - i if backward else i
            if i:
                add_product(
                    state, 1, width, weights + stage.inputs * 4 * width, 4 * width, gates + t * 4 * width
                )
            state = y + t * stage.outputs + backward * width
            lstm_step(gates + t * 4 * width, cell, state, width)
        arena.release(mark)
    return y
