"""Names of states or symbols, and their numbers."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.cpython.list import PyList_New, PyList_SET_ITEM
from cython.cimports.cpython.ref import Py_INCREF
from cython.cimports.wenmai.core.memory import data_of
from cython.cimports.wenmai.core.native import i32, i64, size

from wenmai.core.errors import InputError, InputTypeError, listed, require
from wenmai.core.memory import Array, frozen, within

_ARRAY, _INTEGER = np.ndarray, np.dtype(np.int64)  # looked up once, since sequences may be short and many


@cython.final
@cython.cclass
class Alphabet:
    """Any hashable values. One that is not among them has the number after the last."""

    names = cython.declare(tuple, visibility="readonly")
    numbers: dict[Hashable, Any]
    counting: cython.bint  # whether the names are their own numbers
    letters: cython.bint

    def __init__(self, names: Iterable[Hashable], what: str) -> None:
        self.names = tuple(
            map(_plain, names if isinstance(names, str) else listed(names, f"a list of {what}"))
        )
        try:
            self.numbers = {name: number for number, name in enumerate(self.names)}
        except TypeError as error:
            raise InputTypeError(f"{what} must be values such as strings or numbers: {error}") from None
        for number, name in enumerate(self.names):
            require(self.numbers[name] == number, f"{name!r:.40} is among the {what} twice")
        self.counting = self.names == tuple(range(len(self.names)))
        self.letters = all([isinstance(name, str) and len(name) == 1 for name in self.names])  # noqa: C419

    def items(self, sequence: Any) -> Any:
        """A sequence as a list or an array of integers. A `str` will do if the names are characters."""
        return list(sequence) if self.letters and isinstance(sequence, str) else items_of(sequence)

    def encode(self, parts: Sequence[Any]) -> tuple[Array, Array]:
        """The numbers of some sequences' `items`, end to end, and the bounds between the sequences."""
        bounds = np.zeros(len(parts) + 1, np.int64)
        ends = cython.cast(cython.pointer[i64], data_of(bounds))
        i: size
        for i in range(len(parts)):
            ends[i + 1] = ends[i] + len(parts[i])
        codes = np.empty(ends[len(parts)], np.int32)
        out = cython.cast(cython.pointer[i32], data_of(codes))
        if self.counting and set(map(type, parts)) == {np.ndarray}:
            joined = np.concatenate(parts, dtype=np.int64, casting="unsafe") if len(parts) > 1 else parts[0]
            self.copy(np.ascontiguousarray(joined, np.int64), out)
            return codes, bounds
        for i in range(len(parts)):
            items = parts[i] if isinstance(parts[i], list) else parts[i].tolist()
            self.look_up(items, out + ends[i], ends[i + 1] - ends[i])
        return codes, bounds

    def decode(self, codes: Array, bounds: Array) -> list[list[Any]]:
        """The reverse of `encode`."""
        require(within(codes, 0, len(self.names)) and within(bounds, 0, len(codes) + 1), "bad numbers")
        code = cython.cast(cython.pointer[i32], data_of(frozen(codes, np.int32, -1)))
        ends = cython.cast(cython.pointer[i64], data_of(frozen(bounds, np.int64, -1)))
        sequences = []
        i: size
        k: size
        for i in range(len(bounds) - 1):
            names = PyList_New(ends[i + 1] - ends[i])
            for k in range(ends[i + 1] - ends[i]):
                name = self.names[code[ends[i] + k]]
                Py_INCREF(name)
                PyList_SET_ITEM(names, k, name)
            sequences.append(names)
        return sequences

    @cython.cfunc
    def look_up(self, items: list[Any], out: cython.pointer[i32], count: size) -> cython.int:
        unknown: object = len(self.names)
        k: size = 0
        try:
            for k in range(min(count, len(items))):
                out[k] = self.numbers.get(items[k], unknown)
        except TypeError:
            raise InputTypeError(f"position {k} holds {items[k]!r:.40}, which cannot be a symbol") from None
        return 0

    @cython.cfunc
    def copy(self, items: object, out: cython.pointer[i32]) -> cython.int:
        values = cython.cast(cython.pointer[i64], data_of(items))
        unknown: i64 = len(self.names)
        k: size
        for k in range(len(items)):  # type: ignore[arg-type]
            out[k] = values[k] if 0 <= values[k] < unknown else unknown
        return 0


def items_of(sequence: Any) -> Any:
    """A sequence as a list or a flat array of integers. An array may be a column, as hmmlearn's are."""
    if type(sequence) is list:
        return sequence
    if not isinstance(sequence, _ARRAY):
        return listed(sequence, "a list of symbols")
    if sequence.dtype is _INTEGER and sequence.ndim == 1:
        return sequence
    if sequence.shape[1:] not in ((), (1,)) or not sequence.ndim:
        raise InputError(f"expected one sequence of symbols, not an array of shape {sequence.shape}")
    return np.ravel(sequence) if sequence.dtype.kind in "iu" else np.ravel(sequence).tolist()


def _plain(name: Any) -> Any:
    """A name without NumPy's types. A model file gives tuples back as lists."""
    if isinstance(name, list | tuple):
        return tuple(map(_plain, name))
    return name.item() if isinstance(name, np.generic) else name
