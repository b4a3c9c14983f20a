"""From text to tokens: the user's patterns, then the scanner's rules, the CRF, and the user's words."""

from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import i32, size, u8, u16
from cython.cimports.wenmai.segment.cutter import Job
from cython.cimports.wenmai.segment.joiner import Joiner, Joint
from cython.cimports.wenmai.segment.userwords import UserWords
from cython.cimports.wenmai.text.characters import read_text
from cython.cimports.wenmai.text.scanner import scan
from cython.cimports.wenmai.text.tokens import Span, Token, Tokens, fill_token, texts_of

from wenmai.segment.patterns import Patterns
from wenmai.text.tokens import KINDS

WORTH_SHARING = cython.declare(
    size, 512
)  # characters; for less, taking the GIL back costs more than the work


@cython.cclass
class Cutter:
    """A segmenter's compiled form."""

    def __init__(self, joiner: Joiner, user_words: UserWords | None, patterns: Patterns | None) -> None:
        self.joiner, self.user_words, self.patterns = joiner, user_words, patterns
        self.kinds = KINDS + (patterns.kinds if patterns else ())

    def words(self, text: object) -> list[str]:
        """The tokens' texts."""
        arena: Arena = Arena.__new__(Arena)
        tokens: Tokens = self.one(text, arena)
        return texts_of(text, tokens.spans, tokens.count)

    def words_of_all(self, texts: Sequence[object]) -> list[list[str]]:
        """The same for each text."""
        arena: Arena = Arena()
        jobs: cython.pointer[Job] = self.many(texts, arena)
        return [texts_of(texts[i], jobs[i].tokens.spans, jobs[i].tokens.count) for i in range(len(texts))]

    def tokens(self, text: object) -> list[Token]:
        """The tokens."""
        arena: Arena = Arena.__new__(Arena)
        tokens: Tokens = self.one(text, arena)
        words: list[str] = texts_of(text, tokens.spans, tokens.count)
        return [
            fill_token(Token.__new__(Token), words[i], tokens.spans[i], self.kinds)
            for i in range(tokens.count)
        ]

    def one(self, text: object, arena: Arena) -> Tokens:
        """Cut a text. The tokens last as long as the arena."""
        job = cython.declare(Job)
        self.prepare(text, cython.address(job), arena)
        if job.text.length < WORTH_SHARING:
            self.cut(cython.address(job), arena)
        else:
            with cython.nogil:
                self.cut(cython.address(job), arena)
        return job.tokens

    def many(self, texts: Sequence[object], arena: Arena) -> cython.pointer[Job]:
        """Cut each text, without the GIL."""
        count: size = len(texts)
        jobs = cython.cast(cython.pointer[Job], arena.take(count, cython.sizeof(Job)))
        scratch: Arena = Arena()
        i: size
        for i in range(count):
            self.prepare(texts[i], jobs + i, arena)
        with cython.nogil:
            for i in range(count):
                self.cut(jobs + i, scratch)
        return jobs

    def prepare(self, text: object, job: cython.pointer[Job], arena: Arena) -> cython.int:
        """The part of the work that needs Python."""
        job.text = read_text(text, arena)
        spans = cython.cast(cython.pointer[Span], arena.take(job.text.length + 1, cython.sizeof(Span)))
        job.tokens = Tokens(cells=job.text.cells, spans=spans, count=0)
        job.fixed, job.fixed_count = cython.NULL, 0
        if self.patterns is not None:
            matches = self.patterns.matches(cython.cast(str, text))
            job.fixed = cython.cast(cython.pointer[Span], arena.take(len(matches), cython.sizeof(Span)))
            for start, end, kind in matches:
                job.fixed[job.fixed_count] = Span(start=start, end=end, kind=len(KINDS) + kind, gap=0)
                job.fixed_count += 1
        return 0

    def cut(self, job: cython.pointer[Job], arena: Arena) -> cython.int:
        mark = arena.mark()
        atoms: Tokens = job.tokens
        atoms.count = scan(job.text, job.fixed, job.fixed_count, self.joiner.by_letter, atoms.spans)
        joints = cython.cast(cython.pointer[u8], arena.take(atoms.count + 1, 1))
        self.joiner.rule(atoms, joints)
        self.joiner.decide_all(atoms, joints, arena)
        if self.user_words is not None:
            self.user_words.apply(atoms, joints, arena)

        # Where words end cannot be foreseen, so finding their starts is arithmetic and not a branch.
        starts = cython.cast(cython.pointer[i32], arena.take(atoms.count + 1, cython.sizeof(i32)))
        count: size = 0
        i: size
        for i in range(atoms.count):
            starts[count] = i
            count += joints[i] != Joint.JOINED
        starts[count] = atoms.count
        for i in range(count):
            end: i32 = atoms.spans[starts[i + 1] - 1].end
            kind: u16 = atoms.spans[starts[i]].kind * (starts[i + 1] == starts[i] + 1)  # or else 0, a WORD
            atoms.spans[i] = atoms.spans[starts[i]]
            atoms.spans[i].end, atoms.spans[i].kind = end, kind
        job.tokens.count = count
        arena.release(mark)
        return 0


@cython.cclass
class QuickCall:
    """A segmenter's `__call__`. Compiled, because a Python call takes as long as cutting a word."""

    def __call__(self, text: object, /, *, search: object = False) -> list[str]:
        segmenter: Any = self
        if search:
            return [token.text for token in segmenter.tokenize(text, search=True)]
        cutter: Cutter = segmenter._cutter
        return cutter.words(text)
