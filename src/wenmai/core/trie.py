"""A double-array trie from strings to positive numbers (Aoe, 1989).

The child of node n by character c is node `base[n] + rank[c]`, if that node's parent is n. So a step
is one look-up whatever the alphabet's size. Characters are ranked by frequency, which packs the array.
"""

from collections.abc import Iterator, Mapping

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.wenmai.core.memory import data_of
from cython.cimports.wenmai.core.native import i32, i64, prefetch, size, u32
from cython.cimports.wenmai.core.trie import Node, Walk, child_of

from wenmai.core.errors import require
from wenmai.core.memory import Array, frozen, within


@cython.final
@cython.cclass
class Trie:
    """`nodes` has a row (base, parent, value) for each node, the root first. `build` makes one."""

    def __init__(self, nodes: Array, alphabet: Array) -> None:
        self.nodes = frozen(nodes, np.int32, -1, 3)
        self.alphabet = frozen(alphabet, np.uint32, -1)
        require(
            len(nodes)
            and nodes[0, 1] == -1
            and within(nodes[:, 0], 0, len(nodes) - len(alphabet))
            and within(alphabet, 0, 0x110000),
            "a trie points outside itself",
        )
        self.last_code = int(alphabet.max(initial=0)) + 1
        self.storage = np.zeros(self.last_code + 1, np.int32)
        self.storage[alphabet] = np.arange(1, len(alphabet) + 1)
        self.node = cython.cast(cython.pointer[Node], data_of(self.nodes))
        self.symbols = cython.cast(cython.pointer[i32], data_of(self.storage))

    def __getitem__(self, key: str) -> int:
        """The key's value, or 0."""
        codes = codes_of(key)
        return self.find(cython.cast(cython.pointer[u32], data_of(codes)), len(codes))

    def items(self) -> Iterator[tuple[str, int]]:
        """Every key with its value, shortest first."""
        base, parent, value = self.nodes.T
        level = {0: ""}
        while level:
            children = np.flatnonzero(np.isin(parent, list(level)))
            codes = self.alphabet[children - base[parent[children]] - 1]
            steps = zip(children.tolist(), parent[children].tolist(), codes.tolist(), strict=True)
            level = {child: level[node] + chr(code) for child, node, code in steps}
            yield from (
                item for item in zip(level.values(), value[children].tolist(), strict=True) if item[1]
            )

    def matches(self, text: str) -> list[tuple[int, int, int]]:
        """The (start, end, value) of every key in a short text, in order."""
        codes, values = codes_of(text), np.zeros((len(text) + 5, len(text) + 1), np.int32).reshape(-1)
        rows = cython.cast(cython.pointer[i32], data_of(values))
        length: size = len(text)
        self.match_all(
            cython.cast(cython.pointer[u32], data_of(codes)), length, length, rows, rows + length * length
        )
        found = values[: length * length].reshape(length, length).T
        return [(start, start + k + 1, int(found[start, k])) for start, k in np.argwhere(found).tolist()]

    def walk(self, node: i32, codes: cython.pointer[cython.const[u32]], length: size) -> i32:
        """The node that the codes lead to from `node`, or -1."""
        i: size = 0
        while node >= 0 and i < length:
            node = child_of(self, node, codes[i])
            i += 1
        return node

    def find(self, codes: cython.pointer[cython.const[u32]], length: size) -> i32:
        node: i32 = self.walk(0, codes, length)
        return self.node[node].value if node >= 0 else 0

    def match_all(
        self,
        codes: cython.pointer[cython.const[u32]],
        length: size,
        longest: size,
        values: cython.pointer[i32],
        scratch: cython.pointer[i32],
    ) -> size:
        """Find every key in a text: `values[k * length + i]` is the value of `codes[i : i + k + 1]`.

        Returns how many rows of `values` were written, at most `longest`. `scratch` holds 4 * length + 1.
        All walks advance together, so no step waits for another and none needs a branch.
        """
        node: cython.pointer[Node] = self.node
        symbols: cython.pointer[i32] = scratch
        walks = cython.cast(cython.pointer[Walk], scratch + length + 1)
        i: size
        for i in range(length):
            symbols[i] = self.symbols[min(codes[i], self.last_code)]
            walks[i] = Walk(start=i, node=0, child=node[0].base + symbols[i])
        symbols[length] = 0
        depth: size = 0
        count: size = length
        while count and depth < longest:
            row: cython.pointer[i32] = values + depth * length
            memset(row, 0, length * cython.sizeof(i32))
            depth += 1
            for i in range(count):
                walk: Walk = walks[i]
                child: Node = node[walk.child]
                found: i32 = -cython.cast(i32, child.parent == walk.node)  # all ones or all zeros
                row[walk.start] = child.value & found
                following: i32 = symbols[walk.start + depth]
                found &= -cython.cast(i32, (child.base != 0) & (following != 0))
                walks[i].node, walks[i].child = walk.child, (child.base + following) & found
                prefetch(node + walks[i].child)
            # A walk that has ended tries the root, which is no one's child. Few end at the first step.
            if 1 < depth < longest:
                alive: size = 0
                for i in range(count):
                    walk = walks[i]
                    walks[alive] = walk
                    alive += walk.child != 0
                count = alive
        return depth


def codes_of(text: str) -> Array:
    """The code points of a string, lone surrogates included."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def build(entries: Mapping[str, int]) -> Trie:
    """The trie of some non-empty keys with positive values."""
    keys = sorted(entries)
    letters, ranks, counts = np.unique(codes_of("".join(keys)), return_inverse=True, return_counts=True)
    order = np.argsort(-counts, kind="stable")
    symbols = (np.argsort(order)[ranks] + 1).astype(np.int32)
    starts = np.cumsum([0, *map(len, keys)], dtype=np.int64)
    values = np.array([entries[key] for key in keys], np.int32)
    return Trie(_lay_out(symbols, starts, values, len(letters)), letters[order])


def _lay_out(all_symbols: Array, all_starts: Array, all_values: Array, letters: size) -> Array:
    """Place the nodes breadth first. Key k is `symbols[starts[k] : starts[k + 1]]`; keys are sorted."""
    symbols = cython.cast(cython.pointer[i32], data_of(all_symbols))
    starts = cython.cast(cython.pointer[i64], data_of(all_starts))
    values = cython.cast(cython.pointer[i32], data_of(all_values))
    nodes: Array = np.empty((0, 3), np.int32)
    family = np.empty(letters + 1, np.int32)
    children = cython.cast(cython.pointer[i32], data_of(family))
    # Families of about one size share a cursor, which trails their places: the search stays linear.
    cursors = [1] * 32
    queue = [(0, 0, 0, len(all_values))]  # a node, its depth, and the range of keys that pass through it
    node: cython.pointer[Node] = cython.NULL
    top: size = 0
    at: i32
    depth: size
    first: size
    last: size
    key: size
    k: size
    for at, depth, first, last in queue:
        if len(nodes) < top + 2 * letters + 3:
            nodes = np.concatenate(
                [nodes, np.tile(np.array([0, -1, 0], np.int32), (top + 2 * letters + 3, 1))]
            )
            node = cython.cast(cython.pointer[Node], data_of(nodes))
        if first < last and starts[first + 1] - starts[first] == depth:
            node[at].value = values[first]
            first += 1
        bounds: list[size] = []
        for key in range(first, last):
            if not bounds or symbols[starts[key] + depth] != children[len(bounds) - 1]:
                children[len(bounds)] = symbols[starts[key] + depth]
                bounds.append(key)
        count: size = len(bounds)
        if count:
            base: size = _first_fit(node, children, count, cursors[int(count).bit_length()])
            cursors[int(count).bit_length()] += (base - cursors[int(count).bit_length()] + 15) // 16
            node[at].base = base
            top = max(top, base)
            bounds.append(last)
            for k in range(count):
                node[base + children[k]].parent = at
                queue.append((base + children[k], depth + 1, bounds[k], bounds[k + 1]))
    return nodes[: top + letters + 1].copy()


@cython.cfunc
@cython.exceptval(check=False)
def _first_fit(node: cython.pointer[Node], children: cython.pointer[i32], count: size, base: size) -> size:
    """The first base, from the given one, at which all the children's nodes are free."""
    k: size = 0
    while k < count:
        if node[base + children[k]].parent < 0:
            k += 1
        else:
            base, k = base + 1, 0
    return base
