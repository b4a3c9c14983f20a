"""Laying a user's words over a finished cut.

A word is looked for only at the edges of atoms, so AI is never found in AIRPORT. In three sweeps, each
leftmost and longest first, it becomes a token if:

1. it is forced;
2. it merely joins whole tokens; or
3. the model scores the best cut that has it almost as high as the best cut of all. This is how 和服 is
   a word in 穿和服 and not in 商品和服务. The longer the word, the less a match can be chance, and the more
   the model must give way.

Unless forced, a word never breaks up a longer word that the model knows. No word cuts into another of the
user's, but a long one may swallow those not forced: 海胆 does not stand in the way of 白棘三列海胆.
"""

from collections.abc import Mapping

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import i32, size, u8
from cython.cimports.wenmai.core.trie import Trie, child_of
from cython.cimports.wenmai.segment.joiner import Joiner, Joint
from cython.cimports.wenmai.segment.userwords import Cut
from cython.cimports.wenmai.text.characters import Class, class_of, key_of
from cython.cimports.wenmai.text.tokens import Gap, Kind, Tokens

from wenmai.core.trie import build

FORCED = cython.declare(i32, 1)
SUGGESTED = cython.declare(i32, 2)
CONTEXT = cython.declare(size, 12)  # atoms that the model sees on each side of a doubtful word
# The score that the model gives up for each character after the first.
ALLOWANCE = cython.declare(cython.double, 4.0)


@cython.final
@cython.cclass
class UserWords:
    """`words` maps each key to whether it is forced. `lexicon` holds the words that the model knows."""

    def __init__(self, words: Mapping[str, bool], joiner: Joiner, lexicon: Trie) -> None:
        self.trie = build({key: FORCED if forced else SUGGESTED for key, forced in words.items()})
        self.joiner, self.lexicon, self.longest = joiner, lexicon, max(map(len, words))

    def apply(self, atoms: Tokens, joints: cython.pointer[u8], arena: Arena) -> cython.int:
        """Change the decided joints so that the words are tokens."""
        n: size = atoms.count
        flags = cython.cast(cython.pointer[u8], arena.zeros(2 * n + 2, 1))
        cut: Cut = Cut(atoms=atoms, joints=joints, fixed=flags, taken=flags + n + 1)
        self.joiner.rule(atoms, cut.fixed)
        ends = cython.cast(cython.pointer[size], arena.take(self.longest, cython.sizeof(size)))
        values = cython.cast(cython.pointer[i32], arena.take(self.longest, cython.sizeof(i32)))
        starts = cython.cast(cython.pointer[i32], arena.take(n, cython.sizeof(i32)))
        count: size = 0
        i: size
        k: size
        for i in range(n):
            starts[count] = i
            count += self.match(cut, i, ends, values) > 0
        sweep: cython.int
        for sweep in range(1, 4):
            for i in range(count):
                first: size = starts[i]
                for k in range(self.match(cut, first, ends, values) - 1, -1, -1):
                    allowance: cython.double = INFINITY
                    if values[k] != FORCED:
                        allowance = _allowance(self.lexicon, cut, first, ends[k], sweep)
                    if allowance >= 0 and self.admit(cut, first, ends[k], allowance, arena):
                        memset(cut.taken + first, values[k], ends[k] - first)
                        break
        return 0

    def match(self, cut: Cut, first: size, ends: cython.pointer[size], values: cython.pointer[i32]) -> size:
        """Write where each word that starts at an atom ends, shortest first, and return their number."""
        count: size = 0
        node: i32 = -1 if cut.fixed[first] == Joint.JOINED else 0
        last: size = first
        while node >= 0 and last < cut.atoms.count and cut.taken[last] != FORCED:
            node = _step(self.trie, node, cut.atoms, last)
            last += 1
            if node >= 0 and self.trie.node[node].value and cut.fixed[last] != Joint.JOINED:
                ends[count], values[count] = last, self.trie.node[node].value
                count += 1
        return count

    def admit(self, cut: Cut, first: size, last: size, allowance: cython.double, arena: Arena) -> cython.int:
        """Make the atoms one token, unless that costs the model more than `allowance`."""
        if allowance < INFINITY or not _aligned(cut, first, last):
            mark = arena.mark()
            left: size = max(first - CONTEXT, 0)
            near: Tokens = Tokens(
                cells=cut.atoms.cells,
                spans=cut.atoms.spans + left,
                count=min(last + CONTEXT, cut.atoms.count) - left,
            )
            trial = cython.cast(cython.pointer[u8], arena.take(near.count + 1, 1))
            memcpy(trial, cut.joints + left, near.count + 1)
            # Reopen the word's joints and those of the tokens that it breaks, whose remains need new places.
            start: size = _edge(cut, first, -1)
            i: size
            for i in range(
                max(start + (start == first), left + 1), min(_edge(cut, last, 1) + 1, left + near.count)
            ):
                trial[i - left] = cut.fixed[i]
            loss: cython.double = 0
            if allowance < INFINITY:
                loss = self.joiner.decide(near, 0, near.count, trial, 0, arena)
            _bind(trial, first - left, last - left)
            loss -= self.joiner.decide(near, 0, near.count, trial, near.count, arena)
            if loss <= allowance:
                memcpy(cut.joints + left, trial, near.count)
            arena.release(mark)
            if loss > allowance:
                return False
        _bind(cut.joints, first, last)
        _bind(cut.fixed, first, last)
        return True


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _allowance(lexicon: Trie, cut: Cut, first: size, last: size, sweep: cython.int) -> cython.double:
    """How much score a word that is not forced may cost in this sweep; negative if it must wait or yield."""
    if sweep == 1 or (sweep == 2) != _aligned(cut, first, last):
        return -1
    if sweep == 2:
        # The model has already weighed a short word that it knows: 个人 is not a word in 一个人.
        doubtful: cython.bint = last - first == 2 and cut.joints[first + 1] != Joint.JOINED
        return ALLOWANCE if doubtful and _listed(lexicon, cut.atoms, first, last) else INFINITY
    # Against a shorter word of the user's, a match is mostly chance if it is short or ends inside a token.
    i: size
    for i in range(first, last):
        if cut.taken[i] and (last - first < 4 or cut.joints[last] == Joint.JOINED):
            return -1
    end: size = _edge(cut, first + 1, 1)
    if end >= last and _listed(lexicon, cut.atoms, _edge(cut, first, -1), end):
        return -1
    if last - first == 1:  # a number does not leave its word: 2024 in 2024年
        return 0
    return ALLOWANCE * (cut.atoms.spans[last - 1].end - cut.atoms.spans[first].start - 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _edge(cut: Cut, at: size, step: size) -> size:
    """The nearest edge of a token in one direction, if it is within the context."""
    _: size
    for _ in range(CONTEXT):
        at += step * (cut.joints[at] == Joint.JOINED)
    return at


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _aligned(cut: Cut, first: size, last: size) -> cython.bint:
    return cut.joints[first] != Joint.JOINED and cut.joints[last] != Joint.JOINED


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bind(joints: cython.pointer[u8], first: size, last: size) -> cython.void:
    memset(joints + first, Joint.JOINED, last - first)
    joints[first] = joints[last] = Joint.CUT


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _listed(lexicon: Trie, atoms: Tokens, first: size, last: size) -> cython.bint:
    node: i32 = 0
    while node >= 0 and first < last:
        node = _step(lexicon, node, atoms, first)
        first += 1
    return node >= 0 and lexicon.node[node].value != 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _step(trie: Trie, node: i32, atoms: Tokens, i: size) -> i32:
    """Walk through an atom and the space before it. No word crosses a line end or a pattern's match."""
    if atoms.spans[i].kind > Kind.UNKNOWN or (node and atoms.spans[i].gap > Gap.BLANK):
        return -1
    if node and atoms.spans[i].gap:
        node = child_of(trie, node, ord(" "))
    k: size
    for k in range(atoms.spans[i].start, atoms.spans[i].end):
        if node >= 0 and class_of(atoms.cells[k]) != Class.INVISIBLE:
            node = child_of(trie, node, key_of(atoms.cells[k]))
    return node
