"""The scanner cuts any mix of scripts into *atoms*, the pieces that no later step splits.

Each Han character is an atom, for a segmenter to join into words. All else is a finished token, found by
the rules for its first character: see `english`, `numbers`, `addresses` and `signs`.
"""

from collections.abc import Sequence

import cython
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import size, u8, u16, u32
from cython.cimports.wenmai.text.addresses import address_end
from cython.cimports.wenmai.text.characters import Class, Text, class_of, read_text
from cython.cimports.wenmai.text.english import alphanumeric_end, fused_length, word_end
from cython.cimports.wenmai.text.graphemes import grapheme_end
from cython.cimports.wenmai.text.numbers import number_end
from cython.cimports.wenmai.text.peek import class_at, code_at, is_blank, is_one_of, letters_end
from cython.cimports.wenmai.text.signs import is_emoji, sign_end
from cython.cimports.wenmai.text.tokens import Gap, Kind, Span

from wenmai.core.errors import require


def atoms(
    text: str, by_letter: bool = False, fixed: list[tuple[int, int, int]] | None = None
) -> list[tuple[int, int, int, int]]:
    """The start, end, kind and gap of each atom. `fixed` has the start, end and kind of given ones."""
    arena: Arena = Arena()
    source: Text = read_text(text, arena)
    given: cython.pointer[Span] = spans_of(fixed or [], source.length, arena)
    out = cython.cast(cython.pointer[Span], arena.take(source.length, cython.sizeof(Span)))
    count = scan(source, given, len(fixed or ()), by_letter, out)
    return [(out[i].start, out[i].end, out[i].kind, out[i].gap) for i in range(count)]


def spans_of(triples: Sequence[tuple[int, int, int]], length: size, arena: Arena) -> cython.pointer[Span]:
    """Spans from their starts, ends and kinds, checked against the length of their text."""
    spans = cython.cast(cython.pointer[Span], arena.take(len(triples), cython.sizeof(Span)))
    for i, (start, end, kind) in enumerate(triples):
        require(
            (spans[i - 1].end if i else 0) <= start < end <= length, "spans must be in order, inside the text"
        )
        spans[i] = Span(start=start, end=end, kind=kind, gap=Gap.TOUCHING)
    return spans


def scan(
    text: Text,
    fixed: cython.pointer[cython.const[Span]],
    fixed_count: size,
    by_letter: cython.bint,
    out: cython.pointer[Span],
) -> size:
    """Write the atoms of a text to `out`, which has room for one a character, and return their number.

    `fixed` spans, sorted and disjoint, become atoms as they are. With `by_letter`, every letter is an atom.
    """
    count: size = 0
    gap: u8 = Gap.PARAGRAPH
    taken: size = 0
    free: Text = Text(cells=text.cells, length=fixed[0].start if fixed_count else text.length)
    letterless: Text = Text(cells=text.cells, length=0)
    kind = cython.declare(u16)
    i: size = 0
    while i < text.length:
        group: u32 = class_of(text.cells[i])
        end: size = i + 1
        kind = Kind.WORD
        if i == free.length:
            end, kind = fixed[taken].end, fixed[taken].kind
            taken += 1
            free.length = fixed[taken].start if taken < fixed_count else text.length
        elif group == Class.HAN and class_of(text.cells[end]) != Class.MARK:
            pass
        elif _is_lone_pause(text, i):
            kind = Kind.PUNCT
        elif group >= Class.INVISIBLE:
            gap = widened(gap, text, i)
            i = end
            continue
        elif not by_letter:
            end = _whole(free, i, _token_end(free, i, cython.address(kind)))
        elif Class.HAN <= group <= Class.LETTER:
            end = grapheme_end(free, i)
        else:
            if letterless.length <= i:
                letterless.length = _next_letter(free, i)
            end = _whole(free, i, _token_end(letterless, i, cython.address(kind)))
        out[count] = Span(start=i, end=end, kind=kind, gap=gap)
        count += 1
        gap = Gap.TOUCHING
        i = end
    return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _token_end(text: Text, start: size, kind: cython.pointer[u16]) -> size:
    """The end of the token that begins at `start`. `kind` is a word's unless this changes it."""
    group: u32 = class_of(text.cells[start])
    end: size = start + 1
    if group in (Class.LOWER, Class.UPPER, Class.DIGIT):
        if group == Class.DIGIT and is_emoji(text, start):
            kind[0] = Kind.EMOJI
            return end
        end = letters_end(text, start)
        if is_blank(text, end):  # most English words
            return end - fused_length(text, start, end)
        end = alphanumeric_end(text, end)
        if not is_blank(text, end) and not is_blank(text, end + 1) and is_one_of(text, end, b".:@_-+%"):
            address: size = address_end(text, start, kind)
            if address:
                return address
        return number_end(text, start, kind) if group == Class.DIGIT else word_end(text, start, end)
    if group == Class.LETTER:
        while class_at(text, end) in (Class.LETTER, Class.MARK, Class.INVISIBLE):
            end += 1
    elif group == Class.NUMERAL:
        kind[0] = Kind.NUMBER
    elif group in (Class.OTHER, Class.MARK):
        kind[0] = Kind.EMOJI if is_emoji(text, start) else Kind.UNKNOWN
    elif group != Class.HAN:
        return sign_end(text, start, kind)
    return end


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_lone_pause(text: Text, i: size) -> cython.bint:
    """A short cut for the commonest Chinese punctuation, where no rule could make it part of more."""
    code: u32 = code_at(text, i)
    after: u32 = class_of(text.cells[i + 1])
    return code in (ord("，"), ord("。"), ord("、"), ord("！")) and (
        after == Class.HAN or after >= Class.SPACE
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _whole(text: Text, start: size, end: size) -> size:
    """Move a token's end back off any invisible characters, and on to the end of its last grapheme."""
    while class_of(text.cells[end - 1]) == Class.INVISIBLE:
        end -= 1
    if code_at(text, end - 1) < 0x300 and class_at(text, end) != Class.MARK:
        return end
    while start < end:
        start = grapheme_end(text, start)
    return start


def widened(gap: u8, text: Text, i: size) -> u8:
    """A gap with one more blank or invisible character."""
    group: u32 = class_of(text.cells[i])
    if group == Class.SPACE:
        return max(gap, Gap.BLANK)
    if group == Class.INVISIBLE or (code_at(text, i) == ord("\r") and code_at(text, i + 1) == ord("\n")):
        return gap
    return Gap.LINE if gap < Gap.LINE and code_at(text, i) != 0x2029 else Gap.PARAGRAPH


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _next_letter(text: Text, i: size) -> size:
    while i < text.length and not Class.HAN <= class_of(text.cells[i]) <= Class.LETTER:
        i += 1
    return i
