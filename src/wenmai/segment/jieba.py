"""jieba 0.42.1's accurate mode, token for token.

Text falls into *blocks* of common Han characters, ASCII letters, digits and `+#&._%-`; any other character is
a token. A block is cut by its most probable path. Each run of single characters on that path is then cut
again, unless it is a word: its Han by a hidden Markov model, and the rest by one rule.

The model does not use `chain`, whose scores are 32-bit. jieba gives an unseen character the log probability
-3.14e100, which swallows every other term, so rounding in doubles and the order of ties decide the answer.
"""

import cython
import numpy as np
from cython.cimports.cpython.unicode import PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from cython.cimports.wenmai.algorithms.lattice import Arc, Lattice
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import i32, size, u8, u16, u32
from cython.cimports.wenmai.core.trie import Trie
from cython.cimports.wenmai.segment.cutter import Cutter, Job
from cython.cimports.wenmai.segment.jieba import B, E, Group, S
from cython.cimports.wenmai.segment.matcher import DictionaryCutter, Search
from cython.cimports.wenmai.text.characters import Cell, Class, Text, class_of
from cython.cimports.wenmai.text.matching import Matcher
from cython.cimports.wenmai.text.scanner import widened
from cython.cimports.wenmai.text.tokens import Gap, Kind, Span, Token, Tokens

from wenmai.core.errors import require
from wenmai.core.memory import Array, frozen
from wenmai.segment.matcher import Candidate
from wenmai.segment.patterns import Patterns

STATES = "BEMS"
CHARACTERS = range(0x4E00, 0x9FD6)
FIRST_HAN = cython.declare(u32, CHARACTERS.start)


@cython.final
@cython.cclass
class JiebaCutter(DictionaryCutter):
    """`hmm` has a column for each of `STATES`, and rows of log probabilities: one to start, four for the
    moves from each state, then one for each of `CHARACTERS`. The model never makes a `banned` word.
    """

    def __init__(
        self,
        matcher: Matcher,
        costs: Array,
        hmm: Array,
        banned: Trie | None,
        forced: Matcher | None,
        patterns: Patterns | None,
    ) -> None:
        super().__init__(matcher, costs, "jieba", False, forced, patterns)
        self.tables, self.banned = frozen(hmm, np.float64, 5 + len(CHARACTERS), 4), banned
        require((hmm <= 0).all(), "an HMM's log probabilities must not be above 0")
        self.first = cython.cast(cython.p_double, data_of(self.tables))
        self.moves, self.emissions = self.first + 4, self.first + 20

    def search_tokens(self, text: object) -> list[Token]:
        """As jieba's search mode: before each word, the listed pairs and then triples inside it."""
        found: list[Token] = []
        for word in self.tokens(text):
            for n in (2, 3):
                for i in range(len(word.text) - n + 1 if len(word.text) > n else 0):
                    if self.matcher.label(part := word.text[i : i + n]):
                        found.append(Token(part, word.start + i, word.start + i + n, "word"))
            found.append(word)
        return found

    def lattice(self, text: object) -> list[Candidate]:
        """Every arc of every block, in order."""
        arena: Arena = Arena()
        job = cython.declare(Job)
        search = cython.declare(Search)
        self.prepare(text, cython.address(job), arena)
        self.fix_forced(cython.address(job), arena)
        whole = cython.declare(Lattice)
        self.matcher.over_codes(job.text.cells, job.text.length, cython.address(whole), arena)
        spans: cython.pointer[Span] = job.tokens.spans
        start: size
        for start in range(job.text.length):
            spans[start] = Span(start=start, end=start + 1, kind=0, gap=0)
        found: list[Candidate] = []
        start = 0
        k: size
        for k in range(job.fixed_count + 1):
            limit: size = job.fixed[k].start if k < job.fixed_count else job.text.length
            while start < limit:
                end: size = _run_end(job.text.cells, start, limit, Group.SIGN, Group.HAN)
                self.route(cython.address(whole), start, end, cython.address(search), arena)
                block: Tokens = Tokens(cells=job.tokens.cells, spans=spans + start, count=end - start)
                found += self.candidates(cython.cast(str, text), search, block)
                start = max(end, start + 1)
            start = job.fixed[k].end if k < job.fixed_count else limit
        return found

    def prepare(self, text: object, job: cython.pointer[Job], arena: Arena) -> cython.int:
        """Nothing is folded: `job.text` gets the code points as they are. The tokens keep the usual cells."""
        Cutter.prepare(self, text, job, arena)
        codes = cython.cast(cython.pointer[u32], arena.take(job.text.length, cython.sizeof(u32)))
        width: cython.int = PyUnicode_KIND(text)
        data: cython.p_void = PyUnicode_DATA(text)
        i: size
        for i in range(job.text.length):
            codes[i] = PyUnicode_READ(width, data, i)
        job.text.cells = codes
        return 0

    def cut_around_fixed(self, job: cython.pointer[Job], arena: Arena) -> cython.int:
        whole = cython.declare(Lattice)
        self.matcher.over_codes(job.text.cells, job.text.length, cython.address(whole), arena)
        plain: Text = Text(cells=job.tokens.cells, length=job.text.length)
        gap: u8 = Gap.PARAGRAPH
        taken: size = 0
        start: size = 0
        job.tokens.count = 0
        while start < plain.length:
            limit: size = job.fixed[taken].start if taken < job.fixed_count else plain.length
            end: size = _run_end(job.text.cells, start, limit, Group.SIGN, Group.HAN)
            first: size = job.tokens.count
            if start == limit:
                end = job.fixed[taken].end
                _add(job, start, end)
                job.tokens.spans[first].kind = job.fixed[taken].kind
                taken += 1
            elif end > start:
                self.cut_block(job, cython.address(whole), start, end, arena)
            elif _group(job.text.cells[start]) == Group.WHITE:
                gap = widened(gap, plain, start)
                start += 1
                continue
            else:
                end = start + 1
                _add(job, start, end)
            job.tokens.spans[first].gap, gap = gap, Gap.TOUCHING
            start = end
        return 0

    def route(
        self,
        whole: cython.pointer[Lattice],
        start: size,
        end: size,
        search: cython.pointer[Search],
        arena: Arena,
    ) -> cython.int:
        """Take a block's arcs off the front of the whole text's, and find its most probable path.

        To jieba, an unlisted character is a word only where no listed word starts.
        """
        arcs: cython.pointer[Arc] = whole.arcs
        k: size = 0
        while arcs[k].start < start:
            k += 1
        count: size = 0
        unlisted: i32 = -1  # where the arc before starts, if it is an unlisted character's
        while k < whole.count and arcs[k].start < end:
            arc: Arc = arcs[k]
            if arc.end <= end:
                count -= arc.start == unlisted
                arcs[count] = Arc(start=arc.start - start, end=arc.end - start, label=arc.label)
                count += 1
            unlisted = arc.start | -cython.cast(i32, arc.label != 0)
            k += 1
        whole.arcs, whole.count = arcs + k, whole.count - k
        search.lattice = Lattice(length=end - start, arcs=arcs, count=count)
        return self.cheapest(search, arena)

    def cut_block(
        self, job: cython.pointer[Job], whole: cython.pointer[Lattice], start: size, end: size, arena: Arena
    ) -> cython.int:
        mark = arena.mark()
        search = cython.declare(Search)
        self.route(whole, start, end, cython.address(search), arena)
        done: size = start
        k: size
        for k in range(search.steps):
            arc: Arc = search.lattice.arcs[search.path[k]]
            if arc.end > arc.start + 1:
                self.cut_singles(job, done, start + arc.start, arena)
                done = start + arc.end
                _add(job, start + arc.start, done)
        self.cut_singles(job, done, end, arena)
        arena.release(mark)
        return 0

    def cut_singles(self, job: cython.pointer[Job], start: size, end: size, arena: Arena) -> cython.int:
        codes: cython.pointer[u32] = job.text.cells
        i: size
        if end - start < 2 or self.matcher.find(codes + start, end - start):
            for i in range(start, end):
                _add(job, i, i + 1)
            return 0
        while start < end:
            group: u8 = _group(codes[start])
            if group == Group.HAN:
                i = _run_end(codes, start, end, group, group)
                self.cut_unknown(job, start, i, arena)
            else:
                i = (
                    _run_end(codes, start, end, group, group)
                    if group == Group.SIGN
                    else _latin_end(codes, start, end)
                )
                _add(job, start, i)
            start = i
        return 0

    def cut_unknown(self, job: cython.pointer[Job], start: size, end: size, arena: Arena) -> cython.int:
        """Viterbi's path over Han characters. A word ends at each E and S; ties go to the later letter."""
        codes: cython.pointer[u32] = job.text.cells + start
        n: size = end - start
        back = cython.cast(cython.pointer[u8], arena.take(n, 4))
        scores = cython.declare(cython.double[8])  # for even positions, then for odd ones
        t: size
        y: size
        for y in range(4):
            scores[y] = self.first[y] + self.emissions[4 * (codes[0] - FIRST_HAN) + y]
        for t in range(1, n):
            before: cython.p_double = scores + 4 * (~t & 1)
            emitted: cython.p_double = self.emissions + 4 * (codes[t] - FIRST_HAN)
            for y in range(4):
                x: size = E if y in (B, S) else B  # the other is x + 2: S or M
                earlier: cython.double = before[x] + self.moves[4 * x + y] + emitted[y]
                later: cython.double = before[x + 2] + self.moves[4 * x + 8 + y] + emitted[y]
                back[4 * t + y] = x + 2 * (later >= earlier)
                scores[4 * (t & 1) + y] = max(earlier, later)
        before = scores + 4 * (~n & 1)
        y = S if before[S] >= before[E] else E
        for t in range(n - 1, 0, -1):
            back[4 * t], y = y, back[4 * t + y]
        back[0] = y
        first: size = 0
        for t in range(n):
            if back[4 * t] & 1:
                if self.banned is not None and self.banned.find(codes + first, t + 1 - first):
                    while first < t:
                        _add(job, start + first, start + first + 1)
                        first += 1
                _add(job, start + first, start + t + 1)
                first = t + 1
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add(job: cython.pointer[Job], start: size, end: size) -> cython.void:
    cells: cython.pointer[Cell] = job.tokens.cells
    kind: u16 = Kind.WORD if class_of(cells[start]) == Class.HAN else _kind(cells, start, end)
    job.tokens.spans[job.tokens.count] = Span(start=start, end=end, kind=kind, gap=Gap.TOUCHING)
    job.tokens.count += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _kind(cells: cython.pointer[Cell], start: size, end: size) -> u16:
    """A token with a letter is a word. Any other is what its first character is."""
    i: size
    for i in range(start, end):
        if Class.HAN <= class_of(cells[i]) <= Class.LETTER:
            return Kind.WORD
    first: u32 = class_of(cells[start])
    if first == Class.DIGIT or first == Class.NUMERAL:
        return Kind.NUMBER
    if first == Class.PICTURE or first == Class.FLAG:
        return Kind.EMOJI
    return Kind.PUNCT if first == Class.PUNCTUATION else Kind.SIGN if first == Class.SYMBOL else Kind.UNKNOWN


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _latin_end(codes: cython.pointer[u32], start: size, limit: size) -> size:
    """The end of letters and digits, then perhaps a point and digits, then perhaps a per cent sign."""
    end: size = _run_end(codes, start, limit, Group.LETTER, Group.DIGIT)
    if end + 1 < limit and codes[end] == ord(".") and _group(codes[end + 1]) == Group.DIGIT:
        end = _run_end(codes, end + 1, limit, Group.DIGIT, Group.DIGIT)
    return end + (end < limit and codes[end] == ord("%"))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _run_end(codes: cython.pointer[u32], start: size, limit: size, low: u8, high: u8) -> size:
    while start < limit and low <= _group(codes[start]) <= high:
        start += 1
    return start


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _group(code: u32) -> u8:
    return GROUPS[min(code, 0xA000)]


def _groups() -> Array:
    groups = np.zeros(0xA001, np.uint8)
    groups[CHARACTERS.start : CHARACTERS.stop] = Group.HAN
    groups[[code for code in range(0x3001) if chr(code).isspace()]] = Group.WHITE
    groups[[code for code in range(128) if chr(code).isalpha()]] = Group.LETTER
    groups[list(b"0123456789")] = Group.DIGIT
    groups[list(b"+#&._%-")] = Group.SIGN
    return groups


_all_groups = _groups()
GROUPS = cython.declare(cython.pointer[u8], cython.cast(cython.pointer[u8], data_of(_all_groups)))
