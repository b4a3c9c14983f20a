"""Cutting by a path through the lattice of a dictionary's words.

The scanner's rules make the atoms, as they do for a trained segmenter. A word covers whole atoms, so T恤 is
found and AI is not found in AIRPORT. An atom that no chosen word covers is a token by itself.
"""

from typing import NamedTuple

import cython
from cython.cimports.wenmai.algorithms.lattice import Arc, Lattice, cheapest_path, longest_first, longest_last
from cython.cimports.wenmai.core.memory import Arena, data_of
from cython.cimports.wenmai.core.native import i32, i64, size
from cython.cimports.wenmai.segment.cutter import Cutter, Job
from cython.cimports.wenmai.segment.matcher import FORCED, Method, Search
from cython.cimports.wenmai.text.characters import Class, Text, class_of, code_of, write_key
from cython.cimports.wenmai.text.matching import BARRIER, Keys, Matcher, add_space, add_token, make_room
from cython.cimports.wenmai.text.scanner import scan
from cython.cimports.wenmai.text.tokens import Gap, Kind, Span, Tokens

from wenmai.core.memory import Array
from wenmai.segment.patterns import Patterns
from wenmai.text.tokens import KINDS

GREEDY = ("forward", "backward", "bidirectional")


class Candidate(NamedTuple):
    """An arc of the lattice, `text == whole[start:end]`.

    `rest` is the least cost from its end onwards; None for maximum matching, which works out no costs.
    """

    text: str
    start: int
    end: int
    listed: bool
    cost: float
    rest: float | None
    chosen: bool


@cython.cclass
class DictionaryCutter(Cutter):
    """`costs` has a double for each of the matcher's labels. `forced` finds the words that always stand."""

    def __init__(
        self,
        matcher: Matcher,
        costs: Array,
        method: str,
        by_letter: bool,
        forced: Matcher | None,
        patterns: Patterns | None,
    ) -> None:
        self.patterns, self.kinds = patterns, KINDS + (patterns.kinds if patterns else ())
        self.matcher, self.forced, self.by_letter = matcher, forced, by_letter
        self.all_costs, self.costs = costs, cython.cast(cython.p_double, data_of(costs))
        self.method = GREEDY.index(method) if method in GREEDY else Method.CHEAPEST

    def lattice(self, text: object) -> list[Candidate]:
        """Every arc that the search saw, in order."""
        arena: Arena = Arena()
        job = cython.declare(Job)
        search = cython.declare(Search)
        self.prepare(text, cython.address(job), arena)
        self.fix_forced(cython.address(job), arena)
        job.tokens.count = scan(job.text, job.fixed, job.fixed_count, self.by_letter, job.tokens.spans)
        _match(self.matcher, job.tokens, cython.address(search.lattice), arena)
        self.choose(job.tokens, self.method, cython.address(search), arena)
        return self.candidates(cython.cast(str, text), search, job.tokens)

    def cut(self, job: cython.pointer[Job], arena: Arena) -> cython.int:
        mark = arena.mark()
        self.fix_forced(job, arena)
        self.cut_around_fixed(job, arena)
        i: size
        if self.forced is not None:
            for i in range(job.tokens.count):
                job.tokens.spans[i].kind *= job.tokens.spans[i].kind != FORCED  # WORD is kind 0
        arena.release(mark)
        return 0

    def cut_around_fixed(self, job: cython.pointer[Job], arena: Arena) -> cython.int:
        search = cython.declare(Search)
        atoms: Tokens = job.tokens
        atoms.count = scan(job.text, job.fixed, job.fixed_count, self.by_letter, atoms.spans)
        _match(self.matcher, atoms, cython.address(search.lattice), arena)
        self.choose(atoms, self.method, cython.address(search), arena)
        k: size
        for k in range(search.steps):
            atoms.spans[k] = _covered(atoms, search.lattice.arcs[search.path[k]])
        job.tokens.count = search.steps
        return 0

    def fix_forced(self, job: cython.pointer[Job], arena: Arena) -> cython.int:
        """Add the forced words, leftmost and longest first, to the spans that the patterns have fixed."""
        if self.forced is None:
            return 0
        search = cython.declare(Search)
        atoms: Tokens = job.tokens
        text: Text = Text(cells=atoms.cells, length=job.text.length)
        atoms.count = scan(text, job.fixed, job.fixed_count, self.by_letter, atoms.spans)
        _match(self.forced, atoms, cython.address(search.lattice), arena)
        self.choose(atoms, Method.FORWARD, cython.address(search), arena)
        job.fixed = cython.cast(cython.pointer[Span], arena.take(search.steps, cython.sizeof(Span)))
        job.fixed_count = 0
        k: size
        for k in range(search.steps):
            arc: Arc = search.lattice.arcs[search.path[k]]
            span: Span = _covered(atoms, arc)
            span.kind = FORCED if arc.label else span.kind
            job.fixed[job.fixed_count] = span
            job.fixed_count += span.kind > Kind.UNKNOWN
        return 0

    def choose(
        self, atoms: Tokens, method: cython.int, search: cython.pointer[Search], arena: Arena
    ) -> cython.int:
        """Find a path through the search's lattice."""
        if method == Method.CHEAPEST:
            return self.cheapest(search, arena)
        lattice: Lattice = search.lattice
        n: size = lattice.length
        search.path, search.rest = cython.cast(cython.pointer[i32], arena.take(n, 4)), cython.NULL
        if method == Method.FORWARD:
            search.steps = longest_first(lattice, search.path)
        elif method == Method.BACKWARD:
            search.steps = longest_last(lattice, search.path)
        else:
            both = cython.cast(cython.pointer[i32], arena.take(2 * n, 4))
            longest_first(lattice, both)
            longest_last(lattice, both + n)
            search.steps = _better_by_clause(lattice.arcs, atoms, both, both + n, search.path)
        return 0

    def cheapest(self, search: cython.pointer[Search], arena: Arena) -> cython.int:
        n: size = search.lattice.length
        search.rest = cython.cast(cython.p_double, arena.take(n + 1, 8 + 4))
        search.path = cython.cast(cython.pointer[i32], search.rest + n + 1)
        search.steps = cheapest_path(search.lattice, self.costs, search.rest, search.path)
        return 0

    def candidates(self, text: str, search: Search, atoms: Tokens) -> list[Candidate]:
        chosen = {search.path[step] for step in range(search.steps)}
        found = []
        k: size
        for k in range(search.lattice.count):
            arc: Arc = search.lattice.arcs[k]
            start, end = atoms.spans[arc.start].start, atoms.spans[arc.end - 1].end
            rest = search.rest[arc.end] if search.rest else None
            found.append(
                Candidate(
                    text[start:end], start, end, arc.label != 0, self.costs[arc.label], rest, k in chosen
                )
            )
        return found


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def _match(matcher: Matcher, atoms: Tokens, lattice: cython.pointer[Lattice], arena: Arena) -> cython.int:
    """The lattice over the atoms. No word crosses a line end or a fixed span."""
    keys = cython.declare(Keys)
    make_room(cython.address(keys), atoms.spans[atoms.count - 1].end if atoms.count else 0, arena)
    i: size
    for i in range(atoms.count):
        atom: Span = atoms.spans[i]
        if atom.gap and i:
            add_space(cython.address(keys), ord(" ") if atom.gap == Gap.BLANK else BARRIER)
        if atom.kind > Kind.UNKNOWN:
            add_token(cython.address(keys), 0)
        elif atom.end == atom.start + 1 and class_of(atoms.cells[atom.start]) == Class.HAN:
            keys.codes[keys.length] = code_of(atoms.cells[atom.start])
            add_token(cython.address(keys), 1)
        else:
            written: size = write_key(
                atoms.cells + atom.start, atom.end - atom.start, keys.codes + keys.length
            )
            add_token(cython.address(keys), written)
    return matcher.over_tokens(keys, lattice, arena)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _covered(atoms: Tokens, arc: Arc) -> Span:
    """The token that an arc makes. Several atoms make a WORD, which is kind 0."""
    span: Span = atoms.spans[arc.start]
    span.end = atoms.spans[arc.end - 1].end
    span.kind *= arc.end == arc.start + 1
    return span


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _better_by_clause(
    arcs: cython.pointer[Arc],
    atoms: Tokens,
    forward: cython.pointer[i32],
    backward: cython.pointer[i32],
    path: cython.pointer[i32],
) -> size:
    """Take one path or the other up to each cut that both make at a space or before a punctuation mark."""
    steps: size = 0
    at: size = 0
    while at < atoms.count:
        if forward[0] == backward[0]:  # a word on both paths counts for neither
            path[steps], at = forward[0], arcs[forward[0]].end
            forward, backward, steps = forward + 1, backward + 1, steps + 1
            continue
        i: size = 0
        k: size = 0
        while True:
            at = arcs[forward[i]].end
            other: size = arcs[backward[k]].end
            i, k = i + (at <= other), k + (other <= at)
            if at == other and (
                at == atoms.count or atoms.spans[at].gap or atoms.spans[at].kind == Kind.PUNCT
            ):
                break
        ahead: cython.bint = i < k or (i == k and _is_better(arcs, forward, backward, i))
        for other in range(i if ahead else k):
            path[steps] = forward[other] if ahead else backward[other]
            steps += 1
        forward, backward = forward + i, backward + k
    return steps


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_better(
    arcs: cython.pointer[Arc], one: cython.pointer[i32], other: cython.pointer[i32], steps: size
) -> cython.bint:
    """Of paths with as many words: fewer unlisted ones, then fewer single atoms, then longer words."""
    unlisted: size = 0
    singles: size = 0
    squares: i64 = 0
    k: size
    for k in range(steps):
        ours: size = arcs[one[k]].end - arcs[one[k]].start
        theirs: size = arcs[other[k]].end - arcs[other[k]].start
        unlisted += (arcs[one[k]].label == 0) - (arcs[other[k]].label == 0)
        singles += (ours == 1) - (theirs == 1)
        squares += ours * ours - theirs * theirs
    return unlisted < 0 if unlisted else singles < 0 if singles else squares > 0
