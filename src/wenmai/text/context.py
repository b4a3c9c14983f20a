"""Which language's conventions hold at a place in a text: `8.5%` is one token in Chinese, two in English."""

import cython
from cython.cimports.wenmai.core.native import size, u32
from cython.cimports.wenmai.text.characters import Class, Text
from cython.cimports.wenmai.text.peek import class_at, code_at

REACH = cython.declare(size, 64)


def in_chinese(text: Text, start: size, end: size) -> cython.bint:
    """Whether the nearest writing on the line, before `start` or from `end` on, is Chinese."""
    return leads_to_chinese(text, start - 1, -1) or leads_to_chinese(text, end, 1)


def leads_to_chinese(text: Text, start: size, step: size) -> cython.bint:
    distance: size
    for distance in range(REACH):
        i: size = start + distance * step
        group: u32 = class_at(text, i)
        code: u32 = code_at(text, i)
        if group == Class.HAN or (
            group == Class.PUNCTUATION and (0x3001 <= code <= 0x301F or code >= 0xFF01)
        ):
            return True
        if Class.LOWER <= group <= Class.LETTER or group == Class.NEWLINE or not 0 <= i < text.length:
            break
    return False
