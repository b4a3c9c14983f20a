"""Paths through a lattice: a row of positions joined by labelled arcs, each label with a cost.

    rest[i] = min over arcs from i of (cost[label] + rest[end])

Of equally cheap arcs the last in the lattice wins, and that is the longest. A path is a list of indexes into
the arcs; each kernel writes one to `path`, which has room for an index a position, and returns its length.
"""

from collections.abc import Sequence

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.wenmai.algorithms.lattice import Arc, Lattice
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import i32, size

from wenmai.core.errors import require


def search(length: size, spans: Sequence[tuple[int, int, float]]) -> tuple[float, list[int]]:
    """The least cost from 0 to `length` over ordered (start, end, cost) spans, and that path's indexes.

    Without a path, the cost is infinite and the list is empty.
    """
    require(0 <= length < 1 << 30, "a lattice's length must be from 0 to 2^30")
    arena: Arena = Arena()
    arcs = cython.cast(cython.pointer[Arc], arena.take(len(spans), cython.sizeof(Arc)))
    costs = cython.cast(cython.p_double, arena.take(len(spans), cython.sizeof(cython.double)))
    rest = cython.cast(cython.p_double, arena.take(length + 1, cython.sizeof(cython.double)))
    path = cython.cast(cython.pointer[i32], arena.take(length, cython.sizeof(i32)))
    k: size
    for k, (start, end, cost) in enumerate(spans):
        in_order = (arcs[k - 1].start if k else 0) <= start < end <= length
        require(in_order and cost > -INFINITY, "spans must be in order, inside the lattice, with real costs")
        arcs[k], costs[k] = Arc(start=start, end=end, label=k), cost
    steps: size = cheapest_path(Lattice(length=length, arcs=arcs, count=len(spans)), costs, rest, path)
    return rest[0], [path[k] for k in range(steps)]


def cheapest_path(
    lattice: Lattice,
    costs: cython.pointer[cython.const[cython.double]],
    rest: cython.p_double,
    path: cython.pointer[i32],
) -> size:
    """Also fills `rest`, whose first value is the path's cost: infinite, with no steps, if there is none."""
    k: size
    for k in range(lattice.length):
        rest[k], path[k] = INFINITY, 0
    rest[lattice.length] = 0
    for k in range(lattice.count - 1, -1, -1):
        arc: Arc = lattice.arcs[k]
        cost: cython.double = costs[arc.label] + rest[arc.end]
        best: cython.double = rest[arc.start]
        # Which arc wins cannot be foreseen, so this is arithmetic and not a branch.
        path[arc.start] += (k - path[arc.start]) & -cython.cast(i32, cost < best)
        rest[arc.start] = min(best, cost)
    return _follow(lattice, path) if rest[0] < INFINITY else 0


def longest_first(lattice: Lattice, path: cython.pointer[i32]) -> size:
    """From the start, always take the longest arc. One must leave every position."""
    k: size
    for k in range(lattice.count):
        path[lattice.arcs[k].start] = k
    return _follow(lattice, path)


def longest_last(lattice: Lattice, path: cython.pointer[i32]) -> size:
    """The same from the end, backwards. An arc must reach every position."""
    k: size
    for k in range(lattice.count - 1, -1, -1):
        path[lattice.arcs[k].end - 1] = k
    first: size = lattice.length
    at: size = lattice.length
    while at > 0:
        first -= 1
        path[first] = path[at - 1]
        at = lattice.arcs[path[first]].start
    for k in range(first, lattice.length):
        path[k - first] = path[k]
    return lattice.length - first


def write_arcs(
    labels: cython.pointer[cython.const[i32]],
    depth: size,
    width: size,
    first: size,
    last: size,
    arcs: cython.pointer[Arc],
) -> size:
    """Write the arcs from positions `first` to `last`, given as `Trie.match_all` gives them, and count them.

    `labels[k * width + i]` is that of the arc of length k + 1 from `first + i`, or 0 for none. An arc of
    length 1 is written even so. `arcs` has room for `depth` a position.
    """
    count: size = 0
    i: size
    k: size
    for i in range(last - first):
        arcs[count] = Arc(start=first + i, end=first + i + 1, label=labels[i])
        count += 1
        for k in range(1, depth):
            label: i32 = labels[k * width + i]
            arcs[count] = Arc(start=first + i, end=first + i + k + 1, label=label)
            count += label != 0
    return count


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _follow(lattice: Lattice, path: cython.pointer[i32]) -> size:
    """Turn the arc chosen at each position into the arcs met on the way from the start."""
    steps: size = 0
    at: size = 0
    while at < lattice.length:
        path[steps] = path[at]
        at = lattice.arcs[path[steps]].end
        steps += 1
    return steps
