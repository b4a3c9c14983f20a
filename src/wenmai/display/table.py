"""Tokens as tables for a terminal: a sentence, then a row for each of its tokens.

Each table is measured alone, so output can stream. Widths count terminal cells, of which a Chinese
character fills two. Nothing is cut short: a very wide cell pushes the rest of its own row along.
"""

from functools import lru_cache

import cython
from cython.cimports.wenmai.core.native import size
from cython.cimports.wenmai.display.buffer import Buffer
from cython.cimports.wenmai.document import Document, Entity, Sentence, Word
from cython.cimports.wenmai.text.tokens import Token

from wenmai.display.terminal import printable

WIDEST = cython.declare(size, 28)
GUTTER = cython.declare(size, 2)
BOLD, DIM, CYAN, YELLOW, RESET = b"\x1b[1m", b"\x1b[2m", b"\x1b[36m", b"\x1b[1;33m", b"\x1b[0m"


def documents(analyses: list[Document], colour: bool) -> bytes:
    """A table for each sentence. Tags and lemmas have a column where they add something."""
    out: Buffer = Buffer()
    document: Document
    sentence: Sentence
    word: Word
    for document in analyses:
        for sentence in document.sentences:
            words, pos, tags, lemmas = [], [], [], []
            for word in sentence.tokens:
                words.append(word.text)
                pos.append(word.pos)
                tags.append(word.tag)
                lemmas.append(word.lemma)
            columns = [*_token_columns(sentence.tokens), Column("POS", pos, CYAN)]
            if tags != pos:
                columns.append(Column("Tag", tags, CYAN))
            if lemmas != words:
                columns.append(Column("Lemma", lemmas, b""))
            columns.append(Column("Entity", _entity_cells(sentence), YELLOW))
            _table(out, sentence.text, columns, colour)
    return out.content()


def tokens(texts: list[str], cuts: list[list[Token]], colour: bool) -> bytes:
    """A table for each text that has tokens."""
    out: Buffer = Buffer()
    for text, cut in zip(texts, cuts, strict=True):
        if cut:
            _table(out, text.strip(), _token_columns(cut), colour)
    return out.content()


@cython.final
@cython.no_gc
@cython.cclass
class Column:
    """Cell 0 is the heading."""

    cells: list[str]
    style: bytes
    width: size

    def __init__(self, heading: str, cells: list[str], style: bytes) -> None:
        self.cells, self.style, self.width = [heading, *cells], style, 0
        for cell in self.cells:
            self.width = max(self.width, min(_width(cell), WIDEST))


@cython.cfunc
def _token_columns(cut: list[Token]) -> list[Column]:
    spans, words, kinds = [], [], []
    token: Token
    for token in cut:
        spans.append(f"{token.start}:{token.end}")
        words.append(token.text)
        kinds.append(token.kind)
    return [Column("Span", spans, DIM), Column("Word", words, b""), Column("Kind", kinds, DIM)]


@cython.cfunc
def _entity_cells(sentence: Sentence) -> list[str]:
    """An entity's label and text beside its first word, and a bar beside its others."""
    cells = []
    entities = iter(sentence.entities)
    entity: Entity = next(entities, None)
    word: Word
    for word in sentence.tokens:
        if entity is None or word.start < entity.start:
            cells.append("")
            continue
        cells.append(f"{entity.label} {_one_line(entity.text)}" if word.start == entity.start else "│")
        if word.end == entity.end:
            entity = next(entities, None)
    return cells


@cython.cfunc
def _table(out: Buffer, title: str, columns: list[Column], colour: cython.bint) -> cython.int:
    _styled(out, _one_line(title), BOLD if colour else b"")
    out.raw(b"\n")
    column: Column = columns[0]
    row: size
    for row in range(len(column.cells)):
        owed: size = GUTTER  # blanks are written only when something follows them
        for column in columns:
            cell: str = column.cells[row]
            if cell:
                out.spaces(max(owed, GUTTER))
                _styled(out, cell, (column.style if row else DIM) if colour else b"")
                owed = min(owed - GUTTER, 0)
            owed += column.width - _width(cell) + GUTTER
        out.raw(b"\n")
    return out.raw(b"\n")


@cython.cfunc
def _styled(out: Buffer, text: str, style: bytes) -> cython.int:
    if not style:
        return out.text(text, printable)
    out.raw(style)
    out.text(text, printable)
    return out.raw(RESET)


@cython.cfunc
def _one_line(text: str) -> str:
    return text.replace("\n", " ").replace("\t", " ")


@cython.cfunc
def _width(text: str) -> size:
    width: size = 0
    i: size
    for i in range(len(text)):
        code: size = ord(text[i])
        if 0x20 <= code < 0x7F:
            width += 1
        elif 0x4E00 <= code <= 0x9FFF:
            width += 2
        else:
            return _measured(text)
    return width


@lru_cache(maxsize=4096)
def _measured(text: str) -> int:
    from rich.cells import cell_len

    return cell_len(printable(text))
