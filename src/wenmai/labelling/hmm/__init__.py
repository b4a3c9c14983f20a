"""Labelling with a hidden Markov model that is counted from labelled data (after Brants's TnT, 2000).

    P(words, labels) = product over t of  P(label[t] | the one or two before it) * P(word[t] | label[t])

A boundary stands before the first label and after the last. Without smoothing, both factors are ratios
of counts. With it, transitions are mixed with those of shorter histories (Witten and Bell, 1991), and
emissions with a guess from the word's spelling: see `emissions`.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from wenmai.algorithms import choose
from wenmai.algorithms.chain import Trellis, solve
from wenmai.core.errors import require
from wenmai.core.memory import Array, frozen, within
from wenmai.labelling.constraints import allowed
from wenmai.labelling.engine import Engine
from wenmai.labelling.observer import Observer
from wenmai.labelling.scorer import Scorer

choose("trigrams")

MOST_FOR_TRIGRAMS = 200  # labels; their table is dense
MOST_UNFOLDED = 64  # labels; a chain of their pairs has a matrix of the fourth power
NOVELTY = 3  # the weight of the shorter history, in tokens, for each label that has followed the longer

Hints = Sequence[tuple[float, Sequence[str]]]


class CountedHMM(Engine):
    """The counts.

    `grams` are runs of two or three labels, in which the number after the last label is the boundary.
    A *clue* names some attributes of a token. `outputs` are the clues that labels emit, the word first;
    `hints` are weighted chains of ever more exact clues to its spelling. The value of a clue with the key
    `keys[r]` has the `counts` from `bounds[r]` to `bounds[r + 1]`, each for one of the labels in `slots`.
    """

    kind = "counted-hmm"

    def __init__(
        self,
        labels: Sequence[str],
        scheme: str | None,
        smoothing: bool,
        unknown_words: bool,
        outputs: Sequence[str],
        hints: Hints,
        grams: Array,
        gram_counts: Array,
        keys: Array,
        bounds: Array,
        slots: Array,
        counts: Array,
    ) -> None:
        super().__init__(labels, scheme)
        self.smoothing, self.unknown_words = bool(smoothing), bool(unknown_words)
        self.outputs, self.hints = list(outputs), [(float(weight), list(chain)) for weight, chain in hints]
        self.grams = frozen(grams, np.uint16, -1, -1)
        self.gram_counts = frozen(gram_counts, np.float64, len(grams))
        self.keys = frozen(keys, np.uint64, -1)
        self.bounds = frozen(bounds, np.int64, len(keys) + 1)
        self.slots = frozen(slots, np.uint16, -1)
        self.counts = frozen(counts, np.float64, len(slots))
        self.order = grams.shape[1]
        self.plain_chain = self.order == 2 or len(labels) <= MOST_UNFOLDED
        require(self.order == 2 or (self.order == 3 and len(labels) <= MOST_FOR_TRIGRAMS), "a bad order")
        require(within(grams, 0, len(labels) + 1) and within(slots, 0, len(labels)), "no such label")
        require(within(bounds, 0, len(slots) + 1) and (np.diff(bounds) > 0).all(), "misplaced rows")
        require(all(((each > 1e-30) & (each < 1e15)).all() for each in (gram_counts, counts)), "bad counts")
        require(outputs and len(hints) < 9 and all(0 <= weight <= 2 for weight, _ in self.hints), "bad clues")

    def transitions(self) -> Array:
        """P(label | history) as `[x, y]` or `[x, y, z]`. The last index on each axis is the boundary."""
        counts = np.zeros((len(self.labels) + 1,) * self.order)
        counts[tuple(self.grams.T)] = self.gram_counts
        first, last, follows = allowed(self.labels, self.scheme)
        possible = np.block([[follows, last[:, None]], [first, False]])
        if not self.smoothing:
            return _ratios(counts * possible)
        pairs = counts if self.order == 2 else counts.sum(axis=0)
        bigrams = _mixed(pairs * possible, _ratios((pairs.sum(axis=0) + 1) * possible))
        return bigrams if self.order == 2 else _mixed(counts * possible, bigrams)

    def totals(self) -> Array:
        """How often each label was seen."""
        return np.bincount(self.grams[:, -1], self.gram_counts, len(self.labels) + 1)[:-1]

    def unfolded(self, trellis: Trellis) -> Trellis:
        """For order 3, state `x * labels + y` is label y after x, which may be the boundary."""
        length, count = trellis.states.shape
        if self.order == 2 or not length:
            return trellis
        table, y = trellis.edges, np.arange(count)
        states = np.full((length, count + 1, count), -np.inf, np.float32)
        states[0, count] = trellis.states[0] + table[count, count, :count]
        states[1:, :count] = trellis.states[1:, None]
        states[-1] += table[:, :count, count]
        edges = np.full((count + 1, count) * 2, -np.inf, np.float32)
        edges[:, y, y] = table[:, :count, :count]
        return solve(states.reshape(length, -1), edges.reshape((count + 1) * count, -1))

    def states_of(self, path: list[int]) -> list[int]:
        count = len(self.labels)
        return path if self.order == 2 else [x * count + y for x, y in pairwise([count, *path])]

    def scorer(self, observe: Callable[[Sequence[str]], Observer]) -> Scorer:
        from wenmai.labelling.hmm.clues import Clues
        from wenmai.labelling.hmm.emissions import MarkovScorer

        return MarkovScorer(self, Clues(self.outputs, self.hints, observe))

    def _parts(self) -> dict[str, Any]:
        settings = ("labels", "scheme", "smoothing", "unknown_words", "outputs", "hints")
        arrays = ("grams", "gram_counts", "keys", "bounds", "slots", "counts")
        return {name: getattr(self, name) for name in settings + arrays}

    def _summary(self) -> dict[str, Any]:
        options = {"order": self.order, "smoothing": self.smoothing, "unknown_words": self.unknown_words}
        return {"method": "hmm", "labels": list(self.labels), "options": options}


def _ratios(counts: Array) -> Array:
    return counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1e-300)


def _mixed(counts: Array, shorter: Array) -> Array:
    """A history that many different labels have followed is likely to be followed by yet another."""
    return _ratios(counts + NOVELTY * np.count_nonzero(counts, axis=-1, keepdims=True).clip(1) * shorter)
