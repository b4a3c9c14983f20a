"""Estimating an HMM: by counting when the states are seen, and by Baum-Welch when they are not.

Both end by turning counts into ratios. Baum-Welch's counts are those expected under the model so far, so
each iteration can only raise the likelihood (Baum et al., 1970).
"""

import math
import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from inspect import signature
from itertools import chain, pairwise
from numbers import Integral, Real
from typing import Any

import numpy as np

from wenmai.algorithms.markov import Counts, Markov
from wenmai.core.errors import InputError, InputTypeError, StrPath, listed, require
from wenmai.core.memory import Array, frozen
from wenmai.core.threads import CHUNK, Mapper, Progress, reporter, thread_count, workers
from wenmai.hmm.alphabet import Alphabet, items_of

Data = StrPath | Iterable[Iterable[Any]]
Names = Iterable[Hashable] | None
Estimate = tuple[tuple[Any, ...], dict[str, Any]]  # an HMM's arguments, and what to record of its training

MOST_STATES = 5000  # the tables are dense
SLACK = 1e-5  # how far from one a row may sum


def train(
    data: Data,
    method: str,
    options: dict[str, Any],
    seed: int,
    threads: int | None,
    progress: Progress | None,
) -> Estimate:
    """Check the options and run the method."""
    methods: dict[str, Callable[..., Estimate]] = {
        "baum-welch": partial(_baum_welch, seed, thread_count(threads), reporter(progress)),
        "counts": _counts,
        "chain": _chain,
    }
    require(method in list(methods), f"unknown method {method!r}; use one of {', '.join(methods)}")
    known = list(signature(methods[method]).parameters)[1:]
    for name in options:
        require(name in known, f"unknown option {name!r}; those of {method} are {', '.join(known)}")
    return methods[method](data, **options)


def _counts(data: Data, states: Names = None, symbols: Names = None, pseudocount: float = 0) -> Estimate:
    emitted, paths = labelled_of(data)
    return _counted(emitted, paths, _alphabet(states, paths, "states"), symbols, pseudocount)


def _chain(data: Data, states: Names = None, pseudocount: float = 0) -> Estimate:
    paths = sequences_of(data)
    alphabet = _alphabet(states, paths, "states")
    (start, transition, _, names, _), about = _counted(paths, paths, alphabet, alphabet.names, pseudocount)
    return (start, transition, np.eye(len(names)), names, names), about


def _counted(
    emitted: list[Any], paths: list[Any], states: Alphabet, symbols: Names, pseudocount: float
) -> Estimate:
    """Count ratios, with `pseudocount` added to every count. A row with no counts is uniform."""
    _check_number("pseudocount", pseudocount, Real)
    alphabet = _alphabet(symbols, emitted, "symbols")
    (path, bounds), codes = _encoded(states, paths, "states"), _encoded(alphabet, emitted, "symbols")[0]
    firsts = bounds[:-1][np.diff(bounds) > 0]
    later = np.delete(np.arange(len(path)), firsts)
    counts = Counts(*(np.full(shape, float(pseudocount)) for shape in _shapes(states, alphabet)))
    np.add.at(counts.start, path[firsts], 1)
    np.add.at(counts.transition, (path[later - 1], path[later]), 1)
    np.add.at(counts.emission, (path, codes), 1)
    tables = [_ratios(table, 1 / table.shape[-1]) for table in counts]
    return (*tables, states.names, alphabet.names), {"options": {"pseudocount": float(pseudocount)}}


def _baum_welch(
    seed: int,
    threads: int,
    progress: Progress,
    data: Data,
    states: int | Names = None,
    symbols: Names = None,
    iterations: int | None = None,
    tolerance: float | None = None,
    start: Any = None,
    transition: Any = None,
    emission: Any = None,
) -> Estimate:
    """Stop after `iterations`, or when one gains no more than `tolerance` for each symbol."""
    tolerance = (1e-7 if iterations is None else 0) if tolerance is None else tolerance
    iterations = 200 if iterations is None else iterations
    _check_number("seed", seed, Integral)
    _check_number("iterations", iterations, Integral)
    _check_number("tolerance", tolerance, Real)
    sequences = sequences_of(data)
    given = {"start": start, "transition": transition, "emission": emission}
    if symbols is None and emission is not None:  # its columns can only mean the numbers from 0
        symbols = range(distributions(emission, "emission", -1, -1).shape[1])
    alphabet, names = _alphabet(symbols, sequences, "symbols"), _states(states, given)
    codes, bounds = _encoded(alphabet, sequences, "symbols")
    tables = _starting(
        given, _shapes(names, alphabet), np.bincount(codes, minlength=len(alphabet.names)), seed
    )

    # Chunks are fixed and summed in order. Each has a table of counts, which it must be long enough to repay.
    cuts = np.flatnonzero(np.diff(bounds // max(CHUNK, 8 * len(alphabet.names)))) + 1
    edges = np.unique([0, *cuts, len(sequences)])
    chunks = [(codes[bounds[a] : bounds[b]], bounds[a : b + 1] - bounds[a]) for a, b in pairwise(edges)]
    history: list[float] = []
    with workers(min(threads, len(chunks))) as run:
        for done in range(iterations + 1):
            progress("training", done, iterations + 1)
            totals, counts = _expect(markov := Markov(*tables), chunks, run, done < iterations)
            for index in np.flatnonzero(totals == -np.inf)[: 0 if history else 1]:
                problem = obstacle(
                    markov, codes[bounds[index] : bounds[index + 1]], sequences[index], tables[2]
                )
                raise InputError(f"with these starting values, in sequence {index + 1} {problem}")
            total = math.fsum(totals)
            if history and total < history[-1]:  # by rounding, at a maximum
                break
            best = tables
            history.append(total)
            if counts is None or (done and total - history[-2] <= tolerance * len(codes)):
                break
            tables = [_ratios(new, old) for new, old in zip(counts, tables, strict=True)]
    progress("training", iterations + 1, iterations + 1)
    options = {"iterations": int(iterations), "tolerance": float(tolerance), "seed": int(seed)}
    return (*best, names.names, alphabet.names), {"options": options, "history": history}


def _expect(
    markov: Markov, chunks: list[tuple[Array, Array]], run: Mapper, counting: bool
) -> tuple[Array, Counts | None]:
    """Each sequence's log probability and, if `counting`, the expected counts."""
    if not counting:
        return np.concatenate(list(run(markov.logprobs, *zip(*chunks, strict=True)))), None
    totals, sums = [], None
    for part, counts in run(markov.expect, *zip(*chunks, strict=True)):
        totals.append(part)
        sums = counts if sums is None else Counts(*map(np.add, sums, counts))
    return np.concatenate(totals), sums


def _starting(
    given: dict[str, Any], shapes: list[tuple[int, ...]], frequencies: Array, seed: int
) -> list[Array]:
    """The given tables, and random ones for the rest. Emissions scatter around the symbols' frequencies."""
    random = np.random.default_rng(seed)
    drawn = [random.gamma(2, size=shape) for shape in shapes]
    drawn[2] *= frequencies + 1
    return [
        _ratios(guess if table is None else distributions(table, name, *guess.shape), 0)
        for (name, table), guess in zip(given.items(), drawn, strict=True)
    ]


def _ratios(counts: Array, otherwise: Array | float) -> Array:
    sums = counts.sum(axis=-1, keepdims=True)
    return np.where(sums > 0, counts / np.where(sums > 0, sums, 1), otherwise)


def distributions(values: Any, name: str, *shape: int) -> Array:
    """A read-only copy of probabilities whose rows each sum to one; -1 in `shape` is any length."""
    try:
        table = frozen(np.array(values, np.float64), np.float64, *shape)
    except (ValueError, TypeError):
        wanted = " by ".join("n" if length < 0 else str(length) for length in shape)
        form = f"a table of numbers, {wanted}" if len(shape) > 1 else f"a list of {wanted} probabilities"
        raise InputError(f"{name} must be {form}, not {values!r:.40}") from None
    require(((table >= 0) & (table <= 1 + SLACK)).all(), f"{name} must hold probabilities, from 0 to 1")
    sums = np.atleast_1d(table.sum(axis=-1))
    for row in np.flatnonzero(abs(sums - 1) > SLACK):
        place = f"row {row} of {name}" if table.ndim > 1 else name
        raise InputError(f"{place} sums to {sums[row]:.6g}: divide it by its sum")
    return table


def obstacle(markov: Markov, codes: Array, items: Sequence[Hashable], emission: Array) -> str:
    """Where an impossible sequence becomes so, and why."""
    best = markov.viterbi(codes, np.array([0, len(codes)], np.int64))[2]
    t = int(np.argmax(best.max(axis=1) == -np.inf))
    who = "no state that can be reached" if emission[:, codes[t] : codes[t] + 1].any() else "no state"
    symbol = np.asarray(items[t]).item() if isinstance(items[t], np.generic) else items[t]
    return f"{who} emits the symbol {symbol!r:.40} at position {t} (counting from 0), so there is no path"


def sequences_of(data: Data, items: Callable[[Any], Any] = items_of) -> list[Any]:
    """The sequences of an iterable, or of a file with one a line and spaces between its symbols."""
    if isinstance(data, str | os.PathLike):
        from wenmai.formats.corpus import read_symbols

        return read_symbols(data)
    return list(map(items, listed(data, "a path or a list of sequences")))


def labelled_of(data: Data) -> tuple[list[list[Any]], list[list[Any]]]:
    """The symbols and the states of sequences of (symbol, state), or of a file of tagged words."""
    if isinstance(data, str | os.PathLike):
        from wenmai.formats.corpus import read_tagged

        data = read_tagged(data)
    sequences = sequences_of(data, lambda sequence: listed(sequence, "a list of (symbol, state) pairs"))
    for number, sequence in enumerate(sequences, 1):
        for item in sequence:
            if not (isinstance(item, tuple | list) and len(item) == 2 and isinstance(item[1], Hashable)):
                raise InputTypeError(f"sequence {number}: expected a (symbol, state) pair, not {item!r:.40}")
    require(any(sequences), "there are no symbols in the data: a generator can be read only once")
    return [[item[0] for item in each] for each in sequences], [
        [item[1] for item in each] for each in sequences
    ]


def _alphabet(names: Names, sequences: list[Any], what: str) -> Alphabet:
    """The given names or else those in the sequences, sorted if they can be."""
    if names is None:
        items = (np.unique(each).tolist() if isinstance(each, np.ndarray) else each for each in sequences)
        try:
            names = list(dict.fromkeys(chain.from_iterable(items)))
        except TypeError as error:
            raise InputTypeError(f"{what} must be values such as strings or numbers: {error}") from None
        with suppress(TypeError):
            names = sorted(names)  # type: ignore[type-var]
    return Alphabet(names, what)


def _states(states: int | Names, given: dict[str, Any]) -> Alphabet:
    for name, table in given.items():
        if states is None and table is not None:
            states = len(distributions(table, name, *[-1] * (1 if name == "start" else 2)))
    require(
        states is not None, "say how many states to learn: states=2, or method='counts' if they are given"
    )
    if isinstance(states, Iterable):
        return Alphabet(states, "states")
    fits = isinstance(states, Integral) and 0 < states <= MOST_STATES
    require(fits, f"states must be names, or a number from 1 to {MOST_STATES:,}, not {states!r}")
    return Alphabet(range(states or 0), "states")


def _shapes(states: Alphabet, symbols: Alphabet) -> list[tuple[int, ...]]:
    count = len(states.names)
    require(0 < count <= MOST_STATES, f"there are {count:,} states; an HMM learns from 1 to {MOST_STATES:,}")
    return [(count,), (count, count), (count, len(symbols.names))]


def _encoded(alphabet: Alphabet, sequences: list[Any], what: str) -> tuple[Array, Array]:
    codes, bounds = alphabet.encode(sequences)
    require(len(codes), "there are no symbols in the data: a generator can be read only once")
    for at in np.flatnonzero(codes == len(alphabet.names))[:1]:
        index = int(np.searchsorted(bounds, at, "right")) - 1
        item = sequences[index][at - bounds[index]]
        raise InputError(
            f"sequence {index + 1} has {item!r:.40}, which is not among the {what}: name it in {what}="
        )
    return codes, bounds


def _check_number(name: str, value: Any, kind: Any) -> None:
    noun = "whole number" if kind is Integral else "number"
    fits = isinstance(value, kind) and 0 <= value < 2**63
    require(fits, f"{name} must be a {noun} from 0 up, not {value!r}")
