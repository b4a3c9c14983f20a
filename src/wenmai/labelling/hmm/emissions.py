# cython: infer_types=True
"""A counted HMM in the form that runs. Emissions come by Bayes's rule from the labels that a word has had:

    P(word | label) = P(label | word) * count(word) / count(label)
    P(label | word) = (count(word, label) + doubt * guess[label]) / (count(word) + doubt)

With no doubt, that is count(word, label) / count(label). An unknown word has only the guess, and counts as
seen once. Each chain of hints refines the labels of all words step by step, in the same way, and the guess
is the product of what the chains say, each to the power of its weight.
"""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY, log, pow
from cython.cimports.libc.string import memcpy
from cython.cimports.wenmai.algorithms.chain import Chain, arrays_of, padded
from cython.cimports.wenmai.algorithms.linear import add_floats
from cython.cimports.wenmai.algorithms.trigrams import Trigrams
from cython.cimports.wenmai.core.hashtable import HashTable
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import Floats, f32, i32, i64, size, u16, u32, u64
from cython.cimports.wenmai.labelling.hmm.clues import Clues
from cython.cimports.wenmai.labelling.observer import Source, record_of
from cython.cimports.wenmai.labelling.scorer import Scorer
from cython.cimports.wenmai.text.columns import Columns
from cython.cimports.wenmai.text.tokens import Tokens

from wenmai.algorithms.chain import Trellis, solve
from wenmai.core.errors import InputError, require
from wenmai.core.memory import Array

WORD_DOUBT = cython.declare(cython.double, 0.5)  # in tokens
HINT_DOUBT = cython.declare(cython.double, 3)  # in words
MOST_READY = 1 << 20  # scores worked out in advance, for the most frequent words


@cython.final
@cython.cclass
class MarkovScorer(Scorer):
    """Scores a chain with log probabilities. For order 3 it scores only emissions, and searches itself."""

    clues: Clues
    table: HashTable
    trigrams: Trigrams
    arrays: list[Array]
    transitions: Array
    count: size
    width: size
    doubt: cython.double
    guesses_unknown: cython.bint
    bounds: cython.pointer[i64]
    slots: cython.pointer[u16]
    counts: cython.p_double
    totals: cython.p_double  # of each label
    prior: cython.p_double
    chains: size
    weights: cython.p_double
    lengths: cython.pointer[i64]
    edges: Floats  # the matrix, then a row for the first position and one for the last
    ready: Floats
    ready_count: size

    def __init__(self, hmm: Any, clues: Clues) -> None:
        super().__init__(hmm.labels)
        self.clues, self.table, self.arrays = clues, HashTable(hmm.keys), []
        self.count, self.width = len(hmm.labels), padded(len(hmm.labels))
        self.doubt = WORD_DOUBT if hmm.smoothing else 0
        self.guesses_unknown = hmm.smoothing or hmm.unknown_words
        self.bounds = cython.cast(cython.pointer[i64], self.keep(hmm.bounds))
        self.slots = cython.cast(cython.pointer[u16], self.keep(hmm.slots))
        self.counts = cython.cast(cython.p_double, self.keep(hmm.counts))
        totals = np.where(hmm.totals() > 0, hmm.totals(), 0.5)  # a scheme has labels that the data may lack
        self.totals = cython.cast(cython.p_double, self.keep(totals))
        self.prior = cython.cast(cython.p_double, self.keep(totals / totals.sum()))
        self.chains = len(hmm.hints)
        self.weights = cython.cast(cython.p_double, self.keep(np.array([hint[0] for hint in hmm.hints])))
        lengths = np.array([len(hint[1]) for hint in hmm.hints], np.int64)
        self.lengths = cython.cast(cython.pointer[i64], self.keep(lengths))

        self.transitions = hmm.transitions()
        with np.errstate(divide="ignore"):
            logs = np.log(self.transitions)
        self.trigrams = Trigrams(logs) if hmm.order == 3 else None
        edges = np.zeros((self.count + 2, self.width), np.float32)
        if hmm.order == 2:
            edges[:, : self.count] = np.vstack([logs, logs[:, self.count]])[:, : self.count]
        self.edges = cython.cast(Floats, self.keep(edges))

        words: cython.pointer[Source] = clues.observer.sources
        self.ready_count = min(words.count, MOST_READY // self.width)
        self.ready = cython.cast(Floats, self.keep(np.zeros((self.ready_count, self.width), np.float32)))
        work = cython.cast(cython.p_double, self.keep(np.empty(3 * self.count)))
        symbol: size
        for symbol in range(self.ready_count):
            self.add_emissions(0, record_of(words, symbol), work, self.ready + symbol * self.width)

    def transition(self, labels: Sequence[str | None]) -> float:
        """The probability of the last label after the others. `None` is the sentence's start or end."""
        order = self.transitions.ndim
        require(len(labels) == order, f"a model of order {order} takes {order} labels")
        return float(self.transitions[tuple([self.count if y is None else self.number(y) for y in labels])])

    def emission(self, label: Any, word: Any) -> float:
        """The probability that the label emits the word."""
        tokens: Columns = Columns(
            [word] if self.clues.outputs == 1 else [[word] * self.clues.outputs], self.clues.outputs
        )
        require(word, "the word is empty")
        source: cython.pointer[Source] = self.clues.observer.observe(tokens.columns, tokens.arena)
        work = cython.cast(cython.p_double, tokens.arena.take(3 * self.count, cython.sizeof(cython.double)))
        self.emissions(0, record_of(source, source.symbols[0]), work)
        return work[cython.cast(size, self.number(label))]

    def number(self, label: Any) -> int:
        require(label in self.labels, f"this model has no label {label!r}; it has {', '.join(self.labels)}")
        return self.labels.index(label)

    def solve(self, states: Array, edges: Array, starts: Sequence[int]) -> Trellis:
        return solve(states, edges) if self.trigrams is None else self.trigrams.solve(states, starts)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def score(
        self, columns: cython.pointer[cython.const[Tokens]], chain: cython.pointer[Chain], arena: Arena
    ) -> cython.int:
        n, width = columns[0].count, self.width
        sources: cython.pointer[Source] = self.clues.observer.observe(columns, arena)
        states = cython.cast(Floats, arena.zeros(n * width, cython.sizeof(f32)))
        work = cython.cast(cython.p_double, arena.take(3 * self.count, cython.sizeof(cython.double)))
        k: size
        t: size
        for k in range(self.clues.outputs):
            source = sources + self.clues.clues[k].source
            for t in range(n):
                if k == 0 and source.symbols[t] < self.ready_count:
                    add_floats(states + t * width, self.ready + source.symbols[t] * width, width)
                else:
                    self.add_emissions(k, record_of(source, source.symbols[t]), work, states + t * width)
        add_floats(states, self.edges + self.count * width, width)
        add_floats(states + (n - 1) * width, self.edges + (self.count + 1) * width, width)
        chain[0] = Chain(n, self.count, width, states, self.edges, 0)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def best_path(self, chain: Chain, path: cython.pointer[i32], arena: Arena) -> cython.double:
        score: cython.double
        if self.trigrams is None:
            score = Scorer.best_path(self, chain, path, arena)
        else:
            best = cython.cast(Floats, arena.take(chain.length * chain.width, cython.sizeof(f32)))
            score = self.trigrams.viterbi(chain, best, path, arena)
        if not score > -INFINITY:
            with cython.gil:
                self.refuse(chain)
        return score

    @cython.cfunc
    def refuse(self, chain: Chain) -> cython.int:
        """Say where a sequence becomes impossible, as it can without smoothing."""
        states, edges = arrays_of(chain)
        dead = np.flatnonzero(self.solve(states, edges, [0]).best.max(axis=1) == -np.inf)
        place = f"at position {dead[0]} (counting from 0)" if len(dead) else "at its end"
        raise InputError(
            f"the sequence has something {place} that training never saw, so no labels are possible; "
            "train with smoothing"
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def add_emissions(
        self, output: size, record: cython.pointer[u32], work: cython.p_double, row: Floats
    ) -> cython.void:
        self.emissions(output, record, work)
        y: size
        for y in range(self.count):
            row[y] += log(work[y])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def emissions(self, output: size, record: cython.pointer[u32], out: cython.p_double) -> cython.void:
        """Write the probability that each label emits this. Two spare rows follow `out`."""
        memcpy(out, self.prior, self.count * cython.sizeof(cython.double))
        if output == 0 and self.chains:
            self.guess(record, out)
        seen: cython.double = self.refine(self.clues.key(output, record), self.doubt, out)
        if not seen and self.guesses_unknown:
            seen = 1
        y: size
        for y in range(self.count):
            out[y] = out[y] * seen / self.totals[y]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def guess(self, record: cython.pointer[u32], out: cython.p_double) -> cython.void:
        """Turn the labels' prior into their probabilities given the word's spelling."""
        base, chain = out + self.count, out + 2 * self.count
        clue: size = self.clues.outputs
        self.refine(self.clues.key(clue, record), HINT_DOUBT, out)
        memcpy(base, out, self.count * cython.sizeof(cython.double))
        k: size
        y: size
        for k in range(self.chains):
            memcpy(chain, base, self.count * cython.sizeof(cython.double))
            last: size = clue + self.lengths[k]
            while clue < last:
                clue += 1
                self.refine(self.clues.key(clue, record), HINT_DOUBT, chain)
            for y in range(self.count):
                out[y] *= pow(chain[y] / base[y], self.weights[k])
        total: cython.double = 0
        for y in range(self.count):
            total += out[y]
        for y in range(self.count):
            out[y] /= total

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def refine(self, key: u64, doubt: cython.double, chances: cython.p_double) -> cython.double:
        """Mix the key's counts, if it has any, with `doubt` times the chances; return their sum."""
        row: i64 = self.table.get(key)
        if row < 0:
            return 0
        seen: cython.double = 0
        k: size
        for k in range(self.bounds[row], self.bounds[row + 1]):
            seen += self.counts[k]
        for k in range(self.count):
            chances[k] *= doubt / (seen + doubt)
        for k in range(self.bounds[row], self.bounds[row + 1]):
            chances[self.slots[k]] += self.counts[k] / (seen + doubt)
        return seen

    @cython.cfunc
    def keep(self, array: object) -> cython.p_void:
        """The address of an array that lives as long as the scorer."""
        self.arrays.append(array)  # type: ignore[arg-type]
        return data_of(array)
