"""Lines of text from a file, an archive or a pipe, in constant memory.

bytes → decompressed chunks → text → lines. ASCII reads alike in the encodings that we tell apart, so the
encoding is chosen only when the first other byte arrives, from the first lines that hold such bytes.
"""

import codecs
import io
import lzma
import os
import stat
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain, islice
from typing import IO, Any

from wenmai.core.errors import FileError, InputError, InputTypeError, StrPath, require
from wenmai.core.files import path_of

Source = StrPath | IO[bytes]

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "cp1252")
_CHUNK = 1 << 16
_LOOKAHEAD = 1 << 20  # bytes of a file, from its first line that is not ASCII, that may decide its encoding
_SAMPLE = 12  # lines: enough to decide on, and a stray byte further on is then an error, not evidence
_ASCII = bytes(range(128))
_BOM = "\ufeff"
_NAME_IT = "name its encoding (--encoding, or encoding= in Python) or save it as UTF-8"


def read_lines(source: Source, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file or a binary stream, plain, gzip or xz, without their ends or byte order mark."""
    return iter(LineReader(source, encoding))


class LineReader:
    """One pass over a file or a binary stream, by line or by block. A stream is left open.

    `position` of `size` bytes have been read, both as stored, so before decompression. A pipe has no size.
    """

    def __init__(self, source: Source, encoding: str | None = None) -> None:
        if isinstance(source, io.TextIOBase):
            raise InputTypeError("expected a binary stream: open it with 'rb', or pass sys.stdin.buffer")
        self._source: Any = source if hasattr(source, "read") else path_of(source)
        name = self._source if isinstance(self._source, str) else getattr(source, "name", None)
        self.name = name if isinstance(name, str) else "<stream>"
        self.encoding = encoding if encoding is None else _checked(encoding)
        self.size = _size_of(self._source)
        self.position = 0

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(self.blocks())

    def blocks(self, size: int = 4096) -> Iterator[list[str]]:
        """Lists of 1 to `size` lines. A block holds the lines that have arrived, and never waits for more."""
        require(size > 0, f"a block holds at least one line, not {size}")
        count = 0
        try:
            for lines in _split(self._texts()):
                count += len(lines)
                for start in range(0, len(lines), size):
                    yield lines[start : start + size]
        except UnicodeError as error:
            raise FileError(f"this is not {self.encoding} text: {_NAME_IT}", self.name, count + 1) from error
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise _unreadable(error, self.name) from error

    def _chunks(self) -> Iterator[bytes]:
        with ExitStack() as stack:
            raw = self._source
            if isinstance(raw, str):
                raw = stack.enter_context(open(raw, "rb"))
            stream = raw
            if hasattr(raw, "peek"):
                magic = raw.peek(6)
                if not magic:
                    return  # asking again would make a terminal wait for a second Ctrl-D
                if magic.startswith(b"\x1f\x8b"):
                    import gzip

                    stream = stack.enter_context(gzip.open(raw))
                elif magic.startswith(b"\xfd7zXZ\0"):
                    stream = stack.enter_context(lzma.open(raw))
            for chunk in iter(partial(getattr(stream, "read1", stream.read), _CHUNK), b""):
                self.position = self.position + len(chunk) if self.size is None else raw.tell()
                yield chunk

    def _texts(self) -> Iterator[str]:
        chunks = self._chunks()
        if self.encoding is None:
            for number, chunk in enumerate(chunks):
                wide = number == 0 and (b"\0" in chunk or chunk.startswith((b"\xff\xfe", b"\xfe\xff")))
                if wide:
                    break
                plain = len(chunk) if chunk.isascii() else _first_foreign_line(chunk)
                yield chunk[:plain].decode("ascii")
                if chunk := chunk[plain:]:
                    break
            else:
                return
            ahead = self._ahead(chunk, chunks)
            foreign = (line for line in ahead.splitlines(keepends=True) if not line.isascii())
            self.encoding = _detect(ahead if wide else b"".join(islice(foreign, _SAMPLE)), self.name)
            chunks = chain([ahead], chunks)
        yield from _decode(chunks, self.encoding)

    def _ahead(self, chunk: bytes, chunks: Iterator[bytes]) -> bytes:
        """The chunk and what follows it. A pipe is read no further than the end of a line."""
        ahead = bytearray(chunk)
        while len(ahead) < _LOOKAHEAD and not (self.size is None and (b"\n" in chunk or b"\r" in chunk)):
            if not (chunk := next(chunks, b"")):
                break
            ahead += chunk
        return bytes(ahead)


def _checked(encoding: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)  # unlike codecs.lookup, this refuses base64 and the like
        return codecs.lookup(encoding).name
    except (LookupError, TypeError, ValueError):
        raise InputError(f"unknown encoding {encoding!r}: try utf-8, gb18030, big5 or utf-16") from None


def _size_of(source: Any) -> int | None:
    try:
        status = os.stat(source if isinstance(source, str) else source.fileno())
    except (OSError, AttributeError, ValueError) as error:
        if isinstance(source, str):
            raise _unreadable(error, source) from error
        return None
    if stat.S_ISDIR(status.st_mode):
        raise FileError("this is a folder: name a file in it", source)
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _unreadable(error: Exception, name: str) -> FileError:
    if isinstance(error, FileNotFoundError):
        return FileError("no such file: check the path", name)
    if isinstance(error, ValueError) or getattr(error, "errno", None):
        return FileError(f"cannot read it: {getattr(error, 'strerror', error)}", name)
    return FileError("the archive is cut short or damaged: copy or compress it again", name)


def _first_foreign_line(chunk: bytes) -> int:
    """Where the first line that is not ASCII starts."""
    first = len(chunk) - len(chunk.lstrip(_ASCII))
    return max(chunk.rfind(b"\n", 0, first), chunk.rfind(b"\r", 0, first)) + 1


def _detect(sample: bytes, name: str) -> str:
    import chardet

    found = chardet.detect(sample, include_encodings=ENCODINGS, no_match_encoding="utf-8", compat_names=False)
    if found["encoding"] is None:
        raise FileError(f"this is a binary file: export it as text or, if it is text, {_NAME_IT}", name)
    return found["encoding"]


def _decode(chunks: Iterator[bytes], encoding: str) -> Iterator[str]:
    """Decode chunks, giving all the text before a bad byte, so that the lines up to it can be counted."""
    decoder = codecs.getincrementaldecoder(encoding)()
    for chunk in chunks:
        state = decoder.getstate()
        try:
            yield decoder.decode(chunk)
        except UnicodeDecodeError as error:
            decoder.setstate(state)
            yield decoder.decode(chunk[: error.start - len(error.object)])
            raise
    yield decoder.decode(b"", final=True)


def _split(texts: Iterator[str]) -> Iterator[list[str]]:
    """The lines that each piece of text completes."""
    unfinished: list[str] = []
    after_return = False  # a CR ends its line at once, so the LF of a CRLF may open the next piece
    for text in filter(None, texts):
        text, after_return = text.removeprefix("\n") if after_return else text, text.endswith("\r")
        finished, end, rest = text.replace("\r\n", "\n").replace("\r", "\n").rpartition("\n")
        if end:
            # Files that were joined end to end have a byte order mark at the start of each.
            yield "".join([*unfinished, finished]).removeprefix(_BOM).replace("\n" + _BOM, "\n").split("\n")
            unfinished.clear()
        unfinished.append(rest)
    if last := "".join(unfinished).removeprefix(_BOM):
        yield [last]
