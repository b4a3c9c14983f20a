"""Ready-made tokens, brought into the form that the kernels read."""

from collections.abc import Sequence

import cython
from cython.cimports.cpython.unicode import PyUnicode_GET_LENGTH
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import size
from cython.cimports.wenmai.text.characters import Cell, write_cells
from cython.cimports.wenmai.text.tokens import Gap, Kind, Span, Tokens

from wenmai.core.errors import InputError, InputTypeError, listed


@cython.final
@cython.cclass
class Columns:
    """One sequence of tokens, with the memory that holds it. Column 0 has the words."""

    def __init__(self, tokens: Sequence[str] | Sequence[Sequence[str]], count: size = 1) -> None:
        self.arena = Arena()
        self.columns = read_columns(tokens, count, self.arena)


def read_columns(tokens: object, count: size, arena: Arena) -> cython.pointer[Tokens]:
    """Read a list of words or, if `count` is above one, of tuples with that many strings."""
    items: list[object] = tokens if type(tokens) is list else listed(tokens, "a list of words")  # type: ignore[arg-type]
    columns = cython.cast(cython.pointer[Tokens], arena.take(count, cython.sizeof(Tokens)))
    if count == 1:
        columns[0] = _read_words(items, arena)
        return columns
    rows = [row for row in items if isinstance(row, (tuple, list)) and len(row) == count]
    if len(rows) < len(items):
        raise InputTypeError(f"this model takes each token as a tuple of {count} strings, the word first")
    k: size
    for k in range(count):
        columns[k] = _read_words([row[k] for row in rows], arena)
    return columns


@cython.cfunc
def _read_words(words: list[object], arena: Arena) -> Tokens:
    count: size = len(words)
    spans = cython.cast(cython.pointer[Span], arena.take(count, cython.sizeof(Span)))
    end: size = 0
    i: size
    for i in range(count):
        if not isinstance(words[i], str):
            raise InputTypeError(
                f"word {i + 1} should be a str, not {type(words[i]).__name__} {words[i]!r:.40}"
            )
        spans[i] = Span(start=end, end=end + PyUnicode_GET_LENGTH(words[i]), kind=Kind.WORD, gap=Gap.BLANK)
        end += PyUnicode_GET_LENGTH(words[i])
    if end >> 30:
        raise InputError("these words have too many characters for one sequence; pass sentences")
    cells = cython.cast(cython.pointer[Cell], arena.take(end, cython.sizeof(Cell)))
    for i in range(count):
        write_cells(words[i], cells + spans[i].start)
    return Tokens(cells=cells, spans=spans, count=count)
