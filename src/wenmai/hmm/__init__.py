"""Hidden Markov models over any symbols (Rabiner, 1989).

P(states, symbols) = start[s0] emission[s0, o0] * product over t of transition[s(t-1), st] emission[st, ot]
"""

import json
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from wenmai.algorithms.markov import Markov
from wenmai.core.errors import InputError, StrPath, require
from wenmai.core.memory import Array
from wenmai.core.model import Model
from wenmai.core.threads import Progress, map_chunks
from wenmai.hmm import training
from wenmai.hmm.alphabet import Alphabet
from wenmai.hmm.training import Data, distributions, labelled_of, sequences_of

if TYPE_CHECKING:
    from wenmai.metrics import Report

Symbols = Iterable[Hashable]


class Working(NamedTuple):
    """An HMM's tables for one sequence, with a row for each of the `symbols` and a column for each state."""

    symbols: list[Any]
    states: tuple[Any, ...]
    path: list[Any]  # empty if the sequence is impossible
    score: float  # the log probability of the path and the symbols together
    logprob: float
    best: Array  # the log probability of the best path to each state
    forward: Array
    backward: Array
    posteriors: Array


class Sample(NamedTuple):
    """Symbols, and the states that emitted them."""

    symbols: list[Any]
    states: list[Any]


class HMM(Model[Symbols, list[Any]]):
    """Symbols to their most probable states.

    >>> transition, emission = [[0.7, 0.3], [0.4, 0.6]], [[0.1, 0.9], [0.8, 0.2]]
    >>> hmm = HMM([0.8, 0.2], transition, emission, states=["hot", "cold"], symbols=["tea", "ice"])
    >>> hmm(["ice", "tea", "tea"])
    ['hot', 'cold', 'cold']

    Each row of `transition[from, to]` and `emission[state, symbol]` sums to one. Without names, states and
    symbols are numbered from 0.
    """

    kind = "hmm"

    def __init__(
        self,
        start: Any,
        transition: Any,
        emission: Any,
        states: Iterable[Hashable] | None = None,
        symbols: Iterable[Hashable] | None = None,
    ) -> None:
        self.start = distributions(start, "start", -1)
        count = len(self.start)
        self.transition = distributions(transition, "transition", count, count)
        self.emission = distributions(emission, "emission", count, -1)
        self._states = Alphabet(range(count) if states is None else states, "states")
        self._symbols = Alphabet(range(self.emission.shape[1]) if symbols is None else symbols, "symbols")
        self.states: tuple[Any, ...] = self._states.names
        self.symbols: tuple[Any, ...] = self._symbols.names
        named = len(self.states), len(self.symbols)
        require(
            named == self.emission.shape, f"{named} states and symbols, but emission is {self.emission.shape}"
        )
        self._markov = Markov(self.start, self.transition, self.emission)

    @classmethod
    def chain(cls, start: Any, transition: Any, states: Iterable[Hashable] | None = None) -> Self:
        """A plain Markov chain: each state emits its own name."""
        names = None if states is None else Alphabet(states, "states").names
        return cls(start, transition, np.eye(len(distributions(start, "start", -1))), names, names)

    @classmethod
    def train(
        cls,
        data: Data,
        *,
        method: str = "baum-welch",
        seed: int = 0,
        threads: int | None = None,
        progress: Progress | None = None,
        **options: Any,
    ) -> Self:
        """Learn from sequences, or from a file of them.

        `"baum-welch"` takes `states` (a number or names), `symbols`, `iterations`, `tolerance` and starting
        values: `start`, `transition` and `emission`, or an `initial` HMM. `"counts"` counts sequences of
        (symbol, state) and `"chain"` those of a plain Markov chain; both take `states` and `pseudocount`.
        """
        if (initial := options.pop("initial", None)) is not None:
            require(
                isinstance(initial, HMM) and method == "baum-welch", "initial takes an HMM for Baum-Welch"
            )
            options = initial._parts() | options
        parts, about = training.train(data, method, options, seed, threads, progress)
        return cls(*parts).described(method=method, **about)

    @property
    def history(self) -> tuple[float, ...]:
        """The training data's log likelihood at the start of Baum-Welch and after each iteration."""
        return tuple(self._about.get("history", ()))

    def __call__(self, symbols: Symbols, /) -> list[Any]:
        return self._chunk([symbols])[0]

    def logprob(self, symbols: Symbols, algorithm: str = "forward") -> float:
        """The log probability of the sequence, by the `"forward"` or the `"backward"` algorithm."""
        require(algorithm in ("forward", "backward"), f"use 'forward' or 'backward', not {algorithm!r}")
        if algorithm == "backward":
            return self._markov.log_backward(self._codes(symbols))[1]
        return self._logprobs([self._symbols.items(symbols)])[0]

    def logprobs(self, sequences: Data, threads: int | None = None) -> list[float]:
        """`logprob` of each sequence."""
        return map_chunks(self._logprobs, sequences_of(sequences, self._symbols.items), threads)

    def perplexity(self, sequences: Data, threads: int | None = None) -> float:
        """exp(-log probability / symbols), over all the sequences."""
        sequences = sequences_of(sequences, self._symbols.items)
        require(length := sum(map(len, sequences)), "there are no symbols in the data")
        with np.errstate(over="ignore"):
            return float(np.exp(-math.fsum(self.logprobs(sequences, threads)) / length))

    def forward(self, symbols: Symbols) -> Array:
        """`[t, s]` is log P(the symbols up to and including t, state s at t)."""
        return self._markov.log_forward(self._codes(symbols))[0]

    def backward(self, symbols: Symbols) -> Array:
        """`[t, s]` is log P(the symbols after t | state s at t)."""
        return self._markov.log_backward(self._codes(symbols))[0]

    def posteriors(self, symbols: Symbols) -> Array:
        """`[t, s]` is P(state s at t | all the symbols)."""
        items = self._symbols.items(symbols)
        totals, table = self._markov.smooth(*self._symbols.encode([items]), None)
        if totals[0] == -np.inf:
            raise self._impossible(items)
        return table

    def sample(self, length: int, seed: int = 0) -> Sample:
        """A random sequence. The same seed gives the same one."""
        for name, value in (("length", length), ("seed", seed)):
            require(isinstance(value, Integral) and value >= 0, f"{name} must be 0 or more, not {value!r}")
        states, symbols = self._markov.sample(np.random.default_rng(seed).random((length, 2)))
        bounds = np.array([0, length], np.int64)
        return Sample(self._symbols.decode(symbols, bounds)[0], self._states.decode(states, bounds)[0])

    def explain(self, symbols: Symbols) -> Working:
        """The tables of Viterbi's, the forward and the backward algorithm."""
        items = self._symbols.items(symbols)
        codes, bounds = self._symbols.encode([items])
        path, (score,), best = self._markov.viterbi(codes, bounds)
        (total,), posteriors = self._markov.smooth(codes, bounds, None)
        states = self._states.decode(path, bounds)[0] if score > -np.inf else []
        tables = best, self.forward(items), self.backward(items), posteriors
        return Working(list(items), self.states, states, float(score), float(total), *tables)

    def evaluate(self, gold: Data, *, threads: int | None = None) -> "Report":
        """Score the best states against sequences of (symbol, state), or a file of them.

        If no gold state is one of the model's, as after Baum-Welch, each of the model's stands for the one
        that it meets most often. All the states of an impossible sequence count as missed.
        """
        from wenmai.metrics import score_spans

        symbols, states = labelled_of(gold)
        paths = map_chunks(self._paths, symbols, threads)
        met = Counter(pair for both in zip(paths, states, strict=True) for pair in zip(*both, strict=False))
        names = {state: str(state) for state in self.states}
        if set(names.values()).isdisjoint(str(state) for sequence in states for state in sequence):
            names = {ours: str(theirs) for (ours, theirs), _ in reversed(met.most_common())}
        right = sum(count for (ours, theirs), count in met.items() if names[ours] == str(theirs))
        wanted = [[(t, t + 1, str(state)) for t, state in enumerate(path)] for path in states]
        given = [[(t, t + 1, names[state]) for t, state in enumerate(path)] for path in paths]
        return score_spans(wanted, given, accuracy=right / sum(map(len, states)))

    def save(self, path: StrPath) -> None:
        try:
            json.dumps([self.states, self.symbols], allow_nan=False)
        except (TypeError, ValueError) as error:
            raise InputError(
                f"only names that are strings, numbers or tuples can be saved: {error}"
            ) from None
        super().save(path)

    def _codes(self, symbols: Symbols) -> Array:
        return self._symbols.encode([self._symbols.items(symbols)])[0]

    def _logprobs(self, sequences: Sequence[Symbols]) -> list[float]:
        return self._markov.logprobs(*self._symbols.encode(sequences)).tolist()

    def _paths(self, sequences: Sequence[Symbols]) -> list[list[Any]]:
        """The best states of each sequence; none for one that is impossible."""
        codes, bounds = self._symbols.encode(sequences)
        states, scores, _ = self._markov.viterbi(codes, bounds)
        paths = self._states.decode(states, bounds)
        for index in np.flatnonzero(scores == -np.inf):
            paths[index] = []
        return paths

    def _chunk(self, items: list[Symbols]) -> list[list[Any]]:
        sequences = [self._symbols.items(item) for item in items]
        paths = self._paths(sequences)
        for sequence, path in zip(sequences, paths, strict=True):
            if len(path) < len(sequence):
                raise self._impossible(sequence)
        return paths

    def _impossible(self, items: Sequence[Hashable]) -> InputError:
        return InputError(training.obstacle(self._markov, self._codes(items), items, self.emission))

    def _parts(self) -> dict[str, Any]:
        return {
            name: getattr(self, name) for name in ("start", "transition", "emission", "states", "symbols")
        }

    def _summary(self) -> dict[str, Any]:
        return {"states": list(map(str, self.states)), "symbols": len(self.symbols)}
