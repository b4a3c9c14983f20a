"""Graphemes: what a reader sees as one character (Unicode Standard Annex 29). No token ends inside one."""

import cython
from cython.cimports.wenmai.core.native import size, u32
from cython.cimports.wenmai.text.characters import Class, Text
from cython.cimports.wenmai.text.peek import class_at, code_at

JOINER = cython.declare(u32, 0x200D)


def grapheme_end(text: Text, start: size) -> size:
    """Where the grapheme that begins at `start` ends."""
    i: size = start
    while True:
        base: size = i
        i += 2 if class_at(text, i) == Class.FLAG and class_at(text, i + 1) == Class.FLAG else 1
        linked: cython.bint = is_virama(code_at(text, base))
        while class_at(text, i) == Class.MARK:
            linked |= is_virama(code_at(text, i))
            i += 1
        after: u32 = class_at(text, i)
        if code_at(text, i - 1) < 0x600 and not linked:
            return i
        if not (
            (after == Class.PICTURE and class_at(text, base) == after and code_at(text, i - 1) == JOINER)
            or (after == Class.LETTER and linked)
            or (after < Class.INVISIBLE and is_prefix(code_at(text, i - 1)))
            or (is_hangul(code_at(text, i)) and is_hangul(code_at(text, i - 1)) and i == base + 1
                and code_at(text, base) < 0xAC00)
        ):  # fmt: skip
            return i


def is_virama(code: u32) -> cython.bint:
    """Whether a mark joins two consonants into a conjunct."""
    return code in (
        0x94D, 0x9CD, 0xACD, 0xB4D, 0xC4D, 0xD4D, 0x1039, 0x17D2, 0x1A60, 0x1B44, 0x1BAB, 0x1CF5, 0x1CF6,
        0xA9C0, 0xAAF6, 0x10A3F, 0x11133, 0x113D0, 0x1193E, 0x11A3A, 0x11A47, 0x11A99, 0x11F42,
    )  # fmt: skip


def is_prefix(code: u32) -> cython.bint:
    """Whether a sign belongs to the character after it, as the Arabic number sign does."""
    return 0x600 <= code <= 0x605 or 0x11A84 <= code <= 0x11A89 or code in (
        0x6DD, 0x70F, 0x890, 0x891, 0x8E2, 0xD4E, 0x110BD, 0x110CD, 0x111C2, 0x111C3, 0x113D1, 0x1193F,
        0x11941, 0x11A3A, 0x11D46, 0x11F02,
    )  # fmt: skip


def is_hangul(code: u32) -> cython.bint:
    """Whether a letter is a leading consonant or, from U+AC00, a whole syllable. Other jamo are marks."""
    return 0x1100 <= code <= 0x115F or 0xA960 <= code <= 0xA97C or 0xAC00 <= code <= 0xD7A3
