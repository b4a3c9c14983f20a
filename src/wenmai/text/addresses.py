"""URLs, e-mail addresses, file names, mentions and hashtags.

Each `*_end` function returns where its token ends, or 0 if none begins at `start`. A search that can
fail looks a bounded way ahead, which keeps the scan linear.
"""

import cython
from cython.cimports.wenmai.core.native import size, u16, u32
from cython.cimports.wenmai.text.characters import Class, Text
from cython.cimports.wenmai.text.peek import (
    class_at,
    code_at,
    digits_end,
    is_alphanumeric,
    is_ascii_alphanumeric,
    is_blank,
    is_cased,
    is_digit,
    is_one_of,
    letters_end,
)
from cython.cimports.wenmai.text.tokens import Kind
from cython.cimports.wenmai.text.wordlist import WordList

LONGEST_NAME = cython.declare(size, 64)
LONGEST_HOST = cython.declare(size, 253)

DOMAIN = cython.declare(u32, 1)
EXTENSION = cython.declare(u32, 2)
WEB = cython.declare(u32, 4)
MAIL = cython.declare(u32, 8)
# Endings that are also common words (in, it, me, so) are left out: a missing space is likelier.
PARTS = cython.declare(WordList, WordList({
    DOMAIN: "com org net edu gov mil int info biz io ai app dev xyz tv cc co cn hk tw mo jp kr sg uk de fr "
    "ru ca au nz eu nl ch es br ly gl fm",
    EXTENSION: "txt md rst pdf doc docx xls xlsx ppt pptx csv tsv rtf wpd json jsonl xml yaml yml toml ini "
    "cfg conf log htm html css js jsx ts tsx vue py pyc ipynb java jar cpp hpp rs rb php asp aspx jsp sh bat "
    "sql exe dll apk dmg iso bin dat zip rar gz xz bz2 tar tgz 7z jpg jpeg png gif bmp svg webp tif tiff psd "
    "mp3 mp4 wav avi mov mkv mpg",
    WEB: "www",
    MAIL: "mailto",
}))  # fmt: skip


def address_end(text: Text, start: size, kind: cython.pointer[u16]) -> size:
    """A URL, an e-mail address or a file name, which begins with a letter or digit."""
    end: size = name_end(text, start, LONGEST_NAME, b"")
    first: u32 = PARTS.get(text.cells, start, end)
    if code_at(text, end) == ord(":"):
        if first == MAIL and is_ascii_alphanumeric(text, end + 1):
            kind[0] = Kind.URL
            return name_end(text, end + 1, LONGEST_HOST, b"._-+@")
        if code_at(text, end + 1) == code_at(text, end + 2) == ord("/") and is_cased(text, start):
            kind[0] = Kind.URL
            return path_end(text, name_end(text, end + 3, LONGEST_HOST, b"._-:@"))
        return 0

    end = name_end(text, start, LONGEST_NAME, b"._-+%")
    if code_at(text, end + 3) == ord("@") and code_at(text, end) == code_at(text, end + 2) == ord("."):
        end += 3  # archives hide part of a name, as in jo...@example.org
    if code_at(text, end) == ord("@") and is_ascii_alphanumeric(text, end + 1):
        host: size = name_end(text, end + 1, LONGEST_HOST, b"._-")
        dotted: cython.bint = host > name_end(text, end + 1, LONGEST_HOST, b"_-")
        if is_cased(text, host - 1):
            kind[0] = Kind.EMAIL if dotted else Kind.WORD
            return host

    # A host or a file's name reaches to its last known ending.
    end = name_end(text, start, LONGEST_NAME, b"._-")
    if first == WEB and code_at(text, start + 3) == ord(".") and end > start + 4:
        kind[0] = Kind.URL
        return path_end(text, end)
    dot: size
    for dot in range(end - 2, start, -1):
        if code_at(text, dot) == ord(".") and is_ascii_alphanumeric(text, dot - 1):
            stop: size = name_end(text, dot + 1, LONGEST_NAME, b"")
            ending: u32 = ending_at(text, dot, stop)
            # ASP.NET is a name, not a site.
            if ending == DOMAIN and (
                class_at(text, dot + 1) == Class.LOWER or code_at(text, dot + 1) != ord("N")
            ):
                kind[0] = Kind.URL
                return path_end(text, stop)
            if ending:
                kind[0] = Kind.WORD
                return stop
    return 0


def extension_end(text: Text, start: size) -> size:
    """An ending by itself, such as `.NET` or `.pdf`."""
    if Class.LOWER <= class_at(text, start - 1) <= Class.DIGIT:
        return 0
    end: size = name_end(text, start + 1, LONGEST_NAME, b"")
    return end if end > start + 2 and ending_at(text, start, end) else 0


def handle_end(text: Text, start: size, kind: cython.pointer[u16]) -> size:
    """`@name` or `#topic`. Nothing marks where a Chinese one ends, so those are left to be cut as words."""
    if is_alphanumeric(text, start - 1) or not (
        is_cased(text, start + 1) or code_at(text, start + 1) == ord("_")
    ):
        return 0
    end: size = start + 1
    while is_alphanumeric(text, end) or code_at(text, end) == ord("_") or class_at(text, end) == Class.MARK:
        end += 1
    if code_at(text, start) == ord("@"):
        kind[0] = Kind.MENTION
        return end
    if code_at(text, end) == ord("#") or Class.HAN in (class_at(text, start - 1), class_at(text, end)):
        return 0
    kind[0] = Kind.HASHTAG
    return end


def name_end(text: Text, start: size, longest: size, signs: cython.p_const_char) -> size:
    """The end of a run of ASCII letters and digits, with `signs` between them but no ellipsis or dash."""
    end: size = start
    i: size
    for i in range(start, start + longest):
        if is_ascii_alphanumeric(text, i):
            end = i + 1
        elif not is_one_of(text, i, signs) or (
            is_one_of(text, i, b".-") and text.cells[i - 1] == text.cells[i]
        ):
            break
    return end


def ending_at(text: Text, dot: size, end: size) -> u32:
    """`DOMAIN`, `EXTENSION` or 0. A capitalised word after a dot begins a sentence instead."""
    if class_at(text, dot + 1) == Class.UPPER and class_at(text, dot + 2) == Class.LOWER:
        return 0
    return PARTS.get(text.cells, dot + 1, end) & (DOMAIN | EXTENSION)


def path_end(text: Text, start: size) -> size:
    """The end of the port, path and query after a host, short of the sentence's own punctuation."""
    if code_at(text, start) == ord(":") and is_digit(text, start + 1):
        start = digits_end(text, start + 1)
    if not is_one_of(text, start, b"/?#["):
        return start
    end: size = start
    i: size = start
    while is_in_url(text, i) and not is_one_of(text, i, b")]}"):
        if is_one_of(text, i, b"([{"):
            i = bracket_end(text, i)
            if not i:
                break
        elif is_one_of(text, i, b",;") and code_at(text, letters_end(text, i + 1)) == ord(":"):
            break  # the next URL of a list
        else:
            i += 1
        if not is_one_of(text, i - 1, b".,;:!?'*"):
            end = i
    return end


def bracket_end(text: Text, start: size) -> size:
    depth: size = 0
    i: size
    for i in range(start, start + LONGEST_HOST):
        if not is_in_url(text, i):
            break
        depth += is_one_of(text, i, b"([{") - is_one_of(text, i, b")]}")
        if not depth:
            return i + 1
    return 0


def is_in_url(text: Text, i: size) -> cython.bint:
    if code_at(text, i) < 128:
        return not is_blank(text, i) and not is_one_of(text, i, b'<>"`')
    return is_cased(text, i)
