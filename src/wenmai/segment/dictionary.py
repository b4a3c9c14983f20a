"""Segmenters that need only a dictionary. docs/dictionaries.md describes the methods."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, NoReturn, Self

import numpy as np

from wenmai.core.errors import InputError, require
from wenmai.core.memory import Array
from wenmai.core.model import bundled
from wenmai.core.trie import build
from wenmai.segment import Segmenter
from wenmai.segment.additions import Additions
from wenmai.segment.jieba import JiebaCutter
from wenmai.segment.matcher import GREEDY, Candidate, DictionaryCutter
from wenmai.segment.patterns import Patterns
from wenmai.segment.search import search_tokens
from wenmai.segment.wordcounts import WordCounts, Words, are_frequencies, by_key, by_word, lines_of
from wenmai.text.characters import fold
from wenmai.text.matching import WITHDRAWN, Matcher, longest_of
from wenmai.text.tokens import Token

METHODS = (*GREEDY, "fewest", "probable", "jieba")

NO_LABELS = "a dictionary has no labels to weigh; `explain` shows the costs of its words"


class WordLattice(NamedTuple):
    """A dictionary method's working: every word that it could have taken, and the tokens that it gave."""

    candidates: list[Candidate]
    tokens: list[str]

    @property
    def path(self) -> list[str]:
        """The chosen candidates. They are the tokens, except that `jieba` goes on to run its HMM."""
        return [candidate.text for candidate in self.candidates if candidate.chosen]

    @property
    def cost(self) -> float:
        """The path's: minus its log probability for `probable` and `jieba`, else its number of words."""
        return sum(candidate.cost for candidate in self.candidates if candidate.chosen)


class DictionarySegmenter(Segmenter):
    """What `Segmenter.from_dictionary` makes.

    `added` overrules the frequencies of `counts`, and `total` its total. Only the method `jieba` has an
    `hmm`, and `banned` words that it may not make.
    """

    stored_as = "dictionary-segmenter"
    train = Segmenter.train  # type: ignore[assignment]

    def __init__(
        self,
        counts: WordCounts,
        method: str,
        hmm: Array | None = None,
        by_letter: bool = False,
        added: Mapping[str, float] | None = None,
        total: float | None = None,
        banned: Iterable[str] = (),
        user_words: Mapping[str, str] | None = None,
        forced_words: Iterable[str] = (),
        patterns: Mapping[str, str] | None = None,
    ) -> None:
        require(isinstance(counts, WordCounts) and method in METHODS, "not a segmenter's parts")
        self.counts, self.method, self._hmm, self._by_letter = counts, method, hmm, by_letter
        self._added, self._total, self._banned = dict(added or {}), total or counts.total, frozenset(banned)
        self._customise(dict(user_words or {}), frozenset(forced_words), dict(patterns or {}))

    @classmethod
    def of(cls, words: Words | None, method: str, by_letter: bool) -> Self:
        """From the user's words, or from the bundled ones."""
        require(method in METHODS, f"unknown method {method!r}; use one of {', '.join(METHODS)}")
        as_jieba = method == "jieba"
        require(not (as_jieba and by_letter), "by_letter does not apply to the method 'jieba'")
        if words is None:
            counts = bundled("zh/jieba").counts if as_jieba else bundled("zh/jieba").counts.folded
        else:
            lines = lines_of(words, as_jieba=as_jieba)
            counts = WordCounts.of(*(by_word if as_jieba else by_key)(lines))
        made = cls(counts, method, bundled("zh/jieba")._hmm if as_jieba else None, by_letter)
        if words is None or as_jieba:
            return made.described(**{key: bundled("zh/jieba")._about[key] for key in ("licence", "sources")})
        return made

    def tokenize(self, text: str, *, search: bool = False) -> list[Token]:
        if not search:
            return self._cutter.tokens(text)
        if self.method == "jieba":
            return self._cutter.search_tokens(text)
        matcher = self._cutter.matcher
        return search_tokens(self._cutter, list(filter(None, [matcher.trie, matcher.extra])), text)

    def with_words(self, words: Words | Mapping[str, str], *, force: bool = False) -> Self:
        """A segmenter whose dictionary also has these words: a list, a file, or a dict of tags or counts."""
        lines = lines_of(words, as_jieba=self.method == "jieba", tags=True)
        longest_of([word for word, _, _ in lines])
        keyed = [(key, count, tag) for word, count, tag in lines if count != 0 and (key := fold(word))]
        additions = Additions(self.counts, self._added, self._total)
        other = self.described()
        if self.method == "jieba":
            for word, count, _ in lines:
                if word:
                    additions.add_as_jieba(word, count)
            other._banned = self._banned.union(word for word, count, _ in lines if word and count == 0)
        else:
            for key, count, _ in sorted(keyed, key=lambda line: len(line[0])):  # parts before their wholes
                additions.add(key, count)
        other._added, other._total = additions.added, additions.total
        tags = {key: tag or self._user_words.get(key, "") for key, _, tag in keyed}
        other._customise(self._user_words | tags, self._forced.union(tags if force else ()), self._patterns)
        return other

    def explain(self, text: str) -> WordLattice:  # type: ignore[override]
        """The lattice of words in the text, and the path that was taken through it."""
        return WordLattice(self._cutter.lattice(text), self(text))

    def strongest(self, n: int = 20, label: str | None = None) -> NoReturn:
        raise InputError(NO_LABELS)

    def transition(self, *labels: str | None) -> NoReturn:
        raise InputError(NO_LABELS)

    def emission(self, label: str, character: str) -> NoReturn:
        raise InputError(NO_LABELS)

    def _customise(self, words: dict[str, str], forced: frozenset[str], patterns: dict[str, str]) -> None:
        added, base = self._added, self.counts.matcher
        require(all([*added, *forced, *self._banned]), "a user word is empty")
        require(are_frequencies([self._total]) and are_frequencies(added.values(), 0), "wild frequencies")
        self._user_words, self._forced, self._patterns = words, forced, patterns
        self._has_tags = any(words.values())

        numbered = enumerate(added.items(), len(self.counts.frequencies))
        extra = build({word: label if n else WITHDRAWN for label, (word, n) in numbered}) if added else None
        matcher = Matcher(base.trie, max(base.longest, longest_of(list(added))), extra)
        costs = _costs(self.method, [*self.counts.frequencies.tolist(), *added.values()], self._total)
        fixed = (
            Matcher(build(dict.fromkeys(forced, 1)), longest_of(list(forced))) if forced else None,
            Patterns(patterns) if patterns else None,
        )
        if self.method == "jieba":
            banned = build(dict.fromkeys(self._banned, 1)) if self._banned else None
            self._cutter: Any = JiebaCutter(matcher, costs, self._hmm, banned, *fixed)  # type: ignore[arg-type]
        else:
            self._cutter = DictionaryCutter(matcher, costs, self.method, self._by_letter, *fixed)

    def _knows(self, word: str) -> bool:
        return bool(self._cutter.matcher.label(word if self.method == "jieba" else fold(word)))

    @cached_property
    def words(self) -> tuple[str, ...]:  # type: ignore[override]
        """The dictionary's, most frequent first."""
        return tuple(word for word, _ in sorted(self.counts.matcher.trie.items(), key=lambda item: -item[1]))

    def _parts(self) -> dict[str, Any]:
        return {
            "counts": self.counts,
            "method": self.method,
            "hmm": self._hmm,
            "by_letter": self._by_letter,
            "added": self._added,
            "total": self._total,
            "banned": sorted(self._banned),
            "user_words": self._user_words,
            "forced_words": sorted(self._forced),
            "patterns": self._patterns,
        }

    def _summary(self) -> dict[str, Any]:
        sizes = {"words": len(self.counts), "user_words": len(self._user_words)}
        return {"method": self.method, **sizes, "patterns": self._patterns}


def _costs(method: str, frequencies: list[float], total: float) -> Array:
    """The cost of each label. Label 0, with frequency 0, is an unlisted atom's."""
    if method == "jieba":  # NumPy's logarithm may differ from jieba's in the last bit
        return np.array([math.log(total) - math.log(frequency or 1) for frequency in frequencies])
    if method == "probable":  # rounded so that sums are exact, and a tie is one wherever it stands
        return np.round(np.log(total / np.maximum(frequencies, 0.5)) * 2**30) / 2**30
    costs = np.ones(len(frequencies))
    costs[0] += 2**-30 * (method == "fewest")  # enough only to break a tie
    return costs
