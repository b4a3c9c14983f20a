"""A maximum-entropy Markov model (McCallum, Freitag and Pereira, 2000): a CRF's scores, normalised locally.

Each label passes on all its probability, however badly the next token suits it. That is *label bias*: what
comes later cannot undo an early choice.
"""

import cython
from cython.cimports.wenmai.algorithms.chain import Chain
from cython.cimports.wenmai.algorithms.local import normalise
from cython.cimports.wenmai.core.memory import Arena
from cython.cimports.wenmai.labelling.scorer import Scorer
from cython.cimports.wenmai.text.tokens import Tokens


@cython.final
@cython.cclass
class Normalised(Scorer):
    """Another scorer's chain, changed so that a path scores its log probability under the MEMM."""

    def __init__(self, plain: Scorer) -> None:
        super().__init__(plain.labels)
        self.plain = plain

    def score(
        self, columns: cython.pointer[cython.const[Tokens]], chain: cython.pointer[Chain], arena: Arena
    ) -> cython.int:
        self.plain.score(columns, chain, arena)
        return normalise(chain[0], arena)
