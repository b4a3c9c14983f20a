# cython: infer_types=True
"""Inference in a hidden Markov model whose states and symbols are numbers.

The scaled passes do the work. They fail when one state is 1e-300 times as likely as another and later
turns out to matter, but they can tell: such a sequence is done again in logarithms, which cannot fail.

Sequences lie end to end in one array of `symbols`, and sequence i is `symbols[bounds[i]:bounds[i + 1]]`.
"""

from typing import NamedTuple

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY, exp, log
from cython.cimports.wenmai.algorithms.passes import Product, backward, forward, maximise, multiply
from cython.cimports.wenmai.core.memory import data_of
from cython.cimports.wenmai.core.native import i32, i64, size

from wenmai.core.errors import require
from wenmai.core.memory import Array, aligned, frozen, within

# With no transition below this, no backward value can be large enough for underflow to matter.
LEAST_SAFE = 1e-100


class Counts(NamedTuple):
    """How often each parameter is expected to be used, shaped as the parameters."""

    start: Array
    transition: Array
    emission: Array


@cython.final
@cython.cclass
class Markov:
    """The tables, laid out for the kernels. The symbol after the last stands for any that no state emits."""

    plain: Product
    logs: Product
    arrays: dict[str, Array]
    symbol_count: size
    safe: cython.bint

    def __init__(self, start: Array, transition: Array, emission: Array) -> None:
        states, self.symbol_count = emission.shape
        require(states and start.shape == (states,) and transition.shape == (states, states), "bad shapes")
        self.plain.labels, self.plain.width = states, (states + 3) & -4
        self.safe = transition.min() >= LEAST_SAFE
        self.arrays = {}
        tables = {"first": start[None], "moves": transition, "flipped": transition.T, "factors": emission.T}
        for name, table in tables.items():
            self.arrays[name], self.arrays[f"log {name}"] = (
                self.rows(len(table) + 1),
                self.rows(len(table) + 1),
            )
            self.arrays[name][: len(table), :states] = table
            with np.errstate(divide="ignore"):
                np.log(self.arrays[name], out=self.arrays[f"log {name}"])
        self.plain, self.logs = self.product(""), self.product("log ")

    def logprobs(self, symbols: Array, bounds: Array) -> Array:
        """The log probability of each sequence."""
        if not self.safe:
            return self.smooth(symbols, bounds, None)[0]
        self.check(symbols, bounds)
        totals, scratch = np.empty(len(bounds) - 1), self.rows(3)
        out, rows, count = _doubles(totals), _doubles(scratch), cython.cast(size, len(totals))
        codes, ends = _codes(symbols), cython.cast(cython.pointer[i64], data_of(bounds))
        i: size
        with cython.nogil:
            for i in range(count):
                out[i] = forward(_over(self.plain, codes, ends + i), rows, rows + 2 * self.plain.width, 1, 0)
        for i in range(count):
            if out[i] == -INFINITY:
                out[i] = self.log_forward(symbols[ends[i] : ends[i + 1]])[1]
        return totals

    def viterbi(self, symbols: Array, bounds: Array) -> tuple[Array, Array, Array]:
        """The best states, end to end; each path's log probability; and the last sequence's table."""
        paths, scores = np.empty(len(symbols), np.int32), np.empty(len(bounds) - 1)
        table = self.rows(self.check(symbols, bounds))
        out, rows, flipped = _doubles(scores), _doubles(table), _doubles(self.arrays["log flipped"])
        codes, path, ends = _codes(symbols), _codes(paths), cython.cast(cython.pointer[i64], data_of(bounds))
        count: size = len(scores)
        i: size
        with cython.nogil:
            for i in range(count):
                chain = _over(self.logs, codes, ends + i)
                maximise(chain, rows)
                out[i] = _trace(chain, rows, flipped, path + ends[i]) if chain.length else 0
        return paths, scores, table[:, : self.plain.labels]

    def expect(self, symbols: Array, bounds: Array) -> tuple[Array, Counts]:
        """Each sequence's log probability, and the expected counts over those that are possible."""
        counts = Counts(self.rows(1), self.rows(self.plain.labels), self.rows(self.symbol_count + 1))
        totals = self.smooth(symbols, bounds, counts)[0]
        start, transition, emission = [table[:, : self.plain.labels] for table in counts]
        return totals, Counts(start[0], transition, emission[: self.symbol_count].T)

    def smooth(self, symbols: Array, bounds: Array, counts: Counts | None) -> tuple[Array, Array]:
        """Each sequence's log probability, and the last one's posteriors. Adds to the padded `counts`."""
        labels, width = self.plain.labels, self.plain.width
        longest: size = self.check(symbols, bounds)
        totals, table, scales = np.empty(len(bounds) - 1), self.rows(longest), np.empty(longest)
        work = self.rows(2 * labels + 3)
        out, rows, scale = _doubles(totals), _doubles(table), _doubles(scales)
        pairs: cython.p_double = cython.NULL
        scratch, moves = _doubles(work) + labels * width, cython.cast(cython.p_double, self.plain.moves)
        codes, ends = _codes(symbols), cython.cast(cython.pointer[i64], data_of(bounds))
        starts = transitions = emissions = rows  # not written to unless there are counts
        if counts is not None:
            pairs = _doubles(work)
            starts, transitions, emissions = _doubles(counts[0]), _doubles(counts[1]), _doubles(counts[2])
        count: size = len(totals)
        i: size
        k: size
        with cython.nogil:
            for i in range(count):
                chain = _over(self.plain, codes, ends + i)
                out[i] = forward(chain, rows, scale, -1, 0)
                sound: cython.bint = out[i] > -INFINITY and backward(chain, rows, scale, pairs, scratch)
                for k in range(labels * width if pairs else 0):
                    transitions[k] += pairs[k] * moves[k] if sound else 0
                    pairs[k] = 0
                if not sound:
                    with cython.gil:
                        out[i] = self.smooth_logs(symbols[ends[i] : ends[i + 1]], table, counts)
                if pairs and chain.length:
                    _count(chain, rows, starts, emissions)
        return totals, table[:, :labels]

    def log_forward(self, symbols: Array) -> tuple[Array, float]:
        """log P(symbols up to t, state at t), and the log probability of them all."""
        rows, shifts = self.log_pass(symbols, False)
        rows += self.arrays["log factors"][symbols, : self.plain.labels] + np.cumsum(shifts)[:, None]
        return rows, float(np.logaddexp.reduce(rows[len(rows) - 1])) if len(rows) else 0.0

    def log_backward(self, symbols: Array) -> tuple[Array, float]:
        """log P(symbols after t | state at t), and the log probability of them all."""
        rows, shifts = self.log_pass(symbols, True)
        rows += np.cumsum(shifts[::-1])[::-1, None]
        first = (self.arrays["log first"][0] + self.arrays["log factors"][symbols[:1]])[
            :, : self.plain.labels
        ]
        return rows, float(np.logaddexp.reduce(first[0] + rows[0])) if len(rows) else 0.0

    def sample(self, uniforms: Array) -> tuple[Array, Array]:
        """States and their symbols, drawn with two numbers in [0, 1) for each position."""
        chances = _doubles(frozen(uniforms, np.float64, -1, 2))
        labels = self.plain.labels
        steps = np.vstack([self.arrays["moves"][:labels], self.arrays["first"][:1]]).cumsum(axis=1)
        emits = np.ascontiguousarray(self.arrays["factors"].T).cumsum(axis=1)
        states, symbols = np.empty(len(uniforms), np.int32), np.empty(len(uniforms), np.int32)
        state, symbol, step, emit = _codes(states), _codes(symbols), _doubles(steps), _doubles(emits)
        t: size
        for t in range(len(uniforms)):
            state[t] = _draw(
                step + (state[t - 1] if t else labels) * self.plain.width, labels, chances[2 * t]
            )
            symbol[t] = _draw(
                emit + state[t] * (self.symbol_count + 1), self.symbol_count, chances[2 * t + 1]
            )
        return states, symbols

    def smooth_logs(self, symbols: Array, table: Array, counts: Counts | None) -> float:
        """`smooth` for one sequence in logarithms. If it is impossible, its posteriors are zeros."""
        labels, n = self.plain.labels, len(symbols)
        emitted = self.arrays["log factors"][symbols, :labels]
        before, shifts = self.log_pass(symbols, False)
        before += emitted
        total = shifts.sum() + np.logaddexp.reduce(before[n - 1])
        table[:n] = 0
        if total > -np.inf:
            after = self.log_pass(symbols, True)[0]
            table[:n, :labels] = _normalised(before + after, 1)
            before, after, block = before[: n - 1], (after + emitted)[1:], 1 + (1 << 20) // (labels * labels)
            moves = self.arrays["log moves"][:labels, :labels]
            for t in range(0, 0 if counts is None else n - 1, block):
                pairs = before[t : t + block, :, None] + moves + after[t : t + block, None]
                counts.transition[:, :labels] += _normalised(pairs, (1, 2)).sum(axis=0)  # type: ignore[union-attr]
        return float(total)

    def log_pass(self, symbols: Array, reverse: cython.bint) -> tuple[Array, Array]:
        """Forward or backward rows before their own emissions. Each lacks its shift and all those before."""
        n: size = self.check(symbols, np.array([0, len(symbols)]))
        labels, width = self.plain.labels, self.plain.width
        table, shifts, work = self.rows(n), np.zeros(n), self.rows(2)
        table[:1] = 0 if reverse else self.arrays["log first"][0]
        name = "flipped" if reverse else "moves"
        moves, log_moves = _doubles(self.arrays[name]), _doubles(self.arrays[f"log {name}"])
        rows, shift, vector = _doubles(table), _doubles(shifts), _doubles(work)
        codes, factors = _codes(symbols), cython.cast(cython.p_double, self.logs.factors)
        t: size
        x: size
        with cython.nogil:
            for t in range(1, n):
                factor = factors + codes[n - t if reverse else t - 1] * width
                for x in range(labels):
                    vector[x] = rows[(t - 1) * width + x] + factor[x]
                shift[t] = _log_multiply(vector, moves, log_moves, rows + t * width, labels, width)
        return (table[::-1, :labels], shifts[::-1]) if reverse else (table[:, :labels], shifts)

    def check(self, symbols: Array, bounds: Array) -> int:
        """Refuse what the kernels cannot be trusted with, and return the longest sequence's length."""
        ends = cython.cast(cython.pointer[i64], data_of(frozen(bounds, np.int64, -1)))
        length: i64 = len(symbols)
        longest: i64 = 0
        fits: cython.bint = len(bounds) > 0
        i: size
        for i in range(len(bounds) - 1):
            fits &= 0 <= ends[i] <= ends[i + 1] <= length
            longest = max(longest, ends[i + 1] - ends[i])
        require(fits and within(frozen(symbols, np.int32, -1), 0, self.symbol_count + 1), "bad sequences")
        return longest

    def rows(self, count: int) -> Array:
        return aligned(count * self.plain.width, np.float64).reshape(count, self.plain.width)

    @cython.cfunc
    def product(self, prefix: str) -> Product:
        factors, first, moves = [self.arrays[prefix + name] for name in ("factors", "first", "moves")]
        return Product(
            0,
            self.plain.labels,
            self.plain.width,
            data_of(factors),
            cython.NULL,
            data_of(first),
            data_of(moves),
            0,
        )


def _normalised(logs: Array, axes: object) -> Array:
    weights = np.exp(logs - logs.max(axis=axes, keepdims=True))  # type: ignore[call-overload]
    return weights / weights.sum(axis=axes, keepdims=True)


@cython.cfunc
def _doubles(array: object) -> cython.p_double:
    return cython.cast(cython.p_double, data_of(array))


@cython.cfunc
def _codes(array: object) -> cython.pointer[i32]:
    return cython.cast(cython.pointer[i32], data_of(array))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _over(chain: Product, symbols: cython.pointer[i32], bounds: cython.pointer[i64]) -> Product:
    chain.symbols, chain.length = symbols + bounds[0], bounds[1] - bounds[0]
    return chain


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _count(
    chain: Product, rows: cython.p_double, starts: cython.p_double, emissions: cython.p_double
) -> cython.void:
    t: size
    y: size
    for y in range(chain.width):
        starts[y] += rows[y]
    for t in range(chain.length):
        for y in range(chain.width):
            emissions[chain.symbols[t] * chain.width + y] += rows[t * chain.width + y]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _trace(
    chain: Product, rows: cython.p_double, flipped: cython.p_double, path: cython.pointer[i32]
) -> cython.double:
    """Read the best path off Viterbi's table. Ties go as in hmmlearn: first at the end, then last."""
    row = rows + (chain.length - 1) * chain.width
    state: size = 0
    t: size
    x: size
    for x in range(1, chain.labels):
        state = x if row[x] > row[state] else state
    score = row[state]
    for t in range(chain.length - 1, 0, -1):
        path[t] = state
        row, column = rows + (t - 1) * chain.width, flipped + state * chain.width
        top: cython.double = -INFINITY
        state = 0
        for x in range(0, chain.width, 4):  # a knock-out among four, in arithmetic: a branch is a coin toss
            a, b = row[x] + column[x], row[x + 1] + column[x + 1]
            c, d = row[x + 2] + column[x + 2], row[x + 3] + column[x + 3]
            left, right = max(a, b), max(c, d)
            late: size = right >= left
            winner: size = x + 2 * late + (late & (d >= c) | ~late & (b >= a))
            state = max(state, winner & -cython.cast(size, max(left, right) >= top))
            top = max(top, max(left, right))
        state = min(state, chain.labels - 1)  # padding wins only if the sequence is impossible
    path[0] = state
    return score


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _log_multiply(
    vector: cython.p_double,
    moves: cython.p_double,
    log_moves: cython.p_double,
    out: cython.p_double,
    labels: size,
    width: size,
) -> cython.double:
    """Write log(exp(vector) @ moves), less the shift that is returned. A spare row follows `vector`."""
    shift: cython.double = -1e300
    x: size
    y: size
    for x in range(labels):
        shift = max(shift, vector[x])
    shift = shift if shift > -1e300 else 0
    for x in range(labels):
        vector[width + x] = exp(vector[x] - shift)
    multiply(vector + width, moves, out, labels, width)
    for y in range(labels):
        if out[y] > 1e-280:
            out[y] = log(out[y])
            continue
        top: cython.double = -INFINITY  # terms may have underflowed: sum this column at its own scale
        for x in range(labels):
            top = max(top, vector[x] + log_moves[x * width + y])
        total: cython.double = 0
        for x in range(labels):
            if vector[x] + log_moves[x * width + y] > top - 50:
                total += exp(vector[x] + log_moves[x * width + y] - top)
        out[y] = top - shift + log(total) if total else top - shift
    return shift


@cython.cfunc
@cython.exceptval(check=False)
def _draw(sums: cython.p_double, count: size, chance: cython.double) -> size:
    """The first index whose running sum exceeds that share of the whole."""
    low: size = 0
    high: size = count - 1
    while low < high:
        middle: size = (low + high) >> 1
        if sums[middle] > chance * sums[count - 1]:
            high = middle
        else:
            low = middle + 1
    return low
