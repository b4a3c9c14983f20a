"""A dictionary of words and their frequencies, as a trie. Words that are as frequent share a label."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from numbers import Real
from typing import Any, Self

import numpy as np

from wenmai.core import trie
from wenmai.core.errors import InputError, InputTypeError, StrPath, listed, require
from wenmai.core.files import path_of
from wenmai.core.memory import Array, aligned, frozen, within
from wenmai.core.model import Stored
from wenmai.text.characters import fold
from wenmai.text.matching import Matcher, longest_of

Words = StrPath | Iterable[str] | Mapping[str, float]
Line = tuple[str, float | None, str | None]  # a word, its frequency and its tag

MOST = 1e100  # no frequency is higher, so no sum overflows


class WordCounts(Stored):
    """`frequencies[label]` is 1 or more, but 0 for label 0. No word is longer than `longest`.

    One trie can hold both the words as written and their keys: `folding` has the rows (node, label) that
    turn the first dictionary into the second.
    """

    kind = "word-counts"

    def __init__(
        self, nodes: Array, alphabet: Array, frequencies: Array, total: float, longest: int, folding: Array
    ) -> None:
        self.matcher = Matcher(trie.Trie(nodes, alphabet), longest)
        self.frequencies, self.total = frozen(frequencies, np.float64, -1), total
        self._folding = frozen(folding, np.int32, -1, 2)
        labels = len(frequencies)
        fits = within(nodes[:, 2], 0, labels) and within(folding[:, 1], 0, labels)
        require(fits and within(folding[:, 0], 0, len(nodes)), "a dictionary points outside itself")
        require(are_frequencies([total, *frequencies[1:].tolist()]), "a dictionary has wild frequencies")

    @classmethod
    def of(cls, counts: Mapping[str, float], total: float, folded: Mapping[str, float] | None = None) -> Self:
        """From positive counts, and perhaps those of the same words' keys."""
        require(counts, "the dictionary has no words with a frequency above 0")
        words = list({**counts, **(folded or {})})
        longest = longest_of(words)
        made = trie.build({word: number for number, word in enumerate(words, 1)})
        columns = [[0, *(each.get(word, 0) for word in words)] for each in (counts, folded or counts)]
        frequencies, labels = np.unique(np.array(columns, np.float64), return_inverse=True)
        written, keyed = labels.reshape(2, -1).astype(np.int32)[:, made.nodes[:, 2]]
        changed = np.flatnonzero(written != keyed).astype(np.int32)
        nodes = np.column_stack([made.nodes[:, :2], written])
        return cls(
            nodes, made.alphabet, frequencies, total, longest, np.column_stack([changed, keyed[changed]])
        )

    @cached_property
    def folded(self) -> "WordCounts":
        """The dictionary of keys."""
        nodes = aligned(self.matcher.trie.nodes.size, np.int32).reshape(-1, 3)
        nodes[:] = self.matcher.trie.nodes
        nodes[self._folding[:, 0], 2] = self._folding[:, 1]
        parts: dict[str, Any] = {**self._parts(), "nodes": nodes, "folding": self._folding[:0]}
        return WordCounts(**parts)

    def __len__(self) -> int:
        return int(np.count_nonzero(self.matcher.trie.nodes[:, 2]))

    def _parts(self) -> dict[str, Any]:
        return {
            "nodes": self.matcher.trie.nodes,
            "alphabet": self.matcher.trie.alphabet,
            "frequencies": self.frequencies,
            "total": self.total,
            "longest": self.matcher.longest,
            "folding": self._folding,
        }


def are_frequencies(values: Iterable[float], least: float = 1) -> bool:
    """Whether all are numbers that a dictionary can hold."""
    return all(least <= value <= MOST for value in values)


def by_word(lines: list[Line]) -> tuple[dict[str, float], float]:
    """Frequencies and their total as jieba has them: a word's last line stands, but all add to the total."""
    pairs = _scaled(lines)
    return {word: count for word, count in dict(pairs).items() if count}, sum(count for _, count in pairs)


def by_key(lines: list[Line]) -> tuple[dict[str, float], float]:
    """Frequencies and their total, where words with the same key count together."""
    counts: dict[str, float] = {}
    for word, count in _scaled(lines):
        if count and (key := fold(word)):
            counts[key] = counts.get(key, 0) + count
    return counts, sum(counts.values())


def _scaled(lines: list[Line]) -> list[tuple[str, float]]:
    """A word without a frequency has 1. Probabilities are scaled so that the least is 1."""
    least = min([1, *(count for _, count, _ in lines if count)])
    require(
        all(count / least <= MOST for _, count, _ in lines if count), f"frequencies span more than {MOST}"
    )
    return [(word, 1 if count is None else count / least) for word, count, _ in lines if word]


def lines_of(words: Words, *, as_jieba: bool, tags: bool = False) -> list[Line]:
    """The entries of a file, a list or a dict of frequencies, whose values may be `tags` too."""
    if isinstance(words, str | os.PathLike):
        return _read(words, as_jieba)
    if not isinstance(words, Mapping):
        return [_line(word, None, tags) for word in listed(words, "a list of words or a dictionary file")]
    return [_line(word, value, tags) for word, value in words.items()]


def _line(word: object, value: object, tags: bool) -> Line:
    if not isinstance(word, str):
        raise InputTypeError(f"expected each word as a str, not {type(word).__name__} {word!r:.40}")
    if value is None or (tags and isinstance(value, str)):
        return word, None, value
    if not isinstance(value, Real):
        raise InputTypeError(f"the frequency of {word!r} should be a number, not {value!r:.40}")
    if not are_frequencies([value], 0):  # type: ignore[list-item]
        raise InputError(f"the frequency of {word!r} is {value!r:.40}; give one from 0 to {MOST}")
    return word, float(value), None


_JIEBA_LINE = re.compile(r"(\S+) ([0-9]{1,18})(?: (\S+))?|([^\s,;]+)(?: ([a-z]+))?")


def _read(path: StrPath, as_jieba: bool) -> list[Line]:
    """A file in jieba's own format means what it does to jieba: there, `MP3 5` is not ambiguous."""
    from wenmai.formats.dictionary import read_dictionary
    from wenmai.formats.lines import read_lines

    if as_jieba:
        lines = [text for line in read_lines(path_of(path)) if (text := line.strip())]
        matches = list(filter(None, map(_JIEBA_LINE.fullmatch, lines)))
        if len(matches) == len(lines):
            return [(m[1], int(m[2]), m[3]) if m[1] else (m[4], None, m[5]) for m in matches]
    return list(read_dictionary(path))
