# cython: infer_types=True
"""Inference on a chain in which each label depends on the two before it.

    best[t, y, z] = states[t, z] + max over x of (best[t-1, x, y] + table[x, y, z])

The search is exact, yet seldom cubic in the labels. Of the pairs that end in y, x's can gain at most
`margins[x, y]` on any other at the next step, so it is dropped if it is further behind than that.
"""

from collections.abc import Sequence
from itertools import pairwise

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY
from cython.cimports.wenmai.algorithms.chain import Chain, padded
from cython.cimports.wenmai.algorithms.trigrams import Front, Pair
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import Floats, f32, i32, larger, size

from wenmai.algorithms.chain import Trellis
from wenmai.core.errors import require
from wenmai.core.memory import Array

ROUNDING = 1e-3  # added to the margins, so that rounding cannot drop the best path


@cython.final
@cython.cclass
class Trigrams:
    """`table[x, y, z]` scores z after x and y. Its last index on each axis is the sequence's boundary."""

    def __init__(self, table: Array) -> None:
        require(1 < len(table) <= 1024 and table.shape == (len(table),) * 3, "not a table of trigrams")
        self.table = table = table.astype(np.float32)
        self.labels, self.width = len(table) - 1, padded(len(table) - 1)
        with np.errstate(invalid="ignore"):
            margins = np.where(table > -np.inf, table - table.min(axis=0), 0).max(axis=2) + ROUNDING
        self.arrays = (self.rows(table), np.ascontiguousarray(table[:, :, self.labels]), self.rows(margins))
        self.moves = cython.cast(Floats, data_of(self.arrays[0]))
        self.ends = cython.cast(Floats, data_of(self.arrays[1]))
        self.margins = cython.cast(Floats, data_of(self.arrays[2]))

    def solve(self, states: Array, starts: Sequence[int]) -> Trellis:
        """The working for `states[t, y]`, in which a new sequence begins at each of the `starts`."""
        rows = self.rows(states)
        best, path = np.zeros_like(rows), np.zeros(len(rows), np.int32)
        marginals, pairs = np.zeros(states.shape), np.zeros((1, self.labels, self.labels))
        moves, score, total = np.exp(self.table.astype(np.float64)), 0.0, 0.0
        for first, last in pairwise([*starts, len(states)]):
            part = cython.cast(Floats, data_of(rows[first:last]))
            score += self.viterbi(
                Chain(last - first, self.labels, self.width, part, cython.NULL, 0),
                cython.cast(Floats, data_of(best[first:last])),
                cython.cast(cython.pointer[i32], data_of(path[first:last])),
                Arena(),
            )
            total += _forward_backward(states[first:last], moves, marginals[first:last], pairs[0])
        return Trellis(states, self.table, best[:, : self.labels], path, score, total, marginals, pairs)

    def rows(self, scores: Array) -> Array:
        """Scores by label, without any for the boundary, padded with minus infinity."""
        rows = np.full((*scores.shape[: scores.ndim - 1], self.width), -np.inf, np.float32)
        rows[..., : self.labels] = scores[..., : self.labels]
        return rows

    def viterbi(self, chain: Chain, best: Floats, path: cython.pointer[i32], arena: Arena) -> cython.double:
        """As for a plain chain, but the chain's edges are not read."""
        n, labels, width = chain.length, self.labels, self.width
        mark = arena.mark()
        fronts = cython.cast(cython.pointer[Front], arena.take(n + 1, cython.sizeof(Front)))
        grid = cython.cast(Floats, arena.take((labels + 1) * width, cython.sizeof(f32)))
        found = cython.cast(cython.pointer[Pair], arena.take((labels + 1) * width + 1, cython.sizeof(Pair)))
        pair: Pair = Pair(0, labels, labels)
        fronts[0] = Front(cython.address(pair), 1)
        removed: cython.double = 0  # from the fronts, or a long chain would outgrow a float's precision
        t: size
        k: size
        for t in range(n):
            row = best + t * width
            count: size = self.advance(fronts[t], chain.states + t * width, grid, row, found)
            top: f32 = -1e30
            for k in range(labels):
                top = larger(top, row[k])
                row[k] += removed
            removed += top
            kept = cython.cast(cython.pointer[Pair], arena.take(count, cython.sizeof(Pair)))
            for k in range(count):
                kept[k] = Pair(found[k].score - top, found[k].x, found[k].y)
            fronts[t + 1] = Front(kept, count)

        last: Pair = Pair(-INFINITY, 0, 0)
        for k in range(fronts[n].count):
            ending: Pair = fronts[n].pairs[k]
            ending.score += self.ends[ending.x * (labels + 1) + ending.y]
            last = ending if ending.score > last.score else last
        score: cython.double = removed + last.score
        for t in range(n - 1, -1, -1):
            path[t] = last.y if score > -INFINITY else 0
            last = self.best_before(fronts[t], last.x, last.y)
        arena.release(mark)
        return score if n else 0

    def advance(
        self, front: Front, states: Floats, grid: Floats, row: Floats, out: cython.pointer[Pair]
    ) -> size:
        """Write the next position's pairs and its best score for each label, and count the pairs."""
        labels, width = self.labels, self.width
        reached = cython.declare(cython.ushort[1024])  # the labels y that have a row of the grid
        rows: size = 0
        k: size
        z: size
        _fill(row, width)
        for k in range(front.count):  # pairs with the same y are neighbours
            pair: Pair = front.pairs[k]
            moves = self.moves + (pair.x * (labels + 1) + pair.y) * width
            if rows == 0 or reached[rows - 1] != pair.y:
                reached[rows] = pair.y
                rows += 1
                _fill(grid + (rows - 1) * width, width)
            _raise(grid + (rows - 1) * width, moves, pair.score, width)
        for k in range(rows):
            _raise(row, grid + k * width, 0, width)
        count: size = 0
        for z in range(labels):
            for k in range(rows if states[z] + row[z] > -INFINITY else 0):
                score: f32 = grid[k * width + z]
                out[count] = Pair(score + states[z], reached[k], z)
                count += score + self.margins[reached[k] * width + z] >= row[z]
            row[z] += states[z]
        return count

    def best_before(self, front: Front, y: size, z: size) -> Pair:
        """The pair of the front that leads best to y and z."""
        best: Pair = Pair(-INFINITY, 0, 0)
        k: size
        for k in range(front.count):
            pair: Pair = front.pairs[k]
            if pair.y == y:
                pair.score += self.moves[(pair.x * (self.labels + 1) + y) * self.width + z]
                best = pair if pair.score > best.score else best
        return best


def _forward_backward(states: Array, moves: Array, marginals: Array, pairs: Array) -> float:
    """Write one sequence's marginals, add those of its pairs, and return log Z. The rows are of pairs."""
    n, labels = states.shape
    factors = np.pad(np.exp(states.astype(np.float64)), ((0, 0), (0, 1)))
    forward, masses = np.zeros((n + 1, labels + 1, labels + 1)), np.ones(n + 1)
    forward[0, labels, labels] = 1
    for t in range(n):
        forward[t + 1] = np.einsum("xy,xyz->yz", forward[t], moves) * factors[t]
        masses[t] = forward[t + 1].sum()
        forward[t + 1] /= masses[t] or 1
    masses[n] = (forward[n] * moves[:, :, labels]).sum() if n else 1
    if not masses.all():
        return -np.inf
    backward = moves[:, :, labels] / masses[n]
    for t in range(n - 1, -1, -1):
        backward = np.where(forward[t + 1] > 0, backward, 0)  # or an unreachable pair's could overflow
        both = (forward[t + 1] * backward)[:, :labels]
        marginals[t] = both.sum(axis=0)
        pairs += both[:labels]
        backward = np.einsum("xyz,yz->xy", moves, backward * factors[t] / masses[t])
    return float(np.log(masses).sum())


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _fill(row: Floats, width: size) -> cython.void:
    z: size
    for z in range(width):
        row[z] = -INFINITY


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _raise(row: Floats, scores: Floats, shift: f32, width: size) -> cython.void:
    z: size
    for z in range(width):
        row[z] = larger(row[z], scores[z] + shift)
