"""Linear scoring: a score is the sum of the weights of the features that are present.

A *term* is one occurrence of a feature: a row of weights and a target, the place in the scores at which
the row is added. A frequent feature has a dense row. A rare one keeps only some (slot, weight) pairs.
"""

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.wenmai.algorithms.linear import Weights, row_length, row_start
from cython.cimports.wenmai.core.native import Floats, f32, i32, i64, prefetch, size, u32

from wenmai.core.memory import Array


def pack_rows(lengths: Array) -> Array:
    """The packed rows of weights that lie end to end and have these lengths."""
    wide = lengths.astype(np.int64)
    return wide << 32 | (np.cumsum(wide) - wide)


def add_rows(
    weights: Weights, rows: cython.pointer[i64], targets: cython.pointer[i32], count: size, scores: Floats
) -> cython.void:
    """Add each term's row to the scores. Terms without a row are squeezed out of `rows` and `targets`."""
    kept: size = 0
    i: size
    k: size
    for i in range(count):
        row: i64 = rows[i]
        rows[kept], targets[kept] = row, targets[i]
        kept += row >= 0
    for i in range(kept):
        prefetch(weights.values + row_start(rows[i]))
        prefetch(weights.slots + max(row_start(rows[i]) - weights.dense, 0))
    for i in range(kept):
        start: size = row_start(rows[i])
        out, values = scores + targets[i], weights.values + start
        if start < weights.dense:
            _add(out, values, row_length(rows[i]))
        else:
            slots: cython.pointer[u32] = weights.slots + (start - weights.dense)
            for k in range(row_length(rows[i])):
                out[slots[k]] += values[k]


def add_blocks(
    blocks: cython.pointer[cython.const[f32]],
    length: size,
    records: cython.pointer[cython.pointer[u32]],
    count: size,
    step: size,
    scores: Floats,
    missing: cython.pointer[i32],
) -> size:
    """Add block number `records[i][0]`, of `length` floats, at `scores + i * step`.

    Each i whose number is negative goes to `missing` instead. Returns how many did.
    """
    misses: size = 0
    i: size
    for i in range(count):
        prefetch(blocks + cython.cast(i32, records[i][0]) * length)
    for i in range(count):
        number: i32 = records[i][0]
        if number < 0:
            missing[misses] = i
            misses += 1
        elif step == 4:  # overlapping sums must be read back in the pieces in which they were stored
            _add_lanes(scores + i * 4, blocks + number * length, length, 4)
        else:
            _add_lanes(scores + i * step, blocks + number * length, length, 8)
    return misses


def add_floats(out: Floats, values: cython.pointer[cython.const[f32]], length: size) -> cython.void:
    """out += values, for a length that is a multiple of four."""
    _add(out, values, length)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(out: Floats, values: cython.pointer[cython.const[f32]], length: size) -> cython.void:
    if length < 24 or length & 7:
        _add_lanes(out, values, length, 4)
    else:
        _add_lanes(out, values, length, 8)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_lanes(
    out: Floats, values: cython.pointer[cython.const[f32]], length: size, lanes: size
) -> cython.void:
    total = cython.declare(cython.float[8])
    lane: size
    k: size = 0
    while k < length:
        for lane in range(lanes):
            total[lane] = out[k + lane] + values[k + lane]
        memcpy(out + k, total, lanes * cython.sizeof(f32))
        k += lanes
