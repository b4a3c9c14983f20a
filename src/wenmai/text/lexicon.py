"""A dictionary that models can consult: words, each with some named columns of values."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from wenmai.core import trie
from wenmai.core.errors import InputTypeError, StrPath, listed, require
from wenmai.core.memory import Array, frozen, within
from wenmai.core.model import Stored
from wenmai.text.characters import fold

Entries = StrPath | Iterable[str] | Mapping[str, str] | Mapping[str, Mapping[str, str]]


class Lexicon(Stored):
    """Words are found by their keys, so case, width and Traditional forms make no difference.

    Words with the same values share a *class*. The trie gives a word's class, 0 if it is not listed, and
    `table[class, c]` indexes the values of column c. Value 0 is always "", for a missing value.
    """

    kind = "lexicon"

    def __init__(
        self, nodes: Array, alphabet: Array, table: Array, columns: Mapping[str, Sequence[str]]
    ) -> None:
        self.trie = trie.Trie(nodes, alphabet)
        self.table = frozen(table, np.uint16, -1, len(columns))
        self.columns = {name: tuple(values) for name, values in columns.items()}
        sizes = [len(values) for values in columns.values()]
        fits = within(nodes[:, 2], 0, len(table)) and (table.max(axis=0) < sizes).all()
        require(fits, "a lexicon points outside itself")

    @classmethod
    def from_entries(cls, entries: Entries) -> "Lexicon":
        """From words, `{word: tag}`, `{word: {column: value}}` or the path of a dictionary file."""
        rows: dict[str, Mapping[str, str]] = {}
        for word, row in _rows_of(entries):
            if key := fold(word):
                rows[key] = {**row, **rows[key]} if key in rows else row
        names = sorted({name for row in rows.values() for name in row})
        numbers: list[dict[str, int]] = [{"": 0} for _ in names]
        classes = {(0,) * len(names): 0}
        values = {}
        for key, row in rows.items():
            line = tuple(
                seen.setdefault(str(row.get(name, "")), len(seen))
                for name, seen in zip(names, numbers, strict=True)
            )
            values[key] = classes.setdefault(line, len(classes))
        for name, seen in zip(names, numbers, strict=True):
            require(len(seen) <= 1 << 16, f"the lexicon's column {name!r} has more than 65,535 values")
            require(
                name.isidentifier(), f"a lexicon's column cannot be named {name!r}; use letters and digits"
            )
        made = trie.build({key: value for key, value in values.items() if value})
        table = np.array(list(classes), np.uint16).reshape(len(classes), len(names))
        return cls(made.nodes, made.alphabet, table, dict(zip(names, map(list, numbers), strict=True)))

    def __getitem__(self, word: str) -> dict[str, str]:
        """The word's values; empty if it is not listed."""
        return self._row(self.trie[fold(word)])

    def __contains__(self, word: str) -> bool:
        return self.trie[fold(word)] != 0

    def __len__(self) -> int:
        return int(np.count_nonzero(self.trie.nodes[:, 2]))

    def entries(self) -> dict[str, dict[str, str]]:
        """Every key with its values."""
        return {key: self._row(number) for key, number in self.trie.items()}

    def joined(self, other: "Lexicon") -> "Lexicon":
        """The words and columns of both. A column that both have is taken from `other`."""
        rows = {
            key: {name: value for name, value in row.items() if name not in other.columns}
            for key, row in self.entries().items()
        }
        for key, row in other.entries().items():
            rows.setdefault(key, {}).update(row)
        return Lexicon.from_entries(rows)

    def column(self, name: str) -> int:
        """The column's index in the table."""
        known = ", ".join(self.columns) or "none"
        require(name in self.columns, f"the lexicon has no column {name!r}; its columns are: {known}")
        return list(self.columns).index(name)

    def _row(self, number: int) -> dict[str, str]:
        pairs = zip(self.columns.items(), self.table[number].tolist(), strict=True)
        return {name: values[index] for (name, values), index in pairs if index}

    def _parts(self) -> dict[str, Any]:
        return {
            "nodes": self.trie.nodes,
            "alphabet": self.trie.alphabet,
            "table": self.table,
            "columns": self.columns,
        }

    def _summary(self) -> dict[str, Any]:
        return {"words": len(self), "columns": list(self.columns)}


def choose_lexicon(own: Lexicon | Entries | None, bundled: Lexicon | None) -> Lexicon:
    """The lexicon that a model trains with: the user's, the bundled one, both or an empty one."""
    if own is None:
        return bundled or Lexicon.from_entries({})
    own = own if isinstance(own, Lexicon) else Lexicon.from_entries(own)
    return bundled.joined(own) if bundled else own


def _rows_of(entries: Entries) -> Iterable[tuple[str, Mapping[str, str]]]:
    if isinstance(entries, str | os.PathLike):
        from wenmai.formats.dictionary import read_dictionary

        entries = {entry.word: entry.tag or "" for entry in read_dictionary(entries)}
    if not isinstance(entries, Mapping):
        return ((word, {"tag": "word"}) for word in listed(entries, "words or a dictionary file"))
    if not all(isinstance(row, str | Mapping) for row in entries.values()):
        raise InputTypeError("a lexicon maps each word to a tag, or to a dict of columns")
    return ((word, {"tag": row or "word"} if isinstance(row, str) else row) for word, row in entries.items())
