"""Local normalisation: a probability for each step of a chain, in place of one for the whole path.

    P(y at t | x at t-1) = exp(states[t, y] + edges[t, x, y]) / Z[t, x]

Z[t, x] depends only on the label before, so its logarithm can be taken off states[t-1, x]. The result is
an ordinary chain in which a path scores its log probability, and which the usual kernels decode.
"""

import cython
from cython.cimports.libc.math import INFINITY, exp, expf, log
from cython.cimports.wenmai.algorithms.chain import Chain
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import Floats, f32, larger, size


def softmax(
    scores: cython.pointer[cython.const[f32]],
    bias: cython.pointer[cython.const[f32]],
    labels: size,
    out: Floats,
) -> cython.void:
    """Write probabilities in proportion to exp(scores + bias). `bias` may be null."""
    top: f32 = -1e30
    total: f32 = 0
    y: size
    for y in range(labels):
        out[y] = scores[y] + bias[y] if bias else scores[y]
        top = larger(top, out[y])
    for y in range(labels):
        out[y] = expf(out[y] - top)
        total += out[y]
    for y in range(labels if total else 0):
        out[y] /= total


def normalise(chain: Chain, arena: Arena) -> cython.int:
    """Fold every normaliser into the state scores of a chain that is not empty."""
    labels: size = chain.labels
    mark = arena.mark()
    factors = cython.cast(cython.p_double, arena.take((labels + 2) * labels, cython.sizeof(cython.double)))
    tops, moves = factors + labels, factors + 2 * labels  # moves[y, x] = exp(edges[x, y] - tops[x])
    masses = cython.cast(cython.p_double, arena.take(labels, cython.sizeof(cython.double)))
    t: size
    x: size
    y: size
    top: cython.double = _exponentiate(chain.states, labels, factors, 1)
    for y in range(1, labels):
        factors[0] += factors[y]
    first: f32 = top + log(factors[0]) if factors[0] else 0
    for y in range(labels):
        chain.states[y] -= first

    for t in range(1, chain.length):
        if t == 1 or chain.stride:
            for x in range(labels):
                tops[x] = _exponentiate(
                    chain.edges + t * chain.stride + x * chain.width, labels, moves + x, labels
                )
        top = _exponentiate(chain.states + t * chain.width, labels, factors, 1)
        for x in range(labels):
            masses[x] = 0
        for y in range(labels):
            factor: cython.double = factors[y]
            for x in range(labels):
                masses[x] += factor * moves[y * labels + x]
        before: Floats = chain.states + (t - 1) * chain.width
        for x in range(labels):  # a label that nothing may follow is a dead end
            before[x] = before[x] - (top + tops[x] + log(masses[x])) if masses[x] else -INFINITY
    arena.release(mark)
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _exponentiate(scores: Floats, labels: size, out: cython.p_double, step: size) -> cython.double:
    """Write exp(score - top) at every `step`, and return top, the largest score."""
    top: f32 = -1e30
    y: size
    for y in range(labels):
        top = larger(top, scores[y])
    for y in range(labels):  # with a floor, so that only minus infinity gives zero
        out[y * step] = exp(larger(scores[y] - top, -340)) if scores[y] > -INFINITY else 0
    return top
