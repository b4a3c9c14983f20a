"""Search mode: each word together with the smaller words inside it, for an index to store.

A word is made of *pieces*: each Chinese character, and each run of letters or of digits (iPhone, 15, Pro).
Its sub-words are the pieces, the runs of pieces that a dictionary lists, and short runs of Latin pieces.
"""

from collections.abc import Sequence

import cython
from cython.cimports.cpython.unicode import PyUnicode_Substring
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import i32, size, u32
from cython.cimports.wenmai.core.trie import Trie
from cython.cimports.wenmai.segment.cutter import Cutter
from cython.cimports.wenmai.text.characters import Cell, Class, class_of, write_key
from cython.cimports.wenmai.text.tokens import Kind, Span, Token, Tokens, fill_token

LATIN_RUN = cython.declare(size, 3)  # pieces
LONGEST_RUN = cython.declare(size, 16)


def search_tokens(cutter: Cutter, dictionaries: Sequence[Trie], text: object) -> list[Token]:
    """The tokens and their sub-words, ordered by start and then by end."""
    arena: Arena = Arena()
    tokens: Tokens = cutter.one(text, arena)
    whole: str = cython.cast(str, text)
    pieces = cython.cast(cython.pointer[Span], arena.take(len(whole), cython.sizeof(Span)))
    key = cython.cast(cython.pointer[u32], arena.take(len(whole), cython.sizeof(u32)))
    found: list[Token] = []
    i: size
    first: size
    last: size
    for i in range(tokens.count):
        word: Span = tokens.spans[i]
        count: size = _pieces(tokens.cells, word, pieces) if word.kind == Kind.WORD else 0
        if count == 0 or pieces[0].start > word.start:
            found.append(_token(whole, word, cutter))
        for first in range(count):
            latin: cython.bint = True
            for last in range(first, min(count, first + LONGEST_RUN)):
                part: Span = pieces[first]
                part.end, part.kind = pieces[last].end, part.kind if last == first else Kind.WORD
                latin &= last - first < LATIN_RUN and class_of(tokens.cells[pieces[last].start]) != Class.HAN
                is_whole: cython.bint = part.start == word.start and part.end == word.end
                if not is_whole and (
                    last == first or latin or _listed(dictionaries, tokens.cells, part, key)
                ):
                    found.append(_token(whole, part, cutter))
            if pieces[first].start == word.start:
                found.append(_token(whole, word, cutter))
    return found


@cython.cfunc
def _token(text: str, span: Span, cutter: Cutter) -> Token:
    return fill_token(
        Token.__new__(Token), PyUnicode_Substring(text, span.start, span.end), span, cutter.kinds
    )


@cython.cfunc
@cython.exceptval(check=False)
def _pieces(cells: cython.pointer[Cell], word: Span, pieces: cython.pointer[Span]) -> size:
    """Write a word's pieces and return their number. Signs between them belong to none."""
    count: size = 0
    before: u32 = Class.SPACE
    i: i32
    for i in range(word.start, word.end):
        here: u32 = class_of(cells[i])
        if here == Class.MARK and count and pieces[count - 1].end == i:
            pieces[count - 1].end = i + 1
        elif Class.HAN <= here <= Class.DIGIT:
            letters: cython.bint = min(here, before) >= Class.LOWER and max(here, before) <= Class.LETTER
            # A capital starts a piece, as in MacBook, but one letter alone is no piece: iPhone is whole.
            hump: cython.bint = (
                before == Class.LOWER and here == Class.UPPER and i - pieces[count - 1].start > 1
            )
            if not ((letters and not hump) or here == before == Class.DIGIT):
                pieces[count] = Span(
                    start=i, end=i, kind=Kind.NUMBER if here == Class.DIGIT else Kind.WORD, gap=0
                )
                count += 1
            pieces[count - 1].end = i + 1
        if here != Class.MARK and here != Class.INVISIBLE:
            before = here
    return count


@cython.cfunc
def _listed(
    dictionaries: Sequence[Trie], cells: cython.pointer[Cell], part: Span, key: cython.pointer[u32]
) -> cython.bint:
    length: size = write_key(cells + part.start, part.end - part.start, key)
    found: i32 = 0
    dictionary: Trie
    for dictionary in dictionaries:
        found |= dictionary.find(key, length)
    return found != 0
