"""The n best paths through a chain, from the table that Viterbi fills (Soong and Huang, 1991).

`best[t, y]` tells exactly what it costs to change a path's label at t and take the best way back from
there. Every path is a better one with one such *detour*, earlier than the last detour of that one. So a
heap of detours gives the paths in order, each for one pass over the sequence.
"""

import heapq
from collections.abc import Sequence
from itertools import count

import numpy as np

from wenmai.algorithms.chain import Trellis
from wenmai.core.memory import Array


def nbest(trellis: Trellis, n: int) -> list[tuple[list[int], float]]:
    """Up to n paths and their scores, best first. Forbidden paths are left out."""
    length, labels = trellis.states.shape
    if not length or trellis.score == -np.inf:
        return [] if length else [([], 0.0)]
    best, edges = trellis.best, _edges(trellis)
    found: list[tuple[list[int], float]] = []
    order = count()  # of equal scores, the first found comes first
    heap = [(0.0, next(order), trellis.path.tolist(), length, 0)]
    while heap and len(found) < n:
        loss, _, path, turn, label = heapq.heappop(heap)
        if turn < length:
            path = [*path[:turn], label, *path[turn + 1 :]]
            for t in range(turn, 0, -1):
                before = int((best[t - 1] + edges[t, :, path[t]]).argmax())
                if before == path[t - 1]:  # back on the old path, which is the best way from here
                    break
                path[t - 1] = before
        found.append((path, trellis.score - loss))

        ways = best[:turn].astype(np.float64)  # [t, y]: to y at t, and on along the path
        ways[: length - 1] += edges[np.arange(1, length)[:turn], :, path[1 : turn + 1]]
        costs = np.maximum(ways[np.arange(turn), path[:turn], None] - ways, 0)
        costs[np.arange(turn), path[:turn]] = np.inf
        for place in _least(costs.ravel(), n - len(found)):
            t, y = divmod(place, labels)
            heapq.heappush(heap, (loss + float(costs[t, y]), next(order), path, t, y))
    return found


def path_score(trellis: Trellis, path: Sequence[int]) -> float:
    """The sum of the scores along a path; minus infinity if it is forbidden."""
    places, labels = np.arange(len(path)), np.array(path, np.intp)
    moves = _edges(trellis)[places[1:], labels[:-1], labels[1:]]
    return float(trellis.states[places, labels].sum(dtype=np.float64) + moves.sum(dtype=np.float64))


def _edges(trellis: Trellis) -> Array:
    length, labels = trellis.states.shape
    return np.broadcast_to(trellis.edges, (length, labels, labels))


def _least(costs: Array, most: int) -> list[int]:
    """The places of the smallest finite costs."""
    places = np.flatnonzero(costs < np.inf)
    return (places[np.argpartition(costs[places], most)[:most]] if most < len(places) else places).tolist()
