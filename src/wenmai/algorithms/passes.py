# cython: infer_types=True
"""The passes along a chain of factors, in floats for the CRF and in doubles for the HMM.

    forward[t, y]  = factor[t, y] * sum over x of forward[t-1, x] * moves[t, x, y]
    backward[t, x] = sum over y of moves[t+1, x, y] * factor[t+1, y] * backward[t+1, y]

Forward rows are divided by their mass, and backward rows by the same numbers (Rabiner, 1989). Floats need
that at every position. Doubles have the range to wait until a row is small, which spares most divisions.
"""

import cython
from cython.cimports.libc.math import INFINITY, log
from cython.cimports.wenmai.algorithms.passes import Product, Real
from cython.cimports.wenmai.core.native import size

# A double loses at most 1e-308 to underflow. Divided by a mass and multiplied by a backward value, that is
# its effect on the result, which these limits keep below 1e-18.
SMALL = cython.declare(cython.double, 1e-50)
LEAST_MASS = cython.declare(cython.double, 1e-120)
MOST_BACKWARD = cython.declare(cython.double, 1e170)


def forward(
    chain: Product, rows: cython.pointer[Real], scales: cython.pointer[Real], kept: size, total: cython.double
) -> cython.double:
    """Add log Z to `total`; minus infinity if a row vanishes.

    Position t's row and the scale applied to it go at `t & kept`: -1 keeps them all, and 1 only the last two.
    """
    labels, width = chain.labels, chain.width
    first = cython.cast(cython.typeof(rows), chain.first)
    moves = cython.cast(cython.typeof(rows), chain.moves)
    factors = cython.cast(cython.typeof(rows), chain.factors)
    least: cython.double = 1e-37
    if Real is cython.double:
        least = LEAST_MASS
    t: size
    y: size
    for t in range(chain.length):
        row, factor = rows + (t & kept) * width, factors + (chain.symbols[t] if chain.symbols else t) * width
        if t:
            _step(rows + (t - 1 & kept) * width, moves + t * chain.stride, factor, row, labels, width, False)
        else:
            for y in range(width):
                row[y] = factor[y] * first[y] if first else factor[y]
        scales[t & kept] = 1
        if Real is cython.double and labels > 4 and row[0] > SMALL and t < chain.length - 1:
            continue
        mass: Real = 0
        for y in range(labels):
            mass += row[y]
        if Real is cython.double and mass > SMALL and t < chain.length - 1:
            continue
        if not mass > least:
            return -INFINITY
        total += log(mass)
        scale: Real = 1 / mass
        scales[t & kept] = scale
        for y in range(width):
            row[y] *= scale
    return total


def backward(
    chain: Product,
    rows: cython.pointer[Real],
    scales: cython.pointer[Real],
    pairs: cython.pointer[Real],
    scratch: cython.pointer[Real],
) -> cython.bint:
    """Turn the forward rows into marginals, and add to `pairs`, if any, their probabilities over `moves`.

    `scratch` is a matrix and three rows of zeros. For doubles, returns whether underflow did no harm.
    """
    labels, width = chain.labels, chain.width
    moves = cython.cast(cython.typeof(rows), chain.moves)
    factors = cython.cast(cython.typeof(rows), chain.factors)
    behind, ahead, peak, flipped = scratch, scratch + width, scratch + 2 * width, scratch + 3 * width
    nothing = cython.cast(cython.typeof(rows), cython.NULL)
    t: size
    x: size
    y: size
    for y in range(width):
        behind[y], peak[y] = 1, 0
    for t in range(chain.length - 1, -1, -1):
        row, factor = rows + t * width, factors + (chain.symbols[t] if chain.symbols else t) * width
        scale: Real = scales[t]
        if Real is cython.double:
            for y in range(width):
                value: Real = behind[y]
                ahead[y] = value * (factor[y] * scale)
                row[y] *= value
                peak[y] += value
        else:  # a label that cannot be reached has no bound on its backward value: keep it out
            for y in range(width):
                ahead[y] = behind[y] * (factor[y] * scale) if row[y] > 0 else 0
            for y in range(width):
                row[y] = row[y] * behind[y] if row[y] > 0 else 0
        if t:
            if chain.stride or t == chain.length - 1:
                for x in range(labels):
                    for y in range(labels):
                        flipped[y * width + x] = moves[t * chain.stride + x * width + y]
            if pairs and width == 4:
                _add_outer(row - 4, ahead, pairs + t * chain.stride, labels, 4)
            elif pairs:
                _add_outer(row - width, ahead, pairs + t * chain.stride, labels, width)
            _step(ahead, flipped, nothing, behind, labels, width, False)
    for y in range(labels):  # noqa: SIM110
        if not peak[y] < MOST_BACKWARD:
            return False
    return True


def maximise(chain: Product, rows: cython.p_double) -> cython.void:
    """The forward pass over a chain of logarithms of doubles, with max for sum: Viterbi's table."""
    width = chain.width
    factors, moves = cython.cast(cython.p_double, chain.factors), cython.cast(cython.p_double, chain.moves)
    t: size
    y: size
    for y in range(width if chain.length else 0):
        rows[y] = factors[chain.symbols[0] * width + y] + cython.cast(cython.p_double, chain.first)[y]
    for t in range(1, chain.length):
        row = rows + t * width
        _step(row - width, moves, factors + chain.symbols[t] * width, row, chain.labels, width, True)


def multiply(
    vector: cython.p_double, matrix: cython.p_double, out: cython.p_double, labels: size, width: size
) -> cython.void:
    """out = vector @ matrix"""
    _step(vector, matrix, cython.cast(cython.p_double, cython.NULL), out, labels, width, False)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _step(
    vector: cython.pointer[Real],
    matrix: cython.pointer[Real],
    factor: cython.pointer[Real],
    out: cython.pointer[Real],
    labels: size,
    width: size,
    best: cython.bint,
) -> cython.void:
    """out = (vector @ matrix) * factor, in tiles of a constant size, which stay in registers."""
    if labels == 4:
        _tile(vector, matrix, factor, out, 4, 4, 0, 4, best)
        return
    y: size = 0
    while y < width:
        if Real is cython.double and width - y == 20:
            _tile(vector, matrix, factor, out, labels, width, y, 20, best)
            y += 20
        elif Real is cython.double and width - y >= 16:
            _tile(vector, matrix, factor, out, labels, width, y, 16, best)
            y += 16
        elif width - y >= 8:
            _tile(vector, matrix, factor, out, labels, width, y, 8, best)
            y += 8
        else:
            _tile(vector, matrix, factor, out, labels, width, y, 4, best)
            y += 4


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _tile(
    vector: cython.pointer[Real],
    matrix: cython.pointer[Real],
    factor: cython.pointer[Real],
    out: cython.pointer[Real],
    labels: size,
    width: size,
    y: size,
    lanes: size,
    best: cython.bint,
) -> cython.void:
    """The columns from `y` on. With `best`, sums become maxima and products become sums."""
    doubles = cython.declare(cython.double[20])
    floats = cython.declare(cython.float[8])
    total: cython.pointer[Real]
    if Real is cython.double:  # noqa: SIM108 (Cython has no arrays of a fused type)
        total = doubles
    else:
        total = floats
    x: size
    lane: size
    for lane in range(lanes):
        total[lane] = -INFINITY if best else 0
    for x in range(labels):  # compilers keep eight lanes in registers, but make a loop of more
        row = matrix + x * width + y
        _gather(total, vector[x], row, min(lanes, 8), best)
        _gather(total + 8, vector[x], row + 8, min(lanes - 8, 8), best)
        _gather(total + 16, vector[x], row + 16, lanes - 16, best)
    if factor:
        for lane in range(lanes):
            total[lane] = total[lane] + factor[y + lane] if best else total[lane] * factor[y + lane]
    for lane in range(lanes):
        out[y + lane] = total[lane]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gather(
    total: cython.pointer[Real], weight: Real, row: cython.pointer[Real], lanes: size, best: cython.bint
) -> cython.void:
    lane: size
    for lane in range(lanes):
        if best:
            score: Real = weight + row[lane]
            total[lane] = total[lane] if total[lane] > score else score
        else:
            total[lane] += weight * row[lane]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_outer(
    left: cython.pointer[Real],
    right: cython.pointer[Real],
    out: cython.pointer[Real],
    labels: size,
    width: size,
) -> cython.void:
    """out[x, y] += left[x] * right[y]"""
    x: size
    y: size
    for x in range(labels):
        weight: Real = left[x]
        for y in range(width):
            out[x * width + y] += weight * right[y]
