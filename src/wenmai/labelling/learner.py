"""One step of training: the gradient of a method's loss on a batch of examples.

The loss's derivative by each score is its *residual*: how much the model expects that label, or pair of
labels, less one if it is the right one. A CRF expects its marginals, an MEMM its local probabilities, and
an SVM or a perceptron its best path. Each thread works out the residuals of some examples; then each
updates some features from all of them, in order. So the thread count cannot change the result.
"""

import cython
import numpy as np
from cython.cimports.libc.string import memcmp
from cython.cimports.wenmai.algorithms.adagrad import AdaGrad, Terms
from cython.cimports.wenmai.algorithms.chain import Chain, forward_backward, viterbi
from cython.cimports.wenmai.algorithms.linear import Weights, add_amounts, add_floats, add_rows, fetch_rows
from cython.cimports.wenmai.algorithms.local import normalise, softmax
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import Floats, f32, i32, i64, mix, prefetch, size, u64
from cython.cimports.wenmai.labelling.examples import Example, Examples

from wenmai.core.memory import Array


@cython.final
@cython.cclass
class Learner:
    """Call `start`, then `judge` for each part, then `update` for each part."""

    examples: Examples
    optimiser: AdaGrad
    dropout: cython.double
    margin: f32
    local: cython.bint  # whether each position is normalised by itself
    paired: cython.bint  # whether pairs of labels have weights
    hard: cython.bint  # whether only the best path counts
    arenas: list[Arena]
    batch: Array
    terms: cython.pointer[Terms]
    seed: u64

    def __init__(
        self, examples: Examples, optimiser: AdaGrad, method: str, dropout: float, margin: float
    ) -> None:
        self.examples, self.optimiser, self.dropout, self.margin = examples, optimiser, dropout, margin
        self.local, self.paired = method in ("memm", "maxent"), method != "maxent"
        self.hard = method in ("svm", "perceptron")

    def start(self, batch: Array, parts: int, seed: int) -> None:
        """Begin a step on the examples with these indexes."""
        self.batch, self.seed = batch, seed
        self.arenas = [Arena() for _ in range(parts + 1)]
        shared: Arena = self.arenas[parts]
        self.terms = cython.cast(cython.pointer[Terms], shared.take(len(batch), cython.sizeof(Terms)))

    def judge(self, part: size) -> None:
        """Work out the residuals of one part of the batch."""
        arena: Arena = self.arenas[part]
        parts: size = len(self.arenas) - 1
        count: size = len(self.batch)
        indexes = cython.cast(cython.pointer[i64], data_of(self.batch))
        i: size
        with cython.nogil:
            for i in range(count * part // parts, count * (part + 1) // parts):
                self.find_residuals(
                    self.examples.examples[indexes[i]], mix(self.seed, i), self.terms + i, arena
                )

    def update(self, part: size, rate: f32) -> None:
        """Move one part of the weights against the gradient."""
        arena: Arena = self.arenas[part]
        parts: size = len(self.arenas) - 1
        count: size = len(self.batch)
        with cython.nogil:
            self.optimiser.step(self.terms, count, rate, part, parts, arena)

    def mistakes(self, indexes: Array, values: Array) -> int:
        """How many labels of these examples are wrong, given these weights."""
        weights: Weights = self.optimiser.weights
        weights.values = cython.cast(Floats, data_of(values))
        terms = cython.declare(Terms)
        chain = cython.declare(Chain)
        wrong: size = 0
        t: size
        for index in np.asarray(indexes).tolist():
            arena: Arena = Arena()
            example: Example = self.examples.examples[cython.cast(size, index)]
            self.choose_terms(example, 0, 0, cython.address(terms), arena)
            self.score(example, terms, weights, cython.address(chain), arena)
            if self.local and self.paired:
                normalise(chain, arena)
            path = cython.cast(cython.pointer[i32], arena.take(chain.length, cython.sizeof(i32)))
            _write_best_path(chain, path, arena)
            for t in range(chain.length):
                wrong += path[t] != example.labels[t]
        return wrong

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def find_residuals(
        self, example: Example, seed: u64, terms: cython.pointer[Terms], arena: Arena
    ) -> cython.int:
        self.choose_terms(example, self.dropout, seed, terms, arena)
        room: size = self.examples.features.room(example.length)
        terms.residuals = cython.cast(Floats, arena.zeros(room, cython.sizeof(f32)))
        residuals: Chain = self.examples.features.chain(terms.residuals, example.length)
        mark = arena.mark()
        chain = cython.declare(Chain)
        self.score(example, terms[0], self.optimiser.weights, cython.address(chain), arena)
        t: size
        for t in range(chain.length):  # softmax-margin (Gimpel and Smith, 2010): win by a margin, or learn
            chain.states[t * chain.width + example.labels[t]] -= self.margin
        if self.hard:
            path = cython.cast(cython.pointer[i32], arena.take(chain.length, cython.sizeof(i32)))
            _write_best_path(chain, path, arena)
            _add_path(residuals, path, 1, True)
            if (
                memcmp(path, example.labels, chain.length * cython.sizeof(i32)) == 0
                and not self.optimiser.l1 + self.optimiser.l2
            ):
                terms.count = 0  # nothing to learn, and no penalty to pay
        elif self.local:
            _expect_locally(chain, example.labels, self.paired, residuals)
        else:
            forward_backward(chain, residuals.states, residuals.edges, arena)
        _add_path(residuals, example.labels, -1, self.paired)
        for t in range(room if example.weight != 1 else 0):
            terms.residuals[t] *= example.weight
        arena.release(mark)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def choose_terms(
        self, example: Example, dropout: cython.double, seed: u64, terms: cython.pointer[Terms], arena: Arena
    ) -> cython.int:
        """List the example's terms, leaving out each state feature with probability `dropout`."""
        most: size = example.terms
        features = cython.cast(cython.pointer[i32], arena.take(most, cython.sizeof(i32)))
        targets = cython.cast(cython.pointer[i32], arena.take(most, cython.sizeof(i32)))
        self.examples.write_targets(example, targets)
        amounts: Floats = cython.NULL
        if example.amounts:
            amounts = cython.cast(Floats, arena.take(most, cython.sizeof(f32)))
        first_edge: size = 2 * self.examples.features.margin + example.length * self.examples.features.width
        bar: u64 = cython.cast(u64, dropout * 4294967296.0)
        kept: size = 0
        k: size
        for k in range(most):
            seed = mix(seed, k)
            features[kept], targets[kept] = example.features[k], targets[k]
            if amounts:
                amounts[kept] = example.amounts[k]
            prefetch(self.optimiser.features + features[kept])
            kept += (features[kept] >= 0) & ((seed >> 32 >= bar) | (targets[k] >= first_edge))
        terms[0] = Terms(
            features=features, targets=targets, count=kept, residuals=cython.NULL, amounts=amounts
        )
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def score(
        self, example: Example, terms: Terms, weights: Weights, chain: cython.pointer[Chain], arena: Arena
    ) -> cython.int:
        scores = cython.cast(
            Floats, arena.zeros(self.examples.features.room(example.length), cython.sizeof(f32))
        )
        rows = cython.cast(cython.pointer[i64], arena.take(terms.count, cython.sizeof(i64)))
        k: size
        for k in range(terms.count):
            rows[k] = self.optimiser.features[terms.features[k]].row
        fetch_rows(weights, rows, terms.targets, terms.count)  # every term has a row, so none moves
        if terms.amounts:
            add_amounts(weights, rows, terms.targets, terms.amounts, terms.count, scores)
        else:
            add_rows(weights, rows, terms.targets, terms.count, scores)
        chain[0] = self.examples.features.chain(scores, example.length)
        self.examples.features.forbid_ends(chain[0])
        self.examples.features.forbid_pairs(chain[0])
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def _write_best_path(chain: Chain, path: cython.pointer[i32], arena: Arena) -> cython.int:
    viterbi(chain, cython.cast(Floats, arena.take(chain.length * chain.width, cython.sizeof(f32))), path)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_path(chain: Chain, path: cython.pointer[i32], amount: f32, paired: cython.bint) -> cython.void:
    t: size
    for t in range(chain.length):
        chain.states[t * chain.width + path[t]] += amount
    for t in range(1, chain.length if paired else 0):
        chain.edges[t * chain.stride + path[t - 1] * chain.width + path[t]] += amount


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _expect_locally(chain: Chain, right: cython.pointer[i32], paired: cython.bint, out: Chain) -> cython.void:
    """Write each position's probabilities, given the right label before it if `paired`."""
    t: size
    for t in range(chain.length):
        row: size = t * chain.width
        if t and paired:
            move: size = t * chain.stride + right[t - 1] * chain.width
            softmax(chain.states + row, chain.edges + move, chain.labels, out.states + row)
            add_floats(out.edges + move, out.states + row, chain.width)
        else:
            softmax(chain.states + row, cython.NULL, chain.labels, out.states + row)
