"""Viterbi for many labels, skipping those that provably lie on no best path.

If label b leads at some position, then x can overtake it at the next only by having better edges out:

    slack[b, x] = max over y of (edges[x, y] - edges[b, y])

So x is dropped when it trails b by more than that. A trained tagger is usually so sure that b alone is
left, and a step then costs one row of the matrix in place of all. The path is exactly `viterbi`'s.
"""

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.wenmai.algorithms.chain import Chain, best_before, padded
from cython.cimports.wenmai.algorithms.linear import add_floats
from cython.cimports.wenmai.core.memory import data_of
from cython.cimports.wenmai.core.native import Floats, f32, i32, larger, size

from wenmai.core.memory import Array


def slack_of(edges: Array) -> Array:
    """The padded table for finite `edges[x, y]`."""
    slack = np.full((len(edges), padded(len(edges))), -np.inf, np.float32)
    for leader, row in enumerate(edges):
        slack[leader, : len(edges)] = (edges - row).max(axis=1)
    return slack


def best_path(states: Array, edges: Array) -> tuple[float, list[int]]:
    """The score and the path, for finite `states[t, y]` and `edges[x, y]` with more than four labels."""
    length, labels = states.shape
    scores = np.pad(
        np.vstack([edges, states, states]).astype(np.float32), ((0, 0), (0, padded(labels) - labels))
    )
    slack, path = slack_of(edges), np.zeros(length, np.int32)
    first = cython.cast(Floats, data_of(scores))
    chain: Chain = Chain(length, labels, padded(labels), cython.NULL, first, 0)
    chain.states = first + chain.labels * chain.width
    rows: Floats = chain.states + chain.length * chain.width
    labels_found = cython.cast(cython.pointer[i32], data_of(path))
    return pruned_viterbi(chain, cython.cast(Floats, data_of(slack)), rows, labels_found), path.tolist()


def pruned_viterbi(
    chain: Chain, slack: cython.pointer[cython.const[f32]], rows: Floats, path: cython.pointer[i32]
) -> cython.double:
    """Write the best path and return its score. The edges are shared, and the width a multiple of 8."""
    width: size = chain.width
    t: size
    x: size
    memcpy(rows, chain.states, width * cython.sizeof(f32))
    for t in range(1, chain.length):
        before: Floats = rows + (t - 1) * width
        leader: i32 = _leader(before, chain.labels, width)
        margins: cython.pointer[cython.const[f32]] = slack + leader * width
        _sum(before + width, chain.edges + leader * width, before[leader], width, False)
        path[t - 1] = leader
        if _contenders(before, margins, before[leader], width) > 1:
            path[t - 1] = -1  # to be settled on the way back
            for x in range(chain.labels):
                if before[x] + margins[x] >= before[leader]:
                    _sum(before + width, chain.edges + x * width, before[x], width, True)
        add_floats(before + width, chain.states + t * width, width)

    score: f32 = 0
    nothing: f32 = 0
    for t in range(chain.length - 1, -1, -1):
        if t == chain.length - 1:
            path[t] = best_before(rows + t * width, cython.address(nothing), chain.labels, 0)
            score = rows[t * width + path[t]]
        elif path[t] < 0:
            path[t] = best_before(rows + t * width, chain.edges + path[t + 1], chain.labels, width)
    return score


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _leader(row: Floats, labels: size, width: size) -> i32:
    """A label with about the highest score; any label would give the right path, only more slowly.

    Each score becomes an integer that sorts as it does, with its label in the low bits, since compilers
    vectorise a maximum over integers.
    """
    top: i32 = -0x7FFFFFFF
    bits = cython.declare(i32)
    count: i32 = labels
    y: i32
    for y in range(cython.cast(i32, width & -8)):
        memcpy(cython.address(bits), row + y, 4)
        key: i32 = ((bits ^ (bits >> 31 & 0x7FFFFFFF)) & -1024 | y) if y < count else -0x7FFFFFFF
        top = max(top, key)
    return min(top & 1023, count - 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _contenders(row: Floats, margins: cython.pointer[cython.const[f32]], lead: f32, width: size) -> i32:
    count: i32 = 0
    y: size
    for y in range(width & -8):
        count += row[y] + margins[y] >= lead
    return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sum(out: Floats, edges: Floats, score: f32, width: size, if_larger: cython.bint) -> cython.void:
    """out = edges + score; or, `if_larger`, only where that is more."""
    lanes = cython.declare(cython.float[8])
    lane: size
    y: size
    for y in range(0, width, 8):
        for lane in range(8):
            lanes[lane] = (
                larger(out[y + lane], edges[y + lane] + score) if if_larger else edges[y + lane] + score
            )
        for lane in range(8):
            out[y + lane] = lanes[lane]
