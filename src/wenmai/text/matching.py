"""The lattice of a dictionary's entries in a text.

An arc's label is its entry's value in the trie. Every character or token also has an arc of its own, with
label 0 if it is not listed, so there is always a path.
"""

import cython
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wenmai.algorithms.lattice import Arc, Lattice, write_arcs
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import i32, size, u32
from cython.cimports.wenmai.core.trie import Trie, child_of
from cython.cimports.wenmai.text.matching import Keys

from wenmai.core.errors import InputError, require

LONGEST_ENTRY = 1000  # characters; the work at each position is bounded by this
WITHDRAWN = -1
WINDOW = cython.declare(size, 256)  # starts matched at once: a long text stays in the cache


@cython.final
@cython.cclass
class Matcher:
    """No key is longer than `longest`. Those of `extra` overrule the trie's; `WITHDRAWN` removes one."""

    def __init__(self, trie: Trie, longest: int, extra: Trie | None = None) -> None:
        require(trie is not None and 0 <= longest <= LONGEST_ENTRY, "not a dictionary's parts")
        self.trie, self.extra, self.longest = trie, extra, max(longest, 1)

    def label(self, key: str) -> int | None:
        """The key's label; 0 if it only begins an entry, and None if it does not even do that."""
        node: i32 = _node(self.trie, key)
        own: i32 = -1 if self.extra is None else _node(self.extra, key)
        if self.extra is not None and own >= 0 and self.extra.node[own].value:
            return max(self.extra.node[own].value, 0)
        if node >= 0:
            return self.trie.node[node].value
        return 0 if own >= 0 else None

    def find(self, codes: cython.pointer[cython.const[u32]], length: size) -> i32:
        own: i32 = 0 if self.extra is None else self.extra.find(codes, length)
        return max(own, 0) if own else self.trie.find(codes, length)

    def over_codes(
        self,
        codes: cython.pointer[cython.const[u32]],
        length: size,
        lattice: cython.pointer[Lattice],
        arena: Arena,
    ) -> cython.int:
        """The lattice whose positions lie between characters."""
        longest: size = min(self.longest, length)
        widest: size = min(WINDOW + longest, length)
        labels = cython.cast(
            cython.pointer[i32], arena.take((2 * longest + 4) * widest + 1, cython.sizeof(i32))
        )
        own: cython.pointer[i32] = labels + longest * widest
        scratch: cython.pointer[i32] = own + longest * widest
        lattice[0] = Lattice(length=length, arcs=cython.NULL, count=0)
        room: size = 0
        first: size = 0
        while first < length:
            width: size = min(widest, length - first)
            last: size = min(first + WINDOW, length)
            depth: size = self.trie.match_all(codes + first, width, longest, labels, scratch)
            if self.extra is not None:
                own_depth: size = self.extra.match_all(codes + first, width, longest, own, scratch)
                depth = _overrule(labels, depth, own, own_depth, width)
            if lattice.count + depth * (last - first) > room:
                room = 2 * lattice.count + depth * (last - first) + 2 * (length - last)
                arcs = cython.cast(cython.pointer[Arc], arena.take(room, cython.sizeof(Arc)))
                if lattice.count:
                    memcpy(arcs, lattice.arcs, lattice.count * cython.sizeof(Arc))
                lattice.arcs = arcs
            lattice.count += write_arcs(labels, depth, width, first, last, lattice.arcs + lattice.count)
            first = last
        return 0

    def over_tokens(self, keys: Keys, lattice: cython.pointer[Lattice], arena: Arena) -> cython.int:
        """The lattice whose positions lie between tokens: an entry counts only if it covers whole ones."""
        self.over_codes(keys.codes, keys.length, lattice, arena)
        if keys.length == keys.tokens:
            return 0
        owners: cython.pointer[i32] = keys.owners
        owners[keys.length] = -1
        count: size = 0
        k: size
        for k in range(lattice.count):
            arc: Arc = lattice.arcs[k]
            first: i32 = owners[arc.start]
            last: i32 = owners[arc.end - 1]
            if first < 0 or last < 0 or first == owners[arc.start - 1]:
                continue
            whole: cython.bint = last != owners[arc.end]
            single: cython.bint = arc.end == arc.start + 1
            if whole or single:
                count -= first == last and not single  # a listed token's arc replaces the unlisted one
                lattice.arcs[count] = Arc(start=first, end=last + 1, label=arc.label * whole)
                count += 1
        lattice.length, lattice.count = keys.tokens, count
        return 0


def longest_of(keys: list[str]) -> int:
    """The length of the longest key, which must be one that a `Matcher` can look for."""
    longest = max(keys, key=len, default="")
    if len(longest) > LONGEST_ENTRY:
        raise InputError(
            f"{longest[:20]!r}... is too long: an entry has {LONGEST_ENTRY:,} characters at most"
        )
    return len(longest)


def make_room(keys: cython.pointer[Keys], codes: size, arena: Arena) -> cython.int:
    """Start an empty row of keys that can grow to this many codes."""
    keys.codes = cython.cast(cython.pointer[u32], arena.take(codes, cython.sizeof(u32)))
    keys.owners = cython.cast(cython.pointer[i32], arena.take(codes + 2, cython.sizeof(i32)))
    keys.owners[0] = -1
    keys.owners += 1
    keys.length = keys.tokens = 0
    return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _overrule(
    labels: cython.pointer[i32], depth: size, own: cython.pointer[i32], own_depth: size, width: size
) -> size:
    if own_depth > depth:
        memset(labels + depth * width, 0, (own_depth - depth) * width * cython.sizeof(i32))
    i: size
    for i in range(own_depth * width):
        labels[i] = max(own[i], 0) | labels[i] * (own[i] == 0)
    return max(depth, own_depth)


@cython.cfunc
@cython.exceptval(check=False)
def _node(trie: Trie, key: str) -> i32:
    node: i32 = 0
    for character in key:
        if node >= 0:
            node = child_of(trie, node, ord(character))
    return node
