"""How kernels see text: one cell for each code point, so an index is an offset into the text as given.

A cell holds a character's class and its *plain form*: Traditional Chinese made Simplified, and
full-width letters, digits and signs made ASCII. Case and Chinese punctuation are kept, because
tokens and sentences depend on them. A *key* drops those too, and is how words are looked up.
"""

import os
from collections.abc import Mapping

import cython
import numpy as np
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_FromKindAndData,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
    PyUnicode_READ,
)
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import size, to_lower, u32
from cython.cimports.wenmai.text.characters import Cell, Class, Text, class_of, code_of

from wenmai.core import modelfile
from wenmai.core.errors import InputError, InputTypeError
from wenmai.core.model import BUNDLED

LONGEST_TEXT = cython.declare(size, 1 << 30)  # offsets are 32-bit


def fold(text: object) -> str:
    """The key of a word: plain, in lower case, without invisible characters, with single spaces."""
    arena: Arena = Arena()
    source: Text = read_text(text, arena)
    key = cython.cast(cython.pointer[u32], arena.take(source.length, cython.sizeof(u32)))
    return string_of(key, write_key(source.cells, source.length, key))


def classes(text: str) -> bytes:
    """The `Class` of each character."""
    arena: Arena = Arena()
    source: Text = read_text(text, arena)
    return bytes([class_of(source.cells[i]) for i in range(source.length)])


def scripts_of(counts: Mapping[str, int]) -> tuple[int, int]:
    """Of some counted words, how many start with a Han character, and how many with another letter."""
    firsts = list(zip(classes("".join([word[0] for word in counts])), counts.values(), strict=True))
    han = sum([count for first, count in firsts if first == Class.HAN])
    return han, sum([count for first, count in firsts if Class.LOWER <= first <= Class.LETTER])


def read_text(text: object, arena: Arena) -> Text:
    if not isinstance(text, str):
        raise InputTypeError(f"expected text as a str, not {type(text).__name__} {text!r:.40}")
    length: size = PyUnicode_GET_LENGTH(text)
    if length > LONGEST_TEXT:
        raise InputError(f"a text can have {LONGEST_TEXT:,} characters at most; pass it in parts")
    cells = cython.cast(cython.pointer[Cell], arena.take(length + 2, cython.sizeof(Cell))) + 1
    (cells - 1)[0] = cells[length] = Class.SPACE << 24 | ord(" ")
    write_cells(text, cells)
    return Text(cells=cells, length=length)


def write_cells(text: object, cells: cython.pointer[Cell]) -> cython.void:
    """Write a cell for each character of a `str`, which is read in place."""
    width: cython.int = PyUnicode_KIND(text)
    data: cython.p_void = PyUnicode_DATA(text)
    i: size
    for i in range(PyUnicode_GET_LENGTH(text)):
        cells[i] = cell_of(PyUnicode_READ(width, data, i))


def cell_of(code: u32) -> Cell:
    return code + SHIFTS[code]


def key_of(cell: Cell) -> u32:
    code: u32 = code_of(cell)
    if class_of(cell) == Class.UPPER:
        return code + 32 if code < 128 else to_lower(code)
    return code - 0xFEE0 if 0xFF01 <= code <= 0xFF5E else code


def write_key(cells: cython.pointer[cython.const[Cell]], length: size, key: cython.pointer[u32]) -> size:
    """Write the key of some cells, which is never longer than they are, and return its length."""
    written: size = 0
    i: size
    for i in range(length):
        if class_of(cells[i]) < Class.INVISIBLE:
            key[written] = key_of(cells[i])
            written += 1
        elif class_of(cells[i]) > Class.INVISIBLE and written and key[written - 1] != ord(" "):
            key[written] = ord(" ")
            written += 1
    return written - (written > 0 and key[written - 1] == ord(" "))


def string_of(codes: cython.pointer[cython.const[u32]], length: size) -> str:
    return PyUnicode_FromKindAndData(4, codes, length)


# What to add to each code point to make its cell. Saved models depend on this table.
_runs = modelfile.read(os.path.join(BUNDLED, "characters.wenmai"))[1]
_shifts = np.repeat(_runs["shifts"], _runs["lengths"])
SHIFTS = cython.declare(cython.pointer[u32], cython.cast(cython.pointer[u32], data_of(_shifts)))
