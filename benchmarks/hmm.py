"""Baum-Welch, Viterbi and scoring against hmmlearn's faster implementation, on one thread.

Both take the same arrays of integers and the same starting values, and their answers are checked to agree.
"""

import logging
from collections.abc import Iterator

import numpy as np
from harness import race, table
from hmmlearn.hmm import CategoricalHMM

import wenmai

SYMBOLS, ITERATIONS = 100, 5
TOKENS = {4: 100_000, 17: 40_000, 64: 10_000}  # for each number of states


def compare(states: int, length: int) -> list[str]:
    """A row of the table, for sequences of one length."""
    random = np.random.default_rng(0)
    tables = [
        random.dirichlet(np.ones(n), rows)
        for n, rows in ((states, None), (states, states), (SYMBOLS, states))
    ]
    ours = wenmai.HMM(*tables)
    column = np.array(ours.sample(TOKENS[states]).symbols)[:, None]
    sequences = list(column.reshape(-1, length))
    lengths = [length] * len(sequences)

    def peer() -> CategoricalHMM:
        model = CategoricalHMM(
            states, n_iter=ITERATIONS, tol=-np.inf, init_params="", implementation="scaling"
        )
        model.startprob_, model.transmat_, model.emissionprob_ = (table.copy() for table in tables)
        return model

    def train() -> wenmai.HMM:
        return wenmai.HMM.train(sequences, initial=ours, iterations=ITERATIONS, threads=1)

    theirs = peer()
    assert np.allclose(train().emission, peer().fit(column, lengths).emissionprob_, rtol=1e-9, atol=1e-12)
    assert np.isclose(sum(ours.logprobs(sequences)), theirs.score(column, lengths), rtol=1e-9)
    assert np.mean(np.concatenate(ours.batch(sequences)) == theirs.predict(column, lengths)) > 0.999  # ties
    races = [
        (ITERATIONS, train, lambda: peer().fit(column, lengths)),
        (1, lambda: ours.batch(sequences, threads=1), lambda: theirs.decode(column, lengths)),
        (1, lambda: ours.logprobs(sequences, threads=1), lambda: theirs.score(column, lengths)),
    ]
    cells = [str(states), f"{len(sequences):,} of {length:,}"]
    for passes, *jobs in races:
        fast, slow = (1e9 * seconds / passes / len(column) for seconds in race(*jobs, rounds=5))
        cells.append(f"{fast:,.1f} against {slow:,.0f} ({slow / fast:.1f}x)")
    return cells


def rows() -> Iterator[list[str]]:
    for states, tokens in TOKENS.items():
        for length in (25, tokens):
            yield compare(states, length)


if __name__ == "__main__":
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)
    header = ["States", "Sequences", "Baum-Welch, an iteration", "Viterbi", "Scoring"]
    table("Nanoseconds a symbol: wenmai against hmmlearn", header, rows())
