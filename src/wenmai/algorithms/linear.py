"""Linear scoring: a score is the sum of the weights of the features that are present.

A *term* is one occurrence of a feature: a row of weights and a target, the place in the scores at which
the row is added. A frequent feature has a dense row. A rare one keeps only some (slot, weight) pairs.
"""

import cython
import numpy as np
from cython.cimports.wenmai.algorithms.linear import Grains, Weights, row_length, row_start
from cython.cimports.wenmai.core.native import (
    Floats,
    f32,
    i16,
    i32,
    i64,
    larger,
    prefetch,
    size,
    smaller,
    u32,
)

from wenmai.core.memory import Array

# Trained weights are multiples of this, so their sums are exact in any order, as floats or as integers.
GRAIN = 1 / 256.0
PER_GRAIN = cython.declare(f32, 1 / GRAIN)


def pack_rows(lengths: Array) -> Array:
    """The packed rows of weights that lie end to end and have these lengths."""
    wide = lengths.astype(np.int64)
    return wide << 32 | (np.cumsum(wide) - wide)


def fetch_rows(
    weights: Weights, rows: cython.pointer[i64], targets: cython.pointer[i32], count: size
) -> size:
    """Squeeze out the terms that have no row, send for the others' weights, and return their number."""
    kept: size = 0
    i: size
    for i in range(count):
        row: i64 = rows[i]
        rows[kept], targets[kept] = row, targets[i]
        kept += row >= 0
    for i in range(kept):
        prefetch(weights.values + row_start(rows[i]))
        prefetch(weights.values + row_start(rows[i]) + row_length(rows[i]) - 1)
        prefetch(weights.slots + max(row_start(rows[i]) - weights.dense, 0))
    return kept


def add_rows(
    weights: Weights, rows: cython.pointer[i64], targets: cython.pointer[i32], count: size, scores: Floats
) -> cython.void:
    """Add each term's row to the scores."""
    i: size
    k: size
    for i in range(count):
        start: size = row_start(rows[i])
        out, values = scores + targets[i], weights.values + start
        if start < weights.dense:
            _add(out, values, row_length(rows[i]))
        else:
            slots: cython.pointer[u32] = weights.slots + (start - weights.dense)
            for k in range(row_length(rows[i])):
                out[slots[k]] += values[k]


def add_amounts(
    weights: Weights,
    rows: cython.pointer[i64],
    targets: cython.pointer[i32],
    amounts: Floats,
    count: size,
    scores: Floats,
) -> cython.void:
    """Add each term's row, if it has one, times its amount."""
    i: size
    k: size
    for i in range(count):
        prefetch(weights.values + row_start(rows[min(i + 8, count - 1)]))
        if rows[i] < 0:
            continue
        start: size = row_start(rows[i])
        out, values = scores + targets[i], weights.values + start
        amount: f32 = amounts[i]
        if start < weights.dense:
            for k in range(row_length(rows[i])):
                out[k] += amount * values[k]
        else:
            for k in range(row_length(rows[i])):
                out[weights.slots[start - weights.dense + k]] += amount * values[k]


def to_grains(values: Floats, count: size, out: Grains) -> cython.bint:
    """Write the values as whole numbers of `GRAIN`, and say whether that lost nothing."""
    lost: i32 = 0
    k: size
    for k in range(count):
        grains: f32 = smaller(larger(values[k] * PER_GRAIN, -32767), 32767)
        out[k] = cython.cast(i16, cython.cast(i32, grains))
        lost |= out[k] != values[k] * PER_GRAIN
    return not lost


def add_windows(
    blocks: cython.pointer[Grains], rows: size, width: size, length: size, scores: Floats
) -> cython.void:
    """Add blocks of `rows` rows each, sliding along the scores: block i ends at row i of `length` rows.

    Each row of scores gathers its share from the blocks that cover it, and is written once. Blocks are in
    grains, which halves their room in the cache; the caller makes sure that their sums fit.
    """
    if width == 4 and rows == 4:  # segmentation: with constant sizes the loops unroll
        _gather(blocks, 4, 4, length, scores, 4)
    elif width == 4 and rows == 5:
        _gather(blocks, 5, 4, length, scores, 4)
    elif width == 4:
        _gather(blocks, rows, 4, length, scores, 4)
    elif rows == 5 and width == 16:
        _gather(blocks, 5, 16, length, scores, 16)
    elif rows == 5:
        _gather(blocks, 5, width, length, scores, 8)
    else:
        _gather(blocks, rows, width, length, scores, 8)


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
        for lane in range(lanes):
            out[k + lane] = total[lane]
        k += lanes


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather(
    blocks: cython.pointer[Grains], rows: size, width: size, length: size, scores: Floats, lanes: size
) -> cython.void:
    total = cython.declare(cython.short[16])
    grain: f32 = 1 / 256.0
    t: size
    k: size
    lane: size
    for t in range(length):
        y: size = 0
        while y < width:
            for lane in range(lanes):
                total[lane] = 0
            for k in range(rows):
                share: Grains = blocks[t + k] + (rows - 1 - k) * width + y
                for lane in range(lanes):
                    total[lane] += share[lane]
            for lane in range(lanes):
                scores[t * width + y + lane] += total[lane] * grain
            y += lanes
