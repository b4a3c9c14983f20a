"""The arithmetic of neural layers. Every row's width is a multiple of `LANES`.

Each sum is taken in one fixed order, so a row's result does not depend on the rows that come with it.
"""

import cython
from cython.cimports.wenmai.core.native import Floats, f32, larger, size, smaller

LANES = 16


def add_product(
    rows: cython.pointer[cython.const[f32]],
    count: size,
    inputs: size,
    matrix: cython.pointer[cython.const[f32]],
    outputs: size,
    out: Floats,
) -> cython.void:
    """out[count, outputs] += rows[count, inputs] @ matrix[inputs, outputs]"""
    blocked: size = count & -4
    t: size
    y: size
    for y in range(0, outputs, 16):
        for t in range(0, blocked, 4):
            _add_block(rows + t * inputs, inputs, matrix + y, outputs, out + t * outputs + y)
    for t in range(blocked, count):
        _add_row(rows + t * inputs, inputs, matrix, outputs, out + t * outputs)


def rectify(values: Floats, length: size) -> cython.void:
    """values = max(values, 0)"""
    i: size
    for i in range(length):
        values[i] = larger(values[i], 0)


def lstm_step(
    gates: cython.pointer[cython.const[f32]], cell: Floats, hidden: Floats, width: size
) -> cython.void:
    """One step of a long short-term memory (Hochreiter and Schmidhuber, 1997). `gates` is i, f, g, o.

    cell = sigmoid(f) * cell + sigmoid(i) * tanh(g);  hidden = sigmoid(o) * tanh(cell)
    """
    k: size
    for k in range(width):
        cell[k] = _sigmoid(gates[width + k]) * cell[k] + _sigmoid(gates[k]) * _tanh(gates[2 * width + k])
    for k in range(width):
        hidden[k] = _sigmoid(gates[3 * width + k]) * _tanh(cell[k])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_block(
    rows: cython.pointer[cython.const[f32]],
    inputs: size,
    matrix: cython.pointer[cython.const[f32]],
    outputs: size,
    out: Floats,
) -> cython.void:
    """Four rows by sixteen columns, which stay in registers while each weight is used four times."""
    a = cython.declare(cython.float[16])
    b = cython.declare(cython.float[16])
    c = cython.declare(cython.float[16])
    d = cython.declare(cython.float[16])
    x: size
    lane: size
    for lane in range(16):
        a[lane], b[lane] = out[lane], out[outputs + lane]
        c[lane], d[lane] = out[2 * outputs + lane], out[3 * outputs + lane]
    for x in range(inputs):
        _add_scaled(a, rows[x], matrix + x * outputs)
        _add_scaled(b, rows[inputs + x], matrix + x * outputs)
        _add_scaled(c, rows[2 * inputs + x], matrix + x * outputs)
        _add_scaled(d, rows[3 * inputs + x], matrix + x * outputs)
    for lane in range(16):
        out[lane] = a[lane]
    for lane in range(16):
        out[outputs + lane] = b[lane]
    for lane in range(16):
        out[2 * outputs + lane] = c[lane]
    for lane in range(16):
        out[3 * outputs + lane] = d[lane]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_scaled(total: Floats, factor: f32, weights: cython.pointer[cython.const[f32]]) -> cython.void:
    lane: size
    for lane in range(8):
        total[lane] += factor * weights[lane]
    for lane in range(8, 16):
        total[lane] += factor * weights[lane]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_row(
    row: cython.pointer[cython.const[f32]],
    inputs: size,
    matrix: cython.pointer[cython.const[f32]],
    outputs: size,
    out: Floats,
) -> cython.void:
    """A lone row uses each weight once, so the matrix is read straight through, four rows at a time."""
    x: size
    y: size
    for x in range(0, inputs, 4):
        a: f32 = row[x]
        b: f32 = row[x + 1]
        c: f32 = row[x + 2]
        d: f32 = row[x + 3]
        w: cython.pointer[cython.const[f32]] = matrix + x * outputs
        for y in range(outputs):
            out[y] = out[y] + a * w[y] + b * w[outputs + y] + c * w[2 * outputs + y] + d * w[3 * outputs + y]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _tanh(x: f32) -> f32:
    """Nine terms of Lambert's continued fraction, within 1e-5. Unlike the C library's, it vectorises."""
    limit: f32 = 6.29  # where the fraction reaches one
    last: f32 = 34459425
    x = smaller(larger(x, -limit), limit)
    s: f32 = x * x
    above: f32 = last + s * (4729725 + s * (135135 + s * (990 + s)))
    below: f32 = last + s * (16216200 + s * (945945 + s * (13860 + s * 45)))
    return x * above / below


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sigmoid(x: f32) -> f32:
    half: f32 = 0.5
    return half + half * _tanh(half * x)
