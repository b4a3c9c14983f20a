"""A chain's best path and probabilities, by listing every path."""

from itertools import product

import numpy as np


def path_scores(states, edges):
    """`{path: score}`, for `states[t, y]` and `edges[t, x, y]`."""
    length, labels = states.shape
    return {
        path: sum(states[t, y] for t, y in enumerate(path))
        + sum(edges[t, path[t - 1], path[t]] for t in range(1, length))
        for path in product(range(labels), repeat=length)
    }


def probabilities(states, edges):
    """log Z, the marginals of labels, and the marginals of pairs at each position."""
    scores = path_scores(states, edges)
    total = np.logaddexp.reduce(list(scores.values()))
    marginals, pairs = np.zeros(states.shape), np.zeros(edges.shape)
    for path, score in scores.items():
        for t, y in enumerate(path if score > -np.inf else ()):
            marginals[t, y] += np.exp(score - total)
            pairs[t, path[t - 1], y] += np.exp(score - total) * (t > 0)
    return total, marginals, pairs
