# cython: infer_types=True
"""Inference on a chain of labels, from score matrices alone.

A path y scores  sum over t of  states[t, y[t]] + edges[t, y[t-1], y[t]],  and its probability is
proportional to the exponential of that. Minus infinity forbids a label or a pair.

Rows are handled a few lanes at a time in small local arrays, which compilers turn into vector code.
"""

from typing import NamedTuple

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wenmai.algorithms.chain import Chain
from cython.cimports.wenmai.algorithms.passes import Product, backward, forward
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import Floats, f32, i32, larger, size

from wenmai.core.errors import require
from wenmai.core.memory import Array


class Trellis(NamedTuple):
    """All that the kernels work out for one sequence. Arrays are indexed by position, then label."""

    states: Array
    edges: Array  # [t, x, y]; a single matrix if all positions share it
    best: Array  # the score of the best path to each label; far rows may each be less a constant
    path: Array
    score: float  # of `path`; minus infinity if every path is forbidden
    log_partition: float
    marginals: Array
    pairs: Array  # the probability of each pair of labels, summed over the positions that share a matrix


def solve(states: Array, edges: Array) -> Trellis:
    """Run both kernels on `states[t, y]` and on `edges[x, y]` or `edges[t, x, y]`."""
    length, labels = states.shape
    edges = edges[None] if edges.ndim == 2 else edges if length else np.zeros((1, labels, labels))
    require(labels and edges.shape in ((1, labels, labels), (length, labels, labels)), "mismatched scores")
    padding = (0, padded(labels) - labels)
    rows = np.pad(states.astype(np.float32, order="C"), ((0, 0), padding))
    matrices = np.pad(edges.astype(np.float32, order="C"), ((0, 0), (0, 0), padding))
    best, marginals, pairs = np.zeros_like(rows), np.zeros_like(rows), np.zeros_like(matrices)
    path = np.zeros(length, np.int32)
    chain: Chain = Chain(
        length=length,
        labels=labels,
        width=padded(labels),
        states=cython.cast(Floats, data_of(rows)),
        edges=cython.cast(Floats, data_of(matrices)),
        stride=labels * padded(labels) if len(edges) > 1 else 0,
    )
    score = viterbi(
        chain, cython.cast(Floats, data_of(best)), cython.cast(cython.pointer[i32], data_of(path))
    )
    total = forward_backward(
        chain, cython.cast(Floats, data_of(marginals)), cython.cast(Floats, data_of(pairs)), Arena()
    )
    return Trellis(
        states, edges, best[:, :labels], path, score, total, marginals[:, :labels], pairs[..., :labels]
    )


def arrays_of(chain: Chain) -> tuple:  # type: ignore[type-arg]
    """Copies of the chain's scores, as `solve` takes them."""
    matrices: size = chain.length if chain.stride else 1
    row: size = chain.width * cython.sizeof(f32)
    states = np.frombuffer(cython.cast(cython.p_char, chain.states)[: chain.length * row], np.float32)
    edges = np.frombuffer(
        cython.cast(cython.p_char, chain.edges)[: matrices * chain.labels * row], np.float32
    )
    edges = edges.reshape(matrices, chain.labels, chain.width)
    return states.reshape(chain.length, chain.width)[:, : chain.labels], edges[:, :, : chain.labels]


def padded(labels: size) -> size:
    """The width of a row of scores."""
    return 4 if labels <= 4 else (labels + 7) & -8


def viterbi(chain: Chain, best: Floats, path: cython.pointer[i32]) -> cython.double:
    """Write the best path and return its score. `best` gets a row for each position.

        best[t, y] = states[t, y] + max over x of (best[t-1, x] + edges[t, x, y])

    Only maxima are kept on the way forward; the way back finds the one x that it needs at each step.
    """
    if chain.length == 0:
        return 0
    if _is_segmentation(chain):
        return _viterbi_of_segments(chain, best, path)
    width: size = chain.width
    removed: cython.double = 0
    t: size
    y: size
    memcpy(best, chain.states, width * cython.sizeof(f32))
    for t in range(1, chain.length):
        row, edges = best + t * width, chain.edges + t * chain.stride
        if width == 4:
            _best_step(row - 4, edges, chain.states + t * 4, row, chain.labels, 4, 4)
        else:
            _best_step(row - width, edges, chain.states + t * width, row, chain.labels, width, 8)
        if t % 256 == 0:  # or a long chain would outgrow a float's precision
            top: f32 = larger(_largest(row, chain.labels), -1e30)
            removed += top
            for y in range(width):
                row[y] -= top

    last: Floats = best + (chain.length - 1) * width
    nothing: f32 = 0
    label: i32 = best_before(last, cython.address(nothing), chain.labels, 0)
    score: cython.double = removed + last[label]
    for t in range(chain.length - 1, 0, -1):
        path[t] = label
        label = best_before(
            best + (t - 1) * width, chain.edges + t * chain.stride + label, chain.labels, width
        )
    path[0] = label
    return score


def forward_backward(chain: Chain, marginals: Floats, pairs: Floats, arena: Arena) -> cython.double:
    """Write the probabilities of labels and of pairs, shaped as the scores, and return log Z.

    If every path is forbidden, the result is minus infinity and the probabilities are zero.
    """
    n, labels, width = chain.length, chain.labels, chain.width
    matrix: size = labels * width
    matrices: size = n if chain.stride else 1
    mark = arena.mark()
    factors = cython.cast(Floats, arena.take(n * width, cython.sizeof(f32)))
    moves = cython.cast(Floats, arena.take(matrices * matrix, cython.sizeof(f32)))
    scales = cython.cast(Floats, arena.take(n, cython.sizeof(f32)))
    scratch = cython.cast(Floats, arena.zeros(matrix + 3 * width, cython.sizeof(f32)))
    t: size
    y: size
    memset(pairs, 0, matrices * matrix * cython.sizeof(f32))

    total: cython.double = 0
    for t in range(n):
        total += _exponentiate(chain.states + t * width, factors + t * width, 1, labels, width)
    for t in range(1 if chain.stride else 0, matrices):
        top: f32 = _exponentiate(chain.edges + t * matrix, moves + t * matrix, labels, labels, width)
        total += cython.cast(cython.double, top) * (1 if chain.stride else max(n - 1, 0))

    product: Product = Product(n, labels, width, factors, cython.NULL, cython.NULL, moves, chain.stride)
    total = forward(product, marginals, scales, -1, total)
    if total == -INFINITY:
        memset(marginals, 0, n * width * cython.sizeof(f32))
    else:
        backward(product, marginals, scales, pairs, scratch)
        for y in range(chain.stride, matrices * matrix):
            pairs[y] = pairs[y] * moves[y] if moves[y] > 0 else 0
    arena.release(mark)
    return total


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_segmentation(chain: Chain) -> cython.bint:
    """Whether the labels are B, S, M, E, where B and S can only follow S or E, and M and E only B or M."""
    if chain.labels != 4 or chain.stride or chain.length > 1024:
        return False
    top: f32 = -INFINITY
    x: size
    for x in range(4):
        forbidden: Floats = chain.edges + 4 * x + 2 * (x & 1)
        top = larger(top, larger(forbidden[0], forbidden[1]))
    return top == -INFINITY


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _viterbi_of_segments(chain: Chain, best: Floats, path: cython.pointer[i32]) -> cython.double:
    """With two ways into each label, the scores fit in registers and a position's choices in four bits."""
    edges = cython.declare(cython.float[16])
    memcpy(edges, chain.edges, cython.sizeof(edges))
    b, s, m, e = chain.states[0], chain.states[1], chain.states[2], chain.states[3]
    best[0], best[1], best[2], best[3] = b, s, m, e
    t: size
    for t in range(1, chain.length):
        sb, eb, ss, es = s + edges[4], e + edges[12], s + edges[5], e + edges[13]
        bm, mm, be, me = b + edges[2], m + edges[10], b + edges[3], m + edges[11]
        path[t] = 2 * (eb > sb) + 4 * (es > ss) + 8 * (mm > bm) + 16 * (me > be)
        states, row = chain.states + 4 * t, best + 4 * t
        b, s = larger(sb, eb) + states[0], larger(ss, es) + states[1]
        m, e = larger(bm, mm) + states[2], larger(be, me) + states[3]
        row[0], row[1], row[2], row[3] = b, s, m, e
    score: f32 = larger(larger(b, s), larger(m, e))
    label: i32 = 0 if b == score else 1 if s == score else 2 if m == score else 3
    for t in range(chain.length - 1, 0, -1):
        path[t], label = label, (path[t] >> label & 2) | (label < 2)
    path[0] = label
    return score


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _best_step(
    before: Floats, edges: Floats, states: Floats, row: Floats, labels: size, width: size, lanes: size
) -> cython.void:
    top = cython.declare(cython.float[8])
    x: size
    lane: size
    y: size = 0
    while y < width:
        for lane in range(lanes):
            top[lane] = before[0] + edges[y + lane]
        for x in range(1, labels):
            for lane in range(lanes):
                score: f32 = before[x] + edges[x * width + y + lane]
                top[lane] = larger(top[lane], score)
        for lane in range(lanes):
            top[lane] += states[y + lane]
        for lane in range(lanes):
            row[y + lane] = top[lane]
        y += lanes


def best_before(before: Floats, column: Floats, labels: size, step: size) -> i32:
    """The first x with the largest `before[x] + column[x * step]`."""
    best: i32 = 0
    top: f32 = before[0] + column[0]
    x: i32
    for x in range(1, labels):
        score: f32 = before[x] + column[x * step]
        best += (x - best) & -cython.cast(i32, score > top)  # arithmetic, since a branch here is a coin toss
        top = larger(top, score)
    return best


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _largest(row: Floats, labels: size) -> f32:
    top: f32 = -INFINITY
    y: size
    for y in range(labels):
        top = larger(top, row[y])
    return top


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _exponentiate(scores: Floats, out: Floats, rows: size, labels: size, width: size) -> f32:
    """Write exp(score - top), zero in the padding, and return top, the largest score."""
    top: f32 = -1e30
    x: size
    y: size
    for x in range(rows):
        top = larger(top, _largest(scores + x * width, labels))
    for y in range(rows * width):
        out[y] = _exp(scores[y] - top)
    for x in range(rows):
        for y in range(labels, width):
            out[x * width + y] = 0
    return top


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _exp(x: f32) -> f32:
    """exp(x) for x <= 0, as 2**k * exp(r) with a small r. Unlike the C library's, it vectorises."""
    one: f32 = 1
    ln2: f32 = 0.6931471805599453
    floor: f32 = -80  # so that only minus infinity gives zero
    r: f32 = larger(x, floor)
    k: i32 = cython.cast(i32, r * (one / ln2) - one / 2)
    r -= k * ln2
    series: f32 = one + r * (one + r * (one / 2 + r * (one / 6 + r * (one / 24 + r * (one / 120 + r / 720)))))
    bits: i32 = (k + 127) << 23
    power = cython.declare(f32)
    memcpy(cython.address(power), cython.address(bits), 4)
    return series * power if x > -INFINITY else one - one
