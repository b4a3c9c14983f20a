"""The loss of every neural method, -log P(right labels), and its gradient, both from the shared chain.

The derivative by a score is the marginal probability of that label, or pair of labels, less one if it is
the right one. Where all pairs score alike, this is a softmax at each token with cross-entropy.
"""

import cython
import numpy as np
from cython.cimports.wenmai.algorithms.chain import Chain, forward_backward, padded
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import Floats, i64, size

from wenmai.core.errors import require
from wenmai.core.memory import Array, frozen, within


def gradients(states: Array, edges: Array, right: Array, lengths: Array) -> tuple[Array, Array]:
    """The derivatives by `states[s, t, y]`, and by `edges[x, y]` for each sequence s.

    Sequence s has the labels `right[s, :lengths[s]]`. The rows of both scores are `padded`.
    """
    count, longest, width = states.shape
    states = frozen(states, np.float32, count, longest, width)
    edges = frozen(edges, np.float32, -1, width)
    right, lengths = frozen(right, np.int64, count, longest), frozen(lengths, np.int64, count)
    fits = within(right, 0, len(edges)) and within(lengths, 1, longest + 1)
    require(fits and width == padded(len(edges)), "mismatched scores")
    by_states, by_edges = np.zeros_like(states), np.empty((count, *edges.shape), np.float32)
    arena: Arena = Arena()
    t: size
    for s, length in enumerate(lengths.tolist()):
        chain: Chain = Chain(length, len(edges), width, _floats(states[s]), _floats(edges), 0)
        marginals: Floats = _floats(by_states[s])
        pairs: Floats = _floats(by_edges[s])
        forward_backward(chain, marginals, pairs, arena)
        path = cython.cast(cython.pointer[i64], data_of(right[s]))
        for t in range(chain.length):
            marginals[t * chain.width + path[t]] -= 1
        for t in range(1, chain.length):
            pairs[path[t - 1] * chain.width + path[t]] -= 1
    by_states[np.abs(by_states) < 1e-12] = 0  # or the layers would make subnormal numbers, which are slow
    return by_states, by_edges


@cython.cfunc
def _floats(array: object) -> Floats:
    return cython.cast(Floats, data_of(array))
