"""Where sentences end, in one pass over finished tokens.

A sentence ends at a paragraph's end, at a line end that is not mere wrapping, or at a *stop* (`.` `?` `。`)
together with the closing quotes, brackets, footnote marks and emoji that trail it.
"""

import cython
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import i32, size, u32
from cython.cimports.wenmai.text.characters import Class, Text, read_text
from cython.cimports.wenmai.text.cues import ends_without_stop
from cython.cimports.wenmai.text.english import Trait, token_traits
from cython.cimports.wenmai.text.lines import Layout, is_label, is_wrapped, layout_of
from cython.cimports.wenmai.text.peek import (
    first_class,
    first_code,
    gap_before,
    kind_at,
    last_code,
    length_at,
)
from cython.cimports.wenmai.text.scanner import scan
from cython.cimports.wenmai.text.signs import is_stop
from cython.cimports.wenmai.text.tokens import Gap, Kind, Span, Tokens

LONGEST_ASIDE = cython.declare(size, 24)  # tokens in brackets that cannot end the sentence around them


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence, found from the scanner's atoms alone."""
    arena: Arena = Arena()
    source: Text = read_text(text, arena)
    spans = cython.cast(cython.pointer[Span], arena.take(source.length, cython.sizeof(Span)))
    count: size = scan(source, cython.NULL, 0, False, spans)
    ends = cython.cast(cython.pointer[i32], arena.take(count, cython.sizeof(i32)))
    count = split_sentences(Tokens(cells=source.cells, spans=spans, count=count), ends)
    return [(spans[ends[i - 1] if i else 0].start, spans[ends[i] - 1].end) for i in range(count)]


def split_sentences(tokens: Tokens, ends: cython.pointer[i32]) -> size:
    """Write the index of the token after each sentence, and return the number of sentences."""
    count: size = 0
    start: size = 0
    aside: size = 0  # the token that closes the brackets we are in
    quoting = cython.declare(cython.bint, False)  # whether the next straight quote closes a quotation
    layout: Layout = Layout(end=0, width=0, prose=False)
    end: size = 0
    while end < tokens.count:
        i: size = end
        end += 1
        if tokens.spans[i].kind == Kind.WORD and gap_before(tokens, end) == Gap.TOUCHING:
            continue
        ended: cython.bint = False
        code: u32 = first_code(tokens, i)
        if code == ord('"'):
            quoting = not quoting
        elif code in (ord("("), ord("（"), ord("《"), ord("〈")):
            if i >= aside and (i > start or code in (ord("《"), ord("〈"))):
                aside = _find(tokens, i, code + 1)
        elif kind_at(tokens, i) == Kind.PUNCT and is_stop(code):
            end = _trail_end(tokens, end, cython.address(quoting))
            free: cython.bint = i >= aside or (end > aside and first_class(tokens, end) == Class.UPPER)
            ended = free and _stop_ends(tokens, start, i, end)
        elif i >= aside and gap_before(tokens, end) != Gap.TOUCHING:
            ended = ends_without_stop(tokens, start, end)

        if gap_before(tokens, end) == Gap.PARAGRAPH:
            ended, quoting = True, False
        elif gap_before(tokens, end) == Gap.LINE and not ended:
            if layout.end <= end:
                layout = layout_of(tokens, end)
            ended = not is_wrapped(tokens, end, layout)
        if ended:
            ends[count] = start = end
            count += 1
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _stop_ends(tokens: Tokens, start: size, stop: size, end: size) -> cython.bint:
    """Whether the sentence from `start` ends with the stop at `stop`, whose trail reaches to `end`."""
    mark: u32 = last_code(tokens, stop)
    after: u32 = first_class(tokens, end)
    closed: cython.bint = _is_closer(first_code(tokens, end - 1)) or first_code(tokens, end - 1) in (
        ord('"'),
        ord("'"),
    )
    dots: cython.bint = first_code(tokens, stop) == mark == ord(".")
    ellipsis: cython.bint = mark == ord("…") or (
        dots and (length_at(tokens, stop) > 1 or first_code(tokens, stop + 1) == mark)
    )
    if (
        stop == start
        or _is_pause(first_code(tokens, end))
        or (dots and _numbers_item(tokens, start, stop - 1))
    ):
        return False
    if mark >= ord("。") or Class.HAN in (first_class(tokens, stop - 1), after):
        if closed:
            return mark == ord("。") or not _is_particle(tokens, end)
        return not ellipsis
    opener: cython.bint = token_traits(tokens, end) & Trait.OPENER != 0
    if gap_before(tokens, end) == Gap.TOUCHING:  # a missing space
        return after == Class.UPPER and opener and length_at(tokens, end) > 1 and not ellipsis
    if ellipsis:
        return after == Class.UPPER
    if after != Class.LOWER:
        return not (closed and first_code(tokens, end) in (ord("–"), ord("—")))
    # Careful writers put a small letter only after a quotation, a name (Yahoo!) or an abbreviation.
    if closed:
        return False
    if opener or first_class(tokens, start) == Class.LOWER:
        return True
    if dots:
        return length_at(tokens, stop - 1) > 4 or token_traits(tokens, stop - 1) != 0
    return first_class(tokens, stop - 1) != Class.UPPER or length_at(tokens, stop) > 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _numbers_item(tokens: Tokens, start: size, i: size) -> cython.bint:
    """Whether token `i` is the label in `1. Mix`, `Steps: 1. Mix` or `Figure 1. A map`."""
    if i == start and length_at(tokens, i) == 1 and first_class(tokens, i) != Class.HAN:
        return True
    if not is_label(tokens, i):
        return False
    if i == start + 1:
        return kind_at(tokens, start) == Kind.PUNCT or token_traits(tokens, start) & Trait.CAPTION != 0
    return i == start or first_code(tokens, i - 1) in (ord(":"), ord(";"), ord("："), ord("；"))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _trail_end(tokens: Tokens, i: size, quoting: cython.pointer[cython.bint]) -> size:
    """Pass over what trails a stop."""
    while gap_before(tokens, i) < Gap.LINE:
        code: u32 = first_code(tokens, i)
        touches: cython.bint = gap_before(tokens, i) == Gap.TOUCHING
        if code == ord('"'):  # closes if any two of the three clues say so
            if touches + quoting[0] + (gap_before(tokens, i + 1) != Gap.TOUCHING) < 2:
                break
            quoting[0] = False
        elif code == ord("[") and kind_at(tokens, i + 1) == Kind.NUMBER and _find(tokens, i, ord("]")):
            i = _find(tokens, i, ord("]"))
        elif not (
            kind_at(tokens, i) == Kind.EMOJI
            or _is_closer(code)
            or (kind_at(tokens, i) == Kind.PUNCT and is_stop(code))
            or (touches and code in (ord("'"), ord("*"), ord("_"), ord(">"), ord("»"), ord("~")))
        ):
            break
        i += 1
    return i


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find(tokens: Tokens, opener: size, closer: u32) -> size:
    """The token that closes a bracket soon after on its line, or 0."""
    i: size
    for i in range(opener + 1, opener + LONGEST_ASIDE):
        if gap_before(tokens, i) >= Gap.LINE:
            break
        if first_code(tokens, i) == closer:
            return i
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_particle(tokens: Tokens, i: size) -> cython.bint:
    """Whether a Chinese word cannot begin a sentence, as after the quotation in 喊“加油！”的人."""
    return length_at(tokens, i) == 1 and first_code(tokens, i) in (ord("的"), ord("地"), ord("等"), ord("之"))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_closer(code: u32) -> cython.bint:
    return code in (
        ord(")"),
        ord("]"),
        ord("}"),
        ord("）"),
        ord("”"),
        ord("》"),
        ord("〉"),
        ord("】"),
        ord("〕"),
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_pause(code: u32) -> cython.bint:
    return code in (ord(","), ord(";"), ord(":"), ord("，"), ord("、"), ord("；"), ord("："))
