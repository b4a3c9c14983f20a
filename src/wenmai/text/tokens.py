"""Tokens: slices of a text, each with its offsets and kind."""

from typing import Any

import cython
from cython.cimports.cpython.list import PyList_New, PyList_SET_ITEM
from cython.cimports.cpython.ref import Py_INCREF, Py_XDECREF, Py_XINCREF, PyObject
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_KIND,
    PyUnicode_READ,
    PyUnicode_Substring,
)
from cython.cimports.wenmai.core.native import mix, prefetch, size, u64
from cython.cimports.wenmai.text.tokens import Recent, Span

KINDS = (
    *("word", "number", "punctuation", "symbol", "emoji", "url", "email", "date", "time"),
    *("mention", "hashtag", "phone", "other"),
)


@cython.no_gc
@cython.cclass
class Slice:
    """A read-only piece of a text: `text == whole[start:end]`. Equal if all its fields are."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.text, self.start, self.end = text, start, end

    def _fields(self) -> dict[str, Any]:
        return {"text": self.text, "start": self.start, "end": self.end}

    def to_dict(self) -> dict[str, Any]:
        """The fields, as JSON values."""
        return self._fields()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Slice) and type(other) is type(self) and self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash((self.text, self.start, self.end))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self._fields().values())

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        shown = [f"{name}={value!r}" for name, value in self._fields().items() if not isinstance(value, list)]
        return f"{type(self).__name__}({', '.join(shown)})"


@cython.no_gc
@cython.cclass
class Token(Slice):
    """`kind` is one of `KINDS`, or the name of one of the segmenter's own patterns."""

    def __init__(self, text: str, start: int, end: int, kind: str) -> None:
        super().__init__(text, start, end)
        self.kind = kind

    def _fields(self) -> dict[str, Any]:
        return super()._fields() | {"kind": self.kind}


def fill_token(token: Token, text: object, span: Span, kinds: tuple[str, ...]) -> Token:
    """Set the fields of a token made by `__new__`, which is several times quicker than calling its class."""
    token.text, token.start, token.end, token.kind = (
        cython.cast(str, text),
        span.start,
        span.end,
        kinds[span.kind],
    )
    return token


# Most Chinese words have up to three characters and most recur, so recent strings are handed out again.
# That is quicker than making and freeing them, and a long list of words takes far less memory.
RECENT_BITS = cython.declare(size, 14)
_recent = cython.declare(Recent[16384])


def texts_of(text: object, spans: cython.pointer[cython.const[Span]], count: size) -> list[str]:
    """`text[span.start : span.end]` for each span. None may be empty."""
    texts = PyList_New(count)
    width: cython.int = PyUnicode_KIND(text)
    data: cython.p_void = PyUnicode_DATA(text)
    keys = cython.declare(u64[64])
    done: size = 0
    i: size
    while done < count:
        block: size = min(count - done, 64)
        for i in range(block):
            keys[i] = _key(width, data, spans[done + i])
            prefetch(_recent[keys[i] >> (64 - RECENT_BITS)].text)
        for i in range(block):
            recent: cython.pointer[Recent] = _recent + (keys[i] >> (64 - RECENT_BITS))
            if recent.key != keys[i] or keys[i] == 0:
                made = PyUnicode_Substring(text, spans[done + i].start, spans[done + i].end)
                Py_INCREF(made)
                if keys[i] == 0:
                    PyList_SET_ITEM(texts, done + i, made)
                    continue
                Py_XDECREF(recent.text)
                recent[0] = Recent(key=keys[i], text=cython.cast(cython.pointer[PyObject], made))
            Py_XINCREF(recent.text)
            PyList_SET_ITEM(texts, done + i, cython.cast(object, recent.text))
        done += block
    return texts


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _key(width: cython.int, data: cython.p_void, span: Span) -> u64:
    """A number that no other string has, or 0 for a string of more than three characters."""
    length: size = span.end - span.start
    first: u64 = PyUnicode_READ(width, data, span.start)
    second: u64 = PyUnicode_READ(width, data, span.start + (length > 1))
    last: u64 = PyUnicode_READ(width, data, span.end - 1)
    return mix(0, (first + 1) | (second + 1) * (length > 1) << 21 | (last + 1) * (length > 2) << 42) * (
        length <= 3
    )
