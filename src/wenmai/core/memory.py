"""Memory for kernels that run without the GIL.

A call makes one `Arena`, takes its scratch arrays from it, and frees them all by dropping it.
Models keep no scratch space, which is why any number of threads can share one.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.buffer import PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memset
from cython.cimports.wenmai.core.memory import Block, Mark
from cython.cimports.wenmai.core.native import has_avx2, size

from wenmai.core.errors import require

Array = np.ndarray[Any, Any]

HAS_AVX2: bool = has_avx2()
LINE = cython.declare(size, 64)  # bytes in a cache line; every array starts on one
HUGE_PAGE = 1 << 21
FIRST_BLOCK = cython.declare(size, 96 * 1024)  # enough for a sentence, and below malloc's mmap threshold

# One block is kept from each arena for the next, which saves a short call a tenth of its time.
# Arenas are made and dropped under the GIL.
_idle = cython.declare(cython.pointer[Block], cython.NULL)


@cython.final
@cython.freelist(4)
@cython.cclass
class Arena:
    """A bump allocator. `release(mark)` gives back all that was taken since `mark()`."""

    def __cinit__(self) -> None:
        global _idle
        self.block, _idle = _idle, cython.NULL

    def __dealloc__(self) -> None:
        global _idle
        first: cython.pointer[Block] = self.block
        while first and first.previous:
            first = first.previous
        if first and not _idle and first.capacity < 2 * FIRST_BLOCK:
            self.release(Mark(block=first, used=0))
            _idle, self.block = first, cython.NULL
        self.release(Mark(block=cython.NULL, used=0))

    def take(self, count: size, itemsize: size) -> cython.p_void:
        needed: size = (count * itemsize + LINE - 1) & -LINE
        block: cython.pointer[Block] = self.block
        if block == cython.NULL or block.used + needed > block.capacity:
            capacity: size = FIRST_BLOCK + needed
            block = cython.cast(cython.pointer[Block], malloc(capacity + 2 * LINE))
            if block == cython.NULL:
                with cython.gil:
                    raise MemoryError
            block[0] = Block(previous=self.block, capacity=capacity, used=0)
            self.block = block
        first: size = (cython.cast(size, block + 1) + LINE - 1) & -LINE
        block.used += needed
        return cython.cast(cython.p_void, first + block.used - needed)

    def zeros(self, count: size, itemsize: size) -> cython.p_void:
        return memset(self.take(count, itemsize), 0, count * itemsize)

    def mark(self) -> Mark:
        return Mark(block=self.block, used=self.block.used if self.block else 0)

    def release(self, mark: Mark) -> cython.void:
        while self.block != mark.block:
            previous: cython.pointer[Block] = self.block.previous
            free(self.block)
            self.block = previous
        if self.block:
            self.block.used = mark.used


def data_of(array: object) -> cython.p_void:
    """The address of a contiguous array, valid while the caller keeps the array."""
    view = cython.declare(cython.Py_buffer)
    PyObject_GetBuffer(array, cython.address(view), PyBUF_C_CONTIGUOUS)
    data: cython.p_void = view.buf
    PyBuffer_Release(cython.address(view))
    return data


def frozen(array: Any, dtype: Any, *shape: int) -> Array:
    """A read-only, contiguous view of an array that a kernel will trust; -1 in `shape` is any length."""
    require(
        isinstance(array, np.ndarray)
        and array.dtype == dtype
        and array.ndim == len(shape)
        and all(wanted in (-1, length) for wanted, length in zip(shape, array.shape, strict=True)),
        f"expected an array of {np.dtype(dtype)} with shape {shape}",
    )
    view = np.require(array, requirements=["C", "A"]).view()
    view.flags.writeable = False
    return view


def within(array: Array, low: int, high: int) -> bool:
    """Whether `low <= value < high` for every value."""
    return array.size == 0 or bool(low <= int(array.min()) and int(array.max()) < high)


def aligned(count: int, dtype: Any = np.float32) -> Array:
    """An array of zeros that starts on a cache line or, if it is large, on a huge page.

    NumPy asks the system for huge pages, which spare a look-up table most of its misses in the TLB.
    """
    length = count * np.dtype(dtype).itemsize
    boundary = HUGE_PAGE if length >= HUGE_PAGE else LINE
    spare = np.zeros(length + 2 * boundary, np.uint8)
    return spare[-spare.ctypes.data % boundary :][:length].view(dtype)
