"""Words with spaces between them, and a line for each text."""

import cython
from cython.cimports.wenmai.display.buffer import Buffer

from wenmai.display.terminal import unbroken


def words(texts: list[list[str]]) -> bytes:
    """A line for each list of words. Blanks inside a word become a no-break space, to keep it one field."""
    out: Buffer = Buffer()
    escape = _escape
    for line in texts:
        started: cython.bint = False
        for word in line:
            out.spaces(started)
            out.text(word, escape)
            started = True
        out.raw(b"\n")
    return out.content()


def _escape(word: str) -> str:
    return unbroken(word, "\xa0")
