"""Tokens: slices of a text, each with its offsets and kind."""

from typing import Any

import cython
from cython.cimports.cpython.unicode import (
    PyUnicode_DATA,
    PyUnicode_KIND,
    PyUnicode_READ,
    PyUnicode_Substring,
)
from cython.cimports.wenmai.core.native import mix, size, u64
from cython.cimports.wenmai.text.tokens import Span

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


def fill_token(token: Token, text: str, span: Span, kinds: tuple) -> Token:  # type: ignore[type-arg]
    """Set the fields of a token made by `__new__`, which is several times quicker than calling its class."""
    token.text, token.start, token.end, token.kind = (
        text_of(text, span),
        span.start,
        span.end,
        kinds[span.kind],
    )
    return token


# Most Chinese words have one or two characters and most recur, so recent strings are handed out again.
# That is quicker than making and freeing them, and a long list of words takes far less memory.
RECENT_BITS = cython.declare(size, 14)
_recent = cython.declare(list, [""] * (1 << 14))
_recent_keys = cython.declare(u64[16384])


def text_of(text: str, span: Span) -> str:
    """`text[span.start : span.end]`, for a span that is not empty."""
    length: size = span.end - span.start
    if length > 3:
        return PyUnicode_Substring(text, span.start, span.end)
    width: cython.int = PyUnicode_KIND(text)
    data: cython.p_void = PyUnicode_DATA(text)
    first: u64 = PyUnicode_READ(width, data, span.start)
    second: u64 = PyUnicode_READ(width, data, span.start + (length > 1))
    last: u64 = PyUnicode_READ(width, data, span.end - 1)
    key: u64 = (first + 1) | (second + 1) * (length > 1) << 21 | (last + 1) * (length > 2) << 42
    slot: size = mix(0, key) >> (64 - RECENT_BITS)
    if _recent_keys[slot] != key:
        _recent[slot] = PyUnicode_Substring(text, span.start, span.end)
        _recent_keys[slot] = key
    return cython.cast(str, _recent[slot])
