"""Hidden Markov models, by listing every path."""

from itertools import product

import numpy as np


def path_logprobs(start, transition, emission, symbols):
    """`{states: log P(states, symbols)}`"""
    with np.errstate(divide="ignore"):
        start, transition, emission = map(np.log, (start, transition, emission))
    return {
        path: sum(
            (transition[path[t - 1], state] if t else start[state]) + emission[state, symbols[t]]
            for t, state in enumerate(path)
        )
        for path in product(range(len(start)), repeat=len(symbols))
    }


def expectations(start, transition, emission, symbols):
    """The log probability, the posteriors, and the expected counts of transitions and of emissions."""
    paths = path_logprobs(start, transition, emission, symbols)
    total = np.logaddexp.reduce(list(paths.values()))
    posteriors, moves, emitted = np.zeros((len(symbols), len(start))), 0 * transition, 0 * emission
    for path, score in paths.items():
        for t, state in enumerate(path if score > -np.inf else ()):
            posteriors[t, state] += np.exp(score - total)
            emitted[state, symbols[t]] += np.exp(score - total)
            moves[path[t - 1], state] += np.exp(score - total) * (t > 0)
    return total, posteriors, moves, emitted
