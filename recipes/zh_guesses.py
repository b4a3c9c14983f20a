"""Guess what kind of word a word is, by logistic regression on its entries, neighbours and characters.

A word of the treebank gets its guess from a fit that did not see it. Otherwise the guesses would be right
for every training word, and a CRF would trust them more than they deserve on other words.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import count

import numpy as np
import zh_dictionaries as dictionaries
from regression import logistic
from scipy import sparse, special

Vectors = dict[str, np.ndarray]
Column = dict[str, str]
Counts = dict[str, Counter[str]]

FOLDS = 5
DIMENSIONS = 64
FEWEST = 3  # examples that must have a fact for it to get weights


class Guesser:
    """Holds the evidence about `words`: lexicon columns, and the vectors of words and of characters."""

    def __init__(
        self, columns: dict[str, Column], vectors: Vectors, letters: Vectors, words: Iterable[str]
    ) -> None:
        self.columns, self.vectors, self.letters = dict(columns), vectors, letters
        self.rows = {word: row for row, word in enumerate(dict.fromkeys(words))}
        self.numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self.numbers["listed example"]
        self.facts = self._numbered([*self._spelling(word), *self._entries(word)] for word in self.rows)

    def column(
        self, counts: Counts, listed: dict[str, str], describe: Callable[[list[str], list[float]], str]
    ) -> Column:
        """Fit the counted labels, and describe each word's two likeliest labels and their chances.

        `listed` examples come from the dictionaries, so they are shown without their own entries.
        """
        seen, words = list(counts), list(self.rows)
        examples = [*counts.values(), *(Counter([label]) for label in listed.values())]
        labels = sorted({label for example in examples for label in example})
        targets = np.array([[c[label] / c.total() for label in labels] for c in examples], np.float32)
        blind = self._numbered([*self._spelling(word), "listed example"] for word in listed)
        facts = sparse.vstack(
            [self.facts[[self.rows[word] for word in seen]], blind[:, : self.facts.shape[1]]]
        )
        kept = np.flatnonzero((facts > 0).sum(axis=0) >= FEWEST)
        features = sparse.hstack([facts[:, kept], self._dense([*seen, *listed])], format="csr")

        fold_of = np.array([row % FOLDS for row in range(len(seen))] + [-1] * len(listed))
        fits = [logistic(features[fold_of != k], targets[fold_of != k], 1.0) for k in range(FOLDS)]
        weights = np.mean(fits, axis=0)
        scores = self.facts[:, kept] @ weights[: len(kept)] + self._dense(words) @ weights[len(kept) :]
        for k, fit in enumerate(fits):
            scores[[self.rows[word] for word in seen[k::FOLDS]]] = features[fold_of == k] @ fit
        chances = special.softmax(scores, axis=1)
        ranks = np.argsort(-chances, axis=1)[:, :2]
        best = zip(words, ranks.tolist(), np.take_along_axis(chances, ranks, 1).tolist(), strict=True)
        return {word: describe([labels[k] for k in rank], top) for word, rank, top in best}

    def _spelling(self, word: str) -> Iterator[str]:
        """What is known of a word without CC-CEDICT's and THUOCL's entries for it."""
        jieba, senses, listed, role = (self.columns[n].get for n in ("jieba", "senses", "listed", "role"))
        length, frequency = min(len(word), 5), dictionaries.jieba().get(word, ("", 0))[1].bit_length() // 3
        yield from (f"length {length}", f"in text {word in self.vectors}", f"latin {word.isascii()}")
        yield from (f"jieba {jieba(word)} {frequency}", f"whole {jieba(word)} {length}")
        yield f"roles {role(word[0])} {role(word[-1])}"
        yield f"pattern {jieba(word[0])} {jieba(word[-1])} {length}"
        parts = {"first": word[0], "last": word[-1]}
        if length > 2:
            parts |= {"opening": word[:2], "ending": word[-2:], "stem": word[:-1], "second": word[1]}
        for place, part in parts.items():
            yield from (f"{place} {part}", f"{place} jieba {jieba(part)}", f"{place} senses {senses(part)}")
            yield f"{place} listed {listed(part)}"
            if len(part) == 1:
                yield f"{place} role {role(part)} {length}"
                yield f"{place} radical {dictionaries.radicals().get(part)}"

    def _entries(self, word: str) -> Iterator[str]:
        """What those entries say."""
        jieba, senses, listed = (self.columns[name].get(word, "") for name in ("jieba", "senses", "listed"))
        glosses = dictionaries.glosses().get(word, [])
        yield f"glossed {jieba} {bool(glosses)} {word in dictionaries.names()}"
        yield from (f"senses {senses}", f"first sense {senses[:1]} {min(len(word), 5)}", f"listed {listed}")
        for proper, gloss in glosses:
            yield from (f"gloss {proper} {term}" for term in gloss.lower().replace("/", " ").split()[:12])

    def _numbered(self, rows: Iterable[list[str]]) -> sparse.csr_array:
        places, starts = array("i"), [0]
        for facts in rows:
            places.extend(map(self.numbers.__getitem__, dict.fromkeys(facts)))
            starts.append(len(places))
        values = np.full(len(places), 0.5, np.float32)
        return sparse.csr_array((values, places, starts), (len(starts) - 1, len(self.numbers)))

    def _dense(self, words: list[str]) -> np.ndarray:
        """Each word's vector, then those of its first and last characters."""
        none = np.zeros(DIMENSIONS, np.float32)
        own = np.array([self.vectors.get(word, none) for word in words])
        ends = [np.array([self.letters.get(word[end], none) for word in words]) for end in (0, -1)]
        return np.hstack([3 * own, *ends])
