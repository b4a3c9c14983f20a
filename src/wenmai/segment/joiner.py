"""Joining atoms into words by character tagging (Xue, 2003).

The CRF labels each atom as the Beginning, Middle or End of a word, or as a Single-atom word. It has a say
only next to a Chinese character: everywhere else the rules that made the atoms have already decided.
"""

import cython
from cython.cimports.libc.math import INFINITY
from cython.cimports.wenmai.algorithms.chain import Chain
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import Floats, i32, size, u8, u32
from cython.cimports.wenmai.labelling.scorer import Scorer
from cython.cimports.wenmai.segment.joiner import Joint
from cython.cimports.wenmai.text.characters import Class, class_of, code_of
from cython.cimports.wenmai.text.tokens import Gap, Kind, Tokens

from wenmai.core.errors import require

LABELS = ("B", "S", "M", "E")  # the first two start a word
WINDOW = cython.declare(size, 1024)  # atoms decoded at once: a long text stays in the cache
OVERLAP = cython.declare(size, 64)  # atoms at a window's end that are decided again with the next


@cython.final
@cython.cclass
class Joiner:
    """With `by_letter`, letters of every script are treated as Chinese characters are."""

    def __init__(self, scorer: Scorer, by_letter: bool) -> None:
        require(scorer.labels == LABELS, "not the labels of a segmenter")
        self.scorer, self.by_letter = scorer, by_letter

    def rule(self, atoms: Tokens, joints: cython.pointer[u8]) -> cython.void:
        """Write what the rules say of the joint before each atom, and after the last."""
        before: cython.int = 0
        i: size
        for i in range(atoms.count):
            here: cython.int = _stickiness(atoms, i, self.by_letter)
            if atoms.spans[i].gap == Gap.TOUCHING:
                joints[i] = Joint.OPEN if before + here >= 3 else Joint.CUT
            else:  # people put spaces around Latin words in Chinese, and mean nothing by them
                padding: cython.bint = atoms.spans[i].gap == Gap.BLANK and before + here == 3
                joints[i] = Joint.CUT if padding else Joint.APART
            before = here
        joints[0] = joints[atoms.count] = Joint.APART

    def decide_all(self, atoms: Tokens, joints: cython.pointer[u8], arena: Arena) -> cython.int:
        """Decide every open joint."""
        first: size = 0
        while first < atoms.count:
            last: size = first + 1
            undecided: cython.bint = False
            while joints[last] != Joint.APART and last - first < WINDOW:
                undecided |= joints[last] == Joint.OPEN
                last += 1
            keep: size = last if joints[last] == Joint.APART else last - OVERLAP
            if undecided:
                self.decide(atoms, first, last, joints, keep, arena)
            first = keep if keep == last else keep - OVERLAP
        return 0

    def decide(
        self, atoms: Tokens, first: size, last: size, joints: cython.pointer[u8], keep: size, arena: Arena
    ) -> cython.double:
        """Decode the atoms from `first` to `last`, settle the joints before `keep`, and return the score."""
        mark = arena.mark()
        chain = cython.declare(Chain)
        self.score(atoms, first, last, joints, cython.address(chain), arena)
        path = cython.cast(cython.pointer[i32], arena.take(chain.length, cython.sizeof(i32)))
        score: cython.double = self.scorer.best_path(chain, path, arena)
        i: size
        for i in range(first + 1, keep):
            joints[i] |= (joints[i] == Joint.OPEN) * (Joint.CUT - (path[i - first] >> 1))
        arena.release(mark)
        return score

    def score(
        self,
        atoms: Tokens,
        first: size,
        last: size,
        joints: cython.pointer[cython.const[u8]],
        chain: cython.pointer[Chain],
        arena: Arena,
    ) -> cython.int:
        """The CRF's scores for those atoms, with the labels forbidden that a decided joint rules out."""
        part: Tokens = Tokens(cells=atoms.cells, spans=atoms.spans + first, count=last - first)
        self.scorer.score(cython.address(part), chain, arena)
        i: size
        for i in range(first + 1, last):
            if joints[i] != Joint.OPEN:
                ruled_out: Floats = chain.states + 4 * (i - first) + (0 if joints[i] == Joint.JOINED else 2)
                ruled_out[0] = ruled_out[1] = -INFINITY
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _stickiness(atoms: Tokens, i: size, by_letter: cython.bint) -> cython.int:
    """2 for a character, 1 for what may join one (2024年, T恤, 列夫·托尔斯泰), and 0 for the rest."""
    kind: u32 = atoms.spans[i].kind
    if kind == Kind.WORD:
        return 2 if by_letter or class_of(atoms.cells[atoms.spans[i].start]) == Class.HAN else 1
    if kind == Kind.PUNCT and code_of(atoms.cells[atoms.spans[i].start]) == ord("·"):
        start: size = atoms.spans[i].start
        return class_of(atoms.cells[start - 1]) == class_of(atoms.cells[start + 1]) == Class.HAN
    return kind == Kind.NUMBER
