"""A growing run of UTF-8, for the compiled views.

Nearly every token can be written as it is in any format. Those are encoded straight from the `str`; the
few others go through the format's own `escape` function, which is ordinary Python.
"""

import cython
from cython.cimports.cpython.bytes import PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wenmai.core.native import size, u8, u32


@cython.final
@cython.cclass
class Buffer:
    """The first `used` bytes of `data` are written."""

    def __cinit__(self) -> None:
        self.data, self.used, self.capacity = cython.NULL, 0, 0

    def __dealloc__(self) -> None:
        free(self.data)

    def room(self, count: size) -> cython.pointer[u8]:
        """Where the next `count` bytes can go."""
        if self.used + count >= self.capacity:
            capacity: size = 2 * (self.used + count) + 4096
            data = cython.cast(cython.pointer[u8], realloc(self.data, capacity))
            if data == cython.NULL:
                raise MemoryError
            self.data, self.capacity = data, capacity
        return self.data + self.used

    def raw(self, data: bytes) -> cython.int:
        memcpy(self.room(len(data)), PyBytes_AS_STRING(data), len(data))
        self.used += len(data)
        return 0

    def spaces(self, count: size) -> cython.int:
        if count > 0:
            memset(self.room(count), ord(" "), count)
            self.used += count
        return 0

    def number(self, value: size) -> cython.int:
        """Write a number that is not negative."""
        if value >= 10:
            self.number(value // 10)
        self.room(1)[0] = ord("0") + value % 10
        self.used += 1
        return 0

    def text(self, text: str, escape: object) -> cython.int:
        """Write the text, or `escape(text)` unless all its characters are plain."""
        width: cython.int = PyUnicode_KIND(text)
        codes: cython.p_void = PyUnicode_DATA(text)
        out: cython.pointer[u8] = self.room(3 * len(text))
        i: size
        for i in range(len(text)):
            code: u32 = PyUnicode_READ(width, codes, i)
            if not _is_plain(code):
                return self.raw(escape(text).encode())  # type: ignore[operator]
            if code < 0x80:
                out[0] = code
                out += 1
            elif code < 0x800:
                out[0], out[1] = 0xC0 | code >> 6, 0x80 | code & 63
                out += 2
            else:
                out[0], out[1], out[2] = 0xE0 | code >> 12, 0x80 | code >> 6 & 63, 0x80 | code & 63
                out += 3
        self.used = out - self.data
        return 0

    def content(self) -> bytes:
        return PyBytes_FromStringAndSize(cython.cast(cython.p_char, self.data), self.used)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def _is_plain(code: u32) -> cython.bint:
    """Whether a character has three bytes at most, and is no blank, control or delimiter in any format."""
    if code > 0x3000:
        return code < 0xD800 or 0xE000 <= code <= 0xFFFF
    if code < 0x7F:
        return code > 0x20 and code != ord('"') and code != ord("\\") and code != ord("|")
    return 0xA0 < code < 0x1680 or 0x2010 <= code < 0x2028 or 0x2070 <= code < 0x3000
