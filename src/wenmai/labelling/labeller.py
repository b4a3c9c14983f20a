"""From lists of words to lists of labels: the way in and out of a `Scorer` for Python callers."""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.wenmai.algorithms.chain import Chain, arrays_of
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import i32, size
from cython.cimports.wenmai.labelling.given import read_given
from cython.cimports.wenmai.labelling.labeller import Job
from cython.cimports.wenmai.labelling.scorer import Scorer
from cython.cimports.wenmai.text.columns import read_columns
from cython.cimports.wenmai.text.tokens import Tokens

from wenmai.algorithms.chain import Trellis, solve


@cython.cclass
class Labeller:
    """Labels tokens that have the given number of columns or, if that is 0, are ready-made features."""

    def __init__(self, scorer: Scorer, columns: int) -> None:
        self.scorer, self.labels, self.columns = scorer, scorer.labels, columns

    def one(self, words: object) -> Any:
        """The result for one sequence. It is too soon done to be worth giving up the GIL."""
        arena: Arena = Arena()
        job: Job = _job(words, self.columns, arena)
        self.scorer.label(job.columns, job.path, arena)
        return self.result(job.path, job.columns[0].count)

    def many(self, sequences: Sequence[object]) -> list[Any]:
        """The result for each sequence, worked out without the GIL."""
        arena: Arena = Arena()
        scratch: Arena = Arena()
        count: size = len(sequences)
        jobs = cython.cast(cython.pointer[Job], arena.take(count, cython.sizeof(Job)))
        i: size
        for i in range(count):
            jobs[i] = _job(sequences[i], self.columns, arena)
        with cython.nogil:
            for i in range(count):
                self.scorer.label(jobs[i].columns, jobs[i].path, scratch)
        return [self.result(jobs[i].path, jobs[i].columns[0].count) for i in range(count)]

    def trellis(self, words: object) -> Trellis:
        """The working for one sequence."""
        arena: Arena = Arena()
        columns: cython.pointer[Tokens] = _job(words, self.columns, arena).columns
        if columns[0].count == 0:
            return solve(np.zeros((0, len(self.labels))), np.zeros((len(self.labels),) * 2))
        chain = cython.declare(Chain)
        self.scorer.score(columns, cython.address(chain), arena)
        return self.scorer.solve(*arrays_of(chain), [0])

    def result(self, path: cython.pointer[cython.const[i32]], length: size) -> list[Any]:
        return [self.labels[path[i]] for i in range(length)]


@cython.cfunc
def _job(words: object, count: size, arena: Arena) -> Job:
    columns: cython.pointer[Tokens] = read_columns(words, count, arena) if count else read_given(words, arena)
    return Job(
        columns=columns,
        path=cython.cast(cython.pointer[i32], arena.take(columns[0].count, cython.sizeof(i32))),
    )
