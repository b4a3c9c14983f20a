"""Whether a line end only wraps a sentence, or ends a title, an item of a list or a line of Chinese.

An editor wraps when the next word does not fit, so wrapped lines are *full*: about as long as the longest.
"""

import cython
from cython.cimports.wenmai.core.native import size
from cython.cimports.wenmai.text.characters import Class, code_of
from cython.cimports.wenmai.text.context import in_chinese
from cython.cimports.wenmai.text.english import Trait, token_traits
from cython.cimports.wenmai.text.lines import Layout
from cython.cimports.wenmai.text.peek import (
    first_class,
    first_code,
    gap_before,
    kind_at,
    last_code,
    length_at,
    text_of,
)
from cython.cimports.wenmai.text.signs import is_stop
from cython.cimports.wenmai.text.tokens import Gap, Kind, Tokens

NARROWEST = cython.declare(size, 30)
WIDEST = cython.declare(size, 160)


def layout_of(tokens: Tokens, i: size) -> Layout:
    """Measure the paragraph that token `i` is in."""
    while gap_before(tokens, i) != Gap.PARAGRAPH:
        i -= 1
    end: size = i
    width: size = 0
    punctuated: cython.bint = False
    while end == i or gap_before(tokens, end) != Gap.PARAGRAPH:
        punctuated |= is_stop(last_code(tokens, end))
        end += 1
        if gap_before(tokens, end) >= Gap.LINE:
            width = max(width, line_length(tokens, end))
    short: size = 0
    full: size = 0
    j: size
    for j in range(i + 1, end):
        if gap_before(tokens, j) == Gap.LINE:
            full += is_full(tokens, j, width)
            short += not is_full(tokens, j, width) and not is_stop(last_code(tokens, j - 1))
    return Layout(end=end, width=width, prose=punctuated and short <= 2 + full // 2)


def is_wrapped(tokens: Tokens, i: size, layout: Layout) -> cython.bint:
    """Whether the line end before token `i` counts as no more than a space."""
    if is_bullet(tokens, i) or in_chinese(text_of(tokens), tokens.spans[i - 1].end, tokens.spans[i].start):
        return False
    if token_traits(tokens, i - 1) & Trait.LINK and first_class(tokens, i - 1) == Class.LOWER:
        return True
    if first_class(tokens, i) == Class.LOWER:
        return layout.prose or last_code(tokens, i - 1) == ord(",")
    if token_traits(tokens, i - 1) & Trait.TITLE:
        return True
    opens: cython.bint = token_traits(tokens, i) & Trait.OPENER != 0 and length_at(tokens, i) > 1
    return (
        layout.prose
        and is_full(tokens, i, layout.width)
        and not (opens and kind_at(tokens, i - 1) == Kind.WORD)
    )


def is_full(tokens: Tokens, i: size, width: size) -> cython.bint:
    """Whether token `i` would have taken the line before it to the margin."""
    needed: size = line_length(tokens, i) + 1 + length_at(tokens, i)
    return NARROWEST <= width <= WIDEST and 5 * needed >= 4 * width


def line_length(tokens: Tokens, end: size) -> size:
    start: size = end - 1
    while gap_before(tokens, start) < Gap.LINE:
        start -= 1
    return tokens.spans[end - 1].end - tokens.spans[start].start


def is_bullet(tokens: Tokens, i: size) -> cython.bint:
    """Whether an item of a list begins at token `i`."""
    if is_label(tokens, i) and first_code(tokens, i + 1) in (ord("."), ord(")")):
        return gap_before(tokens, i + 1) == Gap.TOUCHING and gap_before(tokens, i + 2) < Gap.LINE
    marker: cython.bint = first_code(tokens, i) in (ord("-"), ord("*"), ord("+"), ord("#"), ord("|"))
    return (marker and gap_before(tokens, i + 1) == Gap.BLANK) or first_code(tokens, i) in (
        ord("•"), ord("·"), ord("●"), ord("▪"), ord("◦"), ord("■"),
    )  # fmt: skip


def is_label(tokens: Tokens, i: size) -> cython.bint:
    """Whether a token could number an item or a section: `3`, `2.1`, `b`."""
    if kind_at(tokens, i) == Kind.NUMBER:
        return length_at(tokens, i) <= 2 or code_of(tokens.cells[tokens.spans[i].start + 1]) == ord(".")
    return length_at(tokens, i) == 1 and first_class(tokens, i) == Class.LOWER
