"""The four layouts of annotated text: telling them apart, and reading each into sentences.

A corpus repeats itself, so each distinct token is parsed and checked once, and its repeats share one object.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import groupby, islice
from sys import intern
from typing import NamedTuple

from wenmai.core.errors import FileError, InputError, StrPath, require
from wenmai.core.files import path_of
from wenmai.formats.lines import read_lines
from wenmai.formats.table import KNOWN_TAG, cells_of, header_of, is_quoted

Item = tuple[str, ...]
TagCheck = Callable[[str], object]  # raises InputError

LAYOUTS = ("conllu", "columns", "slashed", "words")
_SAMPLE = 300  # lines
_CONLLU_ROW = re.compile(r"\d+([-.]\d+)?(\t[^\t]*){7}")
_CONLLU_NAME = re.compile(r"\.conllu(\.gz|\.xz)?$", re.IGNORECASE)
_COLUMNS_NAME = re.compile(r"\.(bio|bioes|bmes|iob2?|conll)(\.gz|\.xz)?$", re.IGNORECASE)
_COMMENT = re.compile(r"#\s*([\w.]+\s*= |newdoc|newpar)")
_SLASHED = re.compile(r".+/([^\W\d][^/]*|[^\w\s]{1,2}|-[A-Z]+-)")
_SPAN_TAG = re.compile(r"[BIMELSU]([-_]\S+)?|O")
_LABEL = re.compile(r"[BIMELSU][-_]\S+|[^a-z0-9\x80-\U0010ffff]+")
_BRACKET_END = re.compile(r"(.+/[A-Za-z]\w*)\]/?[A-Za-z]*")
_PARAGRAPH_ID = re.compile(r"\d{8}-\d\d-\d{3}-\d{3}/m")


class Corpus:
    """The lines of a corpus file and their layout, with a reader for each layout."""

    def __init__(
        self,
        path: StrPath,
        layout: str | None,
        encoding: str | None,
        tagged: bool = True,
        symbols: bool = False,
    ) -> None:
        """`tagged` says that the caller needs tags, so a last column is more likely to hold them.

        `symbols` says that the tokens are an HMM's, which look like labels and often fill equally long lines.
        """
        require(layout is None or layout in LAYOUTS, f"the format is one of {LAYOUTS}, not {layout!r}")
        self.path = path_of(path)
        self.lines = list(read_lines(self.path, encoding))
        self._header = header_of(self.lines)
        self._start = self._header.line if self._header else 0
        content = (line for line in islice(self.lines, self._start, None) if line.strip(" \t\u3000,;"))
        self._sample = list(islice((line for line in content if not line.startswith("# ")), _SAMPLE))
        self._separator, self._width = self._grid()
        self.layout = layout or self._recognise(tagged, symbols)

    def _grid(self) -> tuple[str, int]:
        """The separator that gives most lines one number of cells, and that number; 0 if there is none."""
        for separator in self._header.separator if self._header else "\t,; ":
            widths = Counter(len(_filled(cells_of(line, separator))) for line in self._sample)
            for width, count in sorted(widths.items(), key=lambda pair: (pair[0] < 2, -pair[1]))[:1]:
                if width > 1 and 2 * count >= len(self._sample):
                    return separator, width
        return " ", 0

    def _recognise(self, tagged: bool, symbols: bool) -> str:
        if _CONLLU_NAME.search(self.path) or any(map(_CONLLU_ROW.match, self._sample[:5])):
            return "conllu"
        if _most(_SLASHED.fullmatch, [token for line in self._sample for token in line.split()[:50]]):
            return "slashed"
        named = _COLUMNS_NAME.search(self.path) or (self._header and self._header.separator != " ")
        possible = self._width and (not symbols or self._has_blocks())
        return "columns" if named or (possible and self._ends_in_labels(tagged)) else "words"

    def _has_blocks(self) -> bool:
        """Whether blank lines part the others into several groups, and do not just double the spacing."""
        sizes = [len(list(run)) for filled, run in groupby(map(str.strip, self.lines), bool) if filled]
        return 1 < len(sizes) < sum(sizes)

    def _ends_in_labels(self, tagged: bool) -> bool:
        """Whether the last cells are labels, and not the last words of equally long sentences."""
        rows = (_filled(cells_of(line, self._separator)) for line in self._sample)
        labels = [row[-1] for row in rows if len(row) == self._width]
        if not any(character.isalnum() for character in "".join(labels)):
            return False
        if _most(_SPAN_TAG.fullmatch, labels) or _most(KNOWN_TAG.fullmatch, labels):
            return True
        if self._separator == "\t":
            return tagged or self._width == 2 or _most(str.isascii, labels)
        if tagged and (_most(_LABEL.fullmatch, labels) or (self._width == 2 and _most(str.isascii, labels))):
            return True
        repeats = len(labels) >= 20 and 3 * len(set(labels)) <= len(labels)
        spaced = not all(map(str.strip, self.lines[self._start + 1 : _SAMPLE]))
        return repeats and (spaced or _most(_LABEL.fullmatch, labels))

    def words(self) -> list[list[str]]:
        """A sentence a line, with white space between its words."""
        return [sentence for line in self.lines if (sentence := list(map(intern, line.split())))]

    def slashed(self, check: TagCheck) -> list[list[Item]]:
        """A sentence a line, of word/TAG."""
        items = _Parsed(lambda token: _slashed_item(token, check))
        sentences = []
        for number, line in enumerate(self.lines, 1):
            tokens = _unbracketed(line.split()) if "]" in line else line.split()
            try:
                sentences.append(list(filter(None, map(items.__getitem__, tokens))))
            except InputError as error:
                if not line.startswith("# "):
                    raise FileError(str(error), self.path, number) from None
        return list(filter(None, sentences))

    def columns(self, check: TagCheck, extra: bool = False) -> list[list[Item]]:
        """A token a line, its word first and its label last, and a blank line after each sentence.

        With `extra`, the columns between the two are kept.
        """
        separator, width = self._separator, max(self._width, 2)
        word, label = 0, width - 1
        if self._header:
            roles = self._header.roles
            width, word = len(_filled(cells_of(self.lines[self._start - 1], separator))), roles.index("word")
            label = max((index for index, role in enumerate(roles) if role == "tag"), default=width - 1)
        elif width > 2 and _most(str.isdecimal, [cells_of(line, separator)[0] for line in self._sample]):
            word = 1  # the first column numbers the tokens
        grid = _Grid(separator, separator != "\t" or is_quoted(self.lines), width, word, label, extra)
        items = _Parsed(lambda line: _column_item(line, grid, check))
        return self._blocks(items.__getitem__, self._start or self._title(separator))

    def conllu(self, *fields: int) -> list[list[Item]]:
        """The given fields of each word. Multiword ranges and empty nodes are not words."""
        shared: dict[Item, Item] = {}

        def item_of(line: str) -> Item | None:
            cells = line.split("\t")
            if len(cells) == 10 and cells[0].isdecimal():
                item = tuple([cells[field] for field in fields])
                return shared.get(item) or shared.setdefault(item, _conllu_item(item))
            return _conllu_other(line, fields)

        return self._blocks(item_of, self._start)

    def _title(self, separator: str) -> int:
        """1 if the first line is a title: a single cell with a blank line under it."""
        return int([len(_filled(cells_of(line, separator))) for line in self.lines[:2]] == [1, 0])

    def _blocks(self, item_of: Callable[[str], Item | None], start: int) -> list[list[Item]]:
        """Sentences of a token a line. `item_of` gives () for a line to skip, and None between sentences."""
        sentences: list[list[Item]] = []
        sentence: list[Item] = []
        for number, line in enumerate(islice(self.lines, start, None), start + 1):
            try:
                item = item_of(line)
            except InputError as error:
                raise FileError(str(error), self.path, number) from None
            if item:
                sentence.append(item)
            elif item is None and sentence:
                sentences.append(sentence)
                sentence = []
        return [*sentences, sentence] if sentence else sentences


class _Grid(NamedTuple):
    separator: str
    quoting: bool
    width: int
    word: int  # the column of the word
    label: int
    extra: bool


class _Parsed(dict[str, Item | None]):
    """Parses each distinct string once."""

    def __init__(self, parse: Callable[[str], Item | None]) -> None:
        self._parse = parse

    def __missing__(self, text: str) -> Item | None:
        item = self[text] = self._parse(text)
        return item


def _most(test: Callable[[str], object], texts: list[str]) -> bool:
    return 2 * sum(map(bool, map(test, texts))) > len(texts)


def _filled(cells: list[str]) -> list[str]:
    """The cells without the empty ones at the end."""
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _slashed_item(token: str, check: TagCheck) -> Item:
    word, slash, tag = token.rpartition("/")
    if not (slash and tag):
        raise InputError(f"{token!r:.40} has no tag: write word/TAG, with spaces between the words")
    if not word or _PARAGRAPH_ID.fullmatch(token):
        return ()  # tagged white space, or the number of a paragraph in People's Daily
    check(tag)
    return intern(word), intern(tag)


def _unbracketed(tokens: list[str]) -> list[str]:
    """Remove the brackets of People's Daily's compounds: `[中央/n 台/n]nt`."""
    opened = []
    for position, token in enumerate(tokens):
        if token.startswith("[") and token.rfind("/") > 1:
            opened.append(position)
        if opened and (end := _BRACKET_END.fullmatch(token)):
            tokens[position] = end[1]
            first = opened.pop()
            tokens[first] = tokens[first][1:]
    return tokens


def _column_item(line: str, grid: _Grid, check: TagCheck) -> Item | None:
    separator, quoting, width, word, label, extra = grid
    cells = _filled(cells_of(line, separator, quoting))
    if not cells or cells[0] == "-DOCSTART-":
        return None
    if line[0] == "#" and (_COMMENT.match(line) or (len(cells) != width and line[1:2] in " #")):
        return ()
    indented = line[0].isspace() and line[0] != "\t" and sum(map(bool, cells)) == width - 1
    if indented and (not cells[0] or (separator == " " and _LABEL.fullmatch(cells[-1]))):
        return ()  # labelled white space, which is never a token
    if len(cells) != width and separator == "\t" and "\t" not in line.strip():
        cells = line.split()  # a line mended by hand
    if len(cells) != width or not (cells[word] and cells[label]):
        raise InputError(
            f"expected {width} columns, a word first and its label last, not {line!r:.60}: "
            "mend the line, or start it with '# ' if it is a comment"
        )
    if len(cells[label].split()) > 1:
        raise InputError(f"the label {cells[label]!r:.40} has a space: put the word first and its label last")
    check(cells[label])
    between = map(intern, cells[word + 1 : label]) if extra else ()
    return intern(cells[word]), *between, intern(cells[label])


def _conllu_item(cells: Iterable[str]) -> Item:
    item = tuple([intern(cell.strip()) for cell in cells])
    require(all(item), "a field is empty: write _ where CoNLL-U has no value")
    return item


def _conllu_other(line: str, fields: tuple[int, ...]) -> Item | None:
    """Any line of CoNLL-U but a well-formed word."""
    line = line.strip()
    if not line:
        return None
    if line.startswith(("#", '"#')):
        return ()
    cells = line.split("\t") if "\t" in line else line.split()
    if len(cells) != 10 or not re.fullmatch(r"\d+([-.]\d+)?", cells[0].strip()):
        raise InputError(
            f"expected CoNLL-U's ten fields with tabs between, a number first, not {line!r:.60}: "
            "mend the line, or name another format"
        )
    return _conllu_item(cells[field] for field in fields) if cells[0].strip().isdecimal() else ()
