"""The arithmetic of neural layers. Every row's width is a multiple of `LANES`.

Each sum is taken in one fixed order, so a row's result does not depend on the rows that come with it.
"""

import cython
from cython.cimports.libc.string import memcpy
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
    t: size
    x: size
    for x in range(0, inputs, 8):  # eight rows of the matrix stay in the nearest cache
        for t in range(count):
            _add_eight(rows + t * inputs + x, matrix + x * outputs, outputs, out + t * outputs)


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
def _add_eight(
    factors: cython.pointer[cython.const[f32]], w: cython.pointer[cython.const[f32]], n: size, out: Floats
) -> cython.void:
    """out[n] += factors[8] @ w[8, n]"""
    f = cython.declare(cython.float[8])
    memcpy(f, factors, cython.sizeof(f))
    y: size
    for y in range(n):
        low: f32 = (f[0] * w[y] + f[1] * w[n + y]) + (f[2] * w[2 * n + y] + f[3] * w[3 * n + y])
        high: f32 = (f[4] * w[4 * n + y] + f[5] * w[5 * n + y]) + (f[6] * w[6 * n + y] + f[7] * w[7 * n + y])
        out[y] += low + high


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
