"""Frequencies for words that are added to a dictionary, by the rule of jieba's `suggest_freq`.

A word is made just more probable than its best cut into other words. So it beats its own parts, and seldom a
word that it only overlaps: 和服 does not break up 商品和服务.
"""

import math
import re

from wenmai.algorithms.lattice import search
from wenmai.segment.wordcounts import WordCounts

_BLOCK = re.compile(r"(?s)[\u4e00-\u9fd5a-zA-Z0-9+#&._%-]+|\r\n|.")


class Additions:
    """A dictionary, with frequencies that overrule it and a total, while words are being added."""

    def __init__(self, counts: WordCounts, added: dict[str, float], total: float) -> None:
        self.added, self.total = dict(added), total
        self._label, self._frequencies = counts.matcher.label, counts.frequencies.tolist()
        self._prefixes = {word[:end] for word in added for end in range(1, len(word))}

    def add(self, key: str, frequency: float | None) -> None:
        """Add a word at this frequency or above, so that it is never weakened. The total stays."""
        self._set(key, max(frequency or 0, self._suggested(key, self._route(key))))

    def add_as_jieba(self, word: str, frequency: float | None) -> None:
        """Do as `add_word` does: a given frequency stands, 0 withdraws the word, and the total grows."""
        if frequency is None:
            parts = [part for block in _BLOCK.findall(word) for part in _latin_joined(self._route(block))]
            frequency = self._suggested(word, parts)
        self._set(word, frequency)
        self.total += frequency

    def _set(self, word: str, frequency: float) -> None:
        self.added[word] = frequency
        self._prefixes.update(word[:end] for end in range(1, len(word)))

    def _frequency(self, word: str) -> float | None:
        """0 for what only begins a word, and None for what does not even do that."""
        if word in self.added:
            return self.added[word]
        label = self._label(word)
        if label is not None:
            return self._frequencies[label]
        return 0 if word in self._prefixes else None

    def _suggested(self, word: str, parts: list[str]) -> float:
        probability = 1.0
        for frequency in map(self._frequency, parts):
            probability *= (1 if frequency is None else frequency) / self.total
        return max(int(probability * self.total) + 1, self._frequency(word) or 0)

    def _route(self, text: str) -> list[str]:
        """The most probable cut."""
        spans: list[tuple[int, int, float]] = []
        scale = math.log(self.total)
        for start in range(len(text)):
            found = []
            for end in range(start + 1, len(text) + 1):
                if (frequency := self._frequency(text[start:end])) is None:
                    break
                if frequency:
                    found.append((start, end, scale - math.log(frequency)))
            spans += found or [(start, start + 1, scale)]
        return [text[spans[k][0] : spans[k][1]] for k in search(len(text), spans)[1]]


def _latin_joined(parts: list[str]) -> list[str]:
    """Without its HMM, jieba joins neighbouring single letters and digits."""
    joined: list[str] = []
    after_latin = False
    for part in parts:
        latin = len(part) == 1 and part.isascii() and part.isalnum()
        joined.append(joined.pop() + part if latin and after_latin else part)
        after_latin = latin
    return joined
