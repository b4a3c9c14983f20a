"""Dictionary files: a word a line, then perhaps its frequency and its tag.

Tabs always separate fields. Spaces, commas and semicolons also occur inside words, so they separate only
where what follows is plainly a frequency or a tag. A line that reads well both ways is settled by the rest of
the file, or refused: a word is never cut on a guess.
"""

import re
from collections import Counter
from typing import NamedTuple

from wenmai.core.errors import FileError, InputError, StrPath
from wenmai.core.files import path_of
from wenmai.formats.lines import read_lines
from wenmai.formats.table import KNOWN_TAG, Header, cells_of, header_of


class Entry(NamedTuple):
    """A line of a dictionary."""

    word: str
    frequency: int | None = None
    tag: str | None = None


class _Doubt(NamedTuple):
    """A line that is either this entry or a single word."""

    entry: Entry
    line: str


def read_dictionary(path: StrPath, *, encoding: str | None = None) -> list[Entry]:
    """The entries of a dictionary file, in order."""
    lines = list(read_lines(path_of(path), encoding))
    header = _header(lines)
    start = header.line if header else 0
    readings: dict[int, Entry | _Doubt] = {}
    for number, line in enumerate(lines[start:], start + 1):
        try:
            if reading := _under(header, line) if header else _reading(line):
                readings[number] = reading
        except InputError as error:
            raise FileError(str(error), path, number) from None
    return _settled(readings, path)


_TAG_NOT_ENGLISH = re.compile(r"n[rstz]?|nrt|vn?|eng|NNP?S?|NOUN|PROPN|VERB|ADJ|ADV|PER|LOC|ORG")
_MODEL_SUFFIXES = {"pro", "max", "plus", "ultra", "mini", "lite", "air", "se", "ti", "xt", "gt"}
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)*([eE][-+]?\d+)?")
_GROUPED = re.compile(r"\d{1,3}([,.'’ \xa0\u202f])\d{3}(\1\d{3})*")
_MISSING = re.compile(r"#[A-Z/0]+[!?]?|nan|n/?a|null|none|-", re.IGNORECASE)
_LONG_TABLE = 10  # lines
_NO_WORD = "this row has no word: add it, or remove the row"


def _header(lines: list[str]) -> Header | None:
    header = header_of(lines)
    if header and header.separator == " " and len(header.roles) == 2:
        # `word count` and `name tag` are phrases, unless a frequency or a tag stands under them.
        under = "".join(lines[header.line : header.line + 1]).split()[1:]
        return header if under and (under[-1].isdecimal() or KNOWN_TAG.fullmatch(under[-1])) else None
    return header


def _reading(line: str) -> Entry | _Doubt | None:
    """What a line says by itself; None if it is blank or a comment."""
    if line.startswith('"') and line.count('"') == 1 and line[1:2].isalnum():
        raise InputError("a quotation mark is not closed: keep each word on one line")
    if "\t" in line.lstrip():
        cells = cells_of(line.lstrip(), "\t")
        if line[0] == "\t" and cells[0].isdecimal():
            raise InputError(_NO_WORD)
        return _row(cells)
    line = line.strip()
    if not line or line.startswith("# ") or (len(line) > 1 and not line.strip(",;")):
        return None
    for separator in ",;，；":
        if separator in line and (reading := _separated(line, separator)):
            return reading
    if len(line) > 2 and line[0] == line[-1] == '"':
        return _row(cells_of(line, "\t"))
    return _spaced(line)


def _under(header: Header, line: str) -> Entry | _Doubt | None:
    """A line under a header, which says what each column holds."""
    if header.separator == " ":
        reading = _reading(line)
        return reading.entry if isinstance(reading, _Doubt) else reading
    if header.separator not in line:
        return _reading(line)
    cells = cells_of(line, header.separator)
    if any(cells[len(header.roles) :]):
        raise InputError("this row has more cells than the header: put its word in double quotes")
    named = dict(reversed(list(zip(header.roles, cells, strict=False))))
    word, frequency, tag = (named.get(role, "") for role in Entry._fields)
    if not word and any(cells):
        raise InputError(_NO_WORD)
    return Entry(word, _frequency(frequency) if frequency else None, tag or None) if word else None


def _row(cells: list[str]) -> Entry | None:
    """A word, then a frequency, a tag, or both in either order."""
    word, frequency, tag = cells[0], None, None
    for cell in filter(None, cells[1:]):
        numeric = cell.isdecimal() or _NUMBER.fullmatch(cell) or _GROUPED.fullmatch(cell)
        if word and numeric and frequency is None:
            frequency = _frequency(cell)
        elif word and not numeric and tag is None and " " not in cell:
            tag = cell
        else:
            raise InputError(f"expected a word, then at most a whole number and a tag, not {cells!r:.80}")
    return Entry(word, frequency, tag) if word else None


def _frequency(text: str) -> int:
    """A whole number, however a spreadsheet shows it."""
    if len(text) < 19 and text.isdecimal():
        return int(text)
    digits = (
        re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) and text[0] != "0" else text.replace(",", ".")
    )
    if _NUMBER.fullmatch(digits) and digits.count(".") < 2:
        value = float(digits)
        if 0 <= value < 1e18 and value.is_integer():
            return int(value)
    raise InputError(f"{text!r:.40} is not a frequency: write a whole number, 0 or more")


def _separated(line: str, separator: str) -> Entry | _Doubt | None:
    """The reading of a line as a spreadsheet's row; None if the separator is part of the word."""
    word, *rest = cells = cells_of(line, separator)
    if not (word and rest):
        return None
    if line[0] == '"' != word[0]:
        return _row(cells)
    if len(rest) == 2 and _MISSING.fullmatch(rest[0]):
        _frequency(rest[0])  # raises: a spreadsheet's mark for no number stands where the frequency belongs
    if len(filled := list(filter(None, rest))) > 2 or not all(map(_is_field, filled)):
        return None
    if not filled:
        return Entry(word) if separator in ",;" else None
    numbers = [cell for cell in filled if _NUMBER.fullmatch(cell)]
    if _GROUPED.fullmatch(line) or len(numbers) == 2 or len(filled) - len(numbers) == 2:
        return None
    if numbers:
        entry = _row(cells)
        assert entry
        # `约1,000` and `May 4, 1919` are words; `iPhone 15,100` may be a row.
        doubtful = len(rest) == 1 and word[-1].isdecimal() and (len(rest[0]) == 3 or separator + " " in line)
        return _Doubt(entry, line) if doubtful else entry
    entry = Entry(word, None, filled[0])
    if len(rest) > 1 or (KNOWN_TAG.fullmatch(filled[0]) and len(word) > 1):
        return entry
    if separator not in ",;" or (separator + " " in line and not _is_han(word[-1])):
        return None  # prose: `Hello, World`
    return entry if _is_han(word[-1]) and filled[0].isascii() else _Doubt(entry, line)


def _is_field(cell: str) -> bool:
    return cell.replace("-", "_").isidentifier() or bool(_NUMBER.fullmatch(cell))


def _spaced(line: str) -> Entry | _Doubt:
    """The reading of a line in jieba's format."""
    *before, last = line.rsplit(None, 1)
    if not before:
        return Entry(line)
    word = before[0]
    if last.isdecimal():
        entry = Entry(word, _frequency(last))
        return entry if _is_han(word[-1]) else _Doubt(entry, line)
    if _NUMBER.fullmatch(last):
        if _is_han(word[-1]):
            raise InputError(_ambiguous(line, word, last))
        return Entry(line)  # `Web 2.0`
    if not _is_field(last) or last.lower() in _MODEL_SUFFIXES:
        return Entry(line)
    *before, middle = word.rsplit(None, 1)
    if before and middle.isdecimal():
        entry = Entry(before[0], _frequency(middle), last)
        clear = last.isascii() and (_is_han(entry.word[-1]) or last.isupper() or KNOWN_TAG.fullmatch(last))
        return entry if clear else _Doubt(entry, line)
    entry = Entry(word, None, last)
    if not _is_han(word[-1]):
        return entry if _TAG_NOT_ENGLISH.fullmatch(last) else Entry(line)
    if KNOWN_TAG.fullmatch(last):
        return entry
    taglike = last.isascii() and len(last) > 1 and (last.isupper() or last.islower())
    return _Doubt(entry, line) if taglike else Entry(line)


def _is_han(character: str) -> bool:
    """Whether it is from a script written without spaces, where a space after a word ends the word."""
    return character >= "\u2e80"


def _settled(readings: dict[int, Entry | _Doubt], path: StrPath) -> list[Entry]:
    """The entries, if the file as a whole settles each doubtful line."""
    entries = [reading.entry if isinstance(reading, _Doubt) else reading for reading in readings.values()]
    doubts = {number: reading for number, reading in readings.items() if isinstance(reading, _Doubt)}
    if not doubts:
        return entries
    tags = Counter(entry.tag for entry in entries)
    sure_tags = {reading.tag for reading in readings.values() if isinstance(reading, Entry)}
    # In a frequency list every line has a number and no word comes twice, unlike `iPhone 14`, `iPhone 15`.
    counted = {entry.word for entry in entries if entry.frequency is not None}
    frequency_list = len(counted) == len(entries) >= _LONG_TABLE
    for number, ((word, frequency, tag), line) in doubts.items():
        if not (frequency_list or (tag and (tag in sure_tags or tags[tag] >= 3))):
            fields = "⇥".join(str(field) for field in (frequency, tag) if field is not None)
            raise FileError(_ambiguous(line, word, fields), path, number)
    return entries


def _ambiguous(line: str, word: str, fields: str) -> str:
    return (
        f"{line!r} is ambiguous: end the word with a tab (⇥), "
        f"as '{line}⇥' if it is all one word, or as '{word}⇥{fields}' if it is not"
    )
