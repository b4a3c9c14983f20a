"""English sentences that end with no stop: after `Inc.` or an emoji, and in the trimmings of messages."""

import cython
from cython.cimports.wenmai.core.native import size, u32
from cython.cimports.wenmai.text.characters import Class, class_of
from cython.cimports.wenmai.text.english import Trait, token_traits
from cython.cimports.wenmai.text.peek import (
    first_class,
    first_code,
    gap_before,
    kind_at,
    last_code,
    length_at,
)
from cython.cimports.wenmai.text.tokens import Gap, Kind, Tokens


def ends_without_stop(tokens: Tokens, start: size, end: size) -> cython.bint:
    """Whether the sentence that began at token `start` ends at the space before token `end`."""
    last: size = end - 1
    after: u32 = first_class(tokens, end)
    if kind_at(tokens, last) == kind_at(tokens, end) == Kind.URL:
        return True
    if after == Class.LOWER:
        return False
    if is_rule(tokens, last) or is_rule(tokens, end):
        return True
    if is_stamp(tokens, end):  # after the sender's name or address
        return kind_at(tokens, last) == Kind.EMAIL or (
            first_class(tokens, last) == Class.UPPER and last > start
        )
    if after != Class.UPPER or last == start:
        return False
    if is_stamp(tokens, end - 3):
        return not (length_at(tokens, end) == 3 and last_code(tokens, end) == ord("T"))  # a time zone
    if kind_at(tokens, last) == Kind.EMOJI:
        return token_traits(tokens, end) & Trait.OPENER != 0
    if last_code(tokens, last) == ord("."):  # an abbreviation's period does double duty
        return token_traits(tokens, end) & Trait.OPENER != 0 and not token_traits(tokens, last) & Trait.TITLE
    if last_code(tokens, last) == ord(",") and last - start <= 4:
        if token_traits(tokens, last - 1) & Trait.FAREWELL:
            return start > 0 and is_signature(tokens, end)
        if token_traits(tokens, start) & Trait.GREETING:
            return (
                first_class(tokens, last - 1) == Class.UPPER
                and last - 1 > start
                and token_traits(tokens, end) & Trait.OPENER != 0
            )
    return opens_plainly(tokens, start, end)


def opens_plainly(tokens: Tokens, start: size, i: size) -> cython.bint:
    """Whether token `i` has a capital that only a new sentence explains, as in `see you soon Please call`."""
    if first_class(tokens, i + 1) != Class.LOWER or not token_traits(tokens, i) & Trait.SURE_OPENER:
        return False
    if class_of(tokens.cells[tokens.spans[i].start + 1]) != Class.LOWER:  # IT
        return False
    if kind_at(tokens, i - 1) == Kind.PUNCT:
        return last_code(tokens, i - 1) == ord(")") and i > start + 3 and length_at(tokens, i - 2) > 1
    return kind_at(tokens, i - 1) != Kind.SIGN and not token_traits(tokens, i - 1) & Trait.LINK


def is_rule(tokens: Tokens, i: size) -> cython.bint:
    """Whether a token is a line drawn with signs. Underscores are blanks to fill in, and do not count."""
    return (
        length_at(tokens, i) >= 5
        and first_code(tokens, i) in (ord("-"), ord("="), ord("*"))
        and Gap.TOUCHING not in (gap_before(tokens, i), gap_before(tokens, i + 1))
    )


def is_stamp(tokens: Tokens, i: size) -> cython.bint:
    """Whether a message's time stamp, such as `05/25/2001 11:45 AM`, begins at token `i`."""
    return (
        kind_at(tokens, i) == Kind.DATE
        and kind_at(tokens, i + 1) == Kind.TIME
        and length_at(tokens, i + 2) == 2
        and last_code(tokens, i + 2) == ord("M")
    )


def is_signature(tokens: Tokens, start: size) -> cython.bint:
    """Whether a short name is all that is left of the line."""
    i: size
    for i in range(start, start + 3):
        if first_class(tokens, i) != Class.UPPER:
            break
        if gap_before(tokens, i + 1) >= Gap.LINE:
            return True
    return False
