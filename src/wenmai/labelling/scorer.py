"""What every method of labelling comes down to: scores for a chain, and the best path through them.

Segmenters, taggers, entity recognisers and the pipeline know only this class, so any method serves.
"""

from collections.abc import Sequence

import cython
from cython.cimports.wenmai.algorithms.chain import Chain, viterbi
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.core.native import Floats, f32, i32
from cython.cimports.wenmai.text.tokens import Tokens

from wenmai.algorithms.chain import Trellis, solve
from wenmai.core.errors import InputError
from wenmai.core.memory import Array

NOT_GENERATIVE = "only method 'hmm' has probabilities of transitions and emissions"


@cython.cclass
class Scorer:
    """A subclass writes `score`. It keeps no scratch space: many threads call it at once."""

    def __init__(self, labels: Sequence[str]) -> None:
        self.labels = tuple(labels)

    def score(
        self, columns: cython.pointer[cython.const[Tokens]], chain: cython.pointer[Chain], arena: Arena
    ) -> cython.int:
        """Score a sequence that is not empty. The caller may go on to change the state scores."""
        with cython.gil:
            raise NotImplementedError

    def best_path(self, chain: Chain, path: cython.pointer[i32], arena: Arena) -> cython.double:
        """Write the best path and return its score."""
        best = cython.cast(Floats, arena.take(chain.length * chain.width, cython.sizeof(f32)))
        return viterbi(chain, best, path)

    def solve(self, states: Array, edges: Array, starts: Sequence[int]) -> Trellis:
        """The working behind `best_path`, for chains that lie end to end and begin at the `starts`."""
        return solve(states, edges)

    def transition(self, labels: Sequence[str | None]) -> float:
        raise InputError(NOT_GENERATIVE)

    def emission(self, label: str, word: str) -> float:
        raise InputError(NOT_GENERATIVE)

    def label(
        self, columns: cython.pointer[cython.const[Tokens]], path: cython.pointer[i32], arena: Arena
    ) -> cython.int:
        """Write the best label of each token."""
        if columns[0].count:
            mark = arena.mark()
            chain = cython.declare(Chain)
            self.score(columns, cython.address(chain), arena)
            self.best_path(chain, path, arena)
            arena.release(mark)
        return 0
