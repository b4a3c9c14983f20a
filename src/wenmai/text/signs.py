"""Tokens that begin with neither a letter nor a digit: punctuation, symbols, emoji and emoticons."""

import cython
from cython.cimports.wenmai.core.native import size, u16, u32
from cython.cimports.wenmai.text.addresses import extension_end, handle_end
from cython.cimports.wenmai.text.characters import Class, Text
from cython.cimports.wenmai.text.english import clitic_end
from cython.cimports.wenmai.text.numbers import number_end, phone_end
from cython.cimports.wenmai.text.peek import class_at, code_at, is_blank, is_digit, is_one_of
from cython.cimports.wenmai.text.tokens import Kind
from cython.cimports.wenmai.text.wordlist import WordList

LONGEST_FIGURE = cython.declare(size, 5)
FIGURES = cython.declare(WordList, WordList({
    Kind.EMOJI: ":) :( :)) :(( :))) :D :P :O :/ :| :* :-) :-( :-D :-P :-O :-/ :-| :'( :') ;) ;D ;P ;-) ;-D "
    ";-P =) =( =D =P >:( <3 </3 ^_^ ^.^ ^-^ ^^ -_- -.- >_< >.< =_= @_@ *_* ;_;",
    Kind.SIGN: "-> --> => ==> <- <-- <-> <=> <= >= != +/-",
}))  # fmt: skip


def sign_end(text: Text, start: size, kind: cython.pointer[u16]) -> size:
    code: u32 = code_at(text, start)
    end: size
    if code < 0x100 and not is_blank(text, start + 1):
        if end := figure_end(text, start, kind):
            return end
        if (end := clitic_end(text, start)) or (code == ord(".") and (end := extension_end(text, start))):
            kind[0] = Kind.NUMBER if is_digit(text, start + 1) else Kind.WORD
            return end
        if code in (ord("@"), ord("#")) and (end := handle_end(text, start, kind)):
            return end
        if code == ord("+") and (end := phone_end(text, start)):
            kind[0] = Kind.PHONE
            return end
        if (
            code == ord(".")
            and is_digit(text, start + 1)
            and (is_blank(text, start - 1) or is_one_of(text, start - 1, b"$="))
        ):
            return number_end(text, start, kind)
    if is_emoji(text, start):
        kind[0] = Kind.EMOJI
        return start + 1
    # Unicode counts these few as punctuation, but they stand for words.
    symbol: cython.bint = code in (ord("%"), ord("‰"), ord("#"), ord("&"), ord("@"), ord("§"))
    kind[0] = Kind.PUNCT if class_at(text, start) == Class.PUNCTUATION and not symbol else Kind.SIGN
    return run_end(text, start)


def figure_end(text: Text, start: size, kind: cython.pointer[u16]) -> size:
    """The end of the longest emoticon, arrow or operator that begins here, or 0."""
    if not is_one_of(text, start, b":;=<>^-@*!+"):
        return 0
    end: size = start + 1
    while end < start + LONGEST_FIGURE and ord(" ") < code_at(text, end) < 128:
        end += 1
    while end > start + 1:
        found: u32 = FIGURES.get(text.cells, start, end)
        # In 如下:(一), C:/bin and x<3.5 the signs belong to the text around them.
        free: cython.bint = not (
            Class.HAN <= class_at(text, end) <= Class.NUMERAL
            or (is_digit(text, end - 1) and (is_digit(text, end + 1) or not is_blank(text, start - 1)))
        )
        if found and code_at(text, end) != code_at(text, end - 1) and (free or found == Kind.SIGN):
            kind[0] = found
            return end
        end -= 1
    return 0


def run_end(text: Text, start: size) -> size:
    """The end of a run such as `……`, `--` or `?!`. Brackets and quotes nest, so each is a token."""
    code: u32 = code_at(text, start)
    end: size = start + 1
    if is_stop(code):
        while is_stop(code_at(text, end)):
            end += 1
    elif code_at(text, end) != code:
        return end
    elif code in (ord("'"), ord("`")):
        end += 1
    elif not is_one_of(text, start, b'()[]{}"') and not (
        ord("〈") <= code <= ord("〛") or code in (ord("（"), ord("）"), ord("“"), ord("”"), ord("‘"))
    ):
        while code_at(text, end) == code and not is_emoji(text, end):
            end += 1
    return end


def is_stop(code: u32) -> cython.bint:
    """Whether a mark can end a sentence."""
    return code in (ord("."), ord("!"), ord("?"), ord("…"), ord("。"), ord("！"), ord("？"))


def is_emoji(text: Text, start: size) -> cython.bint:
    """Pictures are emoji, but for those that are ordinary signs (©, ™, ↔, ▶) unless a selector follows."""
    code: u32 = code_at(text, start)
    after: u32 = code_at(text, start + 1)
    if class_at(text, start) == Class.PICTURE:
        textual: cython.bint = code < 0x2300 or 0x25A0 <= code <= 0x25FC
        return after == 0xFE0F or not (textual or after == 0xFE0E)
    if is_one_of(text, start, b"0123456789#*"):
        return code_at(text, start + 1 + (after == 0xFE0F)) == 0x20E3  # a keycap
    return class_at(text, start) == Class.FLAG or 0x1F3FB <= code <= 0x1F3FF
