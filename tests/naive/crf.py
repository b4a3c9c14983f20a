"""A CRF over exact words with every possible weight, fitted by plain gradient descent."""

from collections import defaultdict

import numpy as np

from naive.chain import probabilities


def scores(weights, templates, words):
    """`templates` are (is an edge, offsets). Returns both scores, and the features at each place."""
    labels = len(weights[True, (), ()])
    states, edges, present = np.zeros((len(words), labels)), np.zeros((len(words), labels, labels)), []
    for t in range(len(words)):
        for edge, offsets in [(True, ()), *templates]:
            values = tuple(words[t + k] if 0 <= t + k < len(words) else t + k < 0 for k in offsets)
            if t or not edge:
                shape = (labels, labels) if edge else labels
                (edges if edge else states)[t] += weights.setdefault((edge, offsets, values), np.zeros(shape))
                present.append((t, (edge, offsets, values)))
    return states, edges, present


def fit(data, templates, labels, l1, l2, steps=400):
    """Minimise  -log likelihood + l1 * |w| + l2 * w**2 / 2  over `data`, a dict from sentences to counts."""
    weights, rate = {(True, (), ()): np.zeros((labels, labels))}, 0.5 / sum(data.values())
    for _ in range(steps):
        gradient = defaultdict(float)
        for (words, path), count in data.items():
            states, edges, present = scores(weights, templates, words)
            _, marginals, pairs = probabilities(states, edges)
            for t, y in enumerate(path):
                marginals[t, y] -= 1
                pairs[t, path[t - 1], y] -= t > 0
            for t, feature in present:
                gradient[feature] += count * (pairs[t] if feature[0] else marginals[t])
        for feature, slope in gradient.items():
            moved = weights[feature] - rate * (slope + l2 * weights[feature])
            weights[feature] = np.sign(moved) * np.maximum(np.abs(moved) - rate * l1, 0)
    return weights
