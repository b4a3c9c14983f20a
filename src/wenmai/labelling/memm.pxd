from wenmai.algorithms.chain cimport Chain
from wenmai.core.memory cimport Arena
from wenmai.labelling.scorer cimport Scorer
from wenmai.text.tokens cimport Tokens

cdef class Normalised(Scorer):
    cdef Scorer plain
    cdef int score(self, const Tokens* columns, Chain* chain, Arena arena) except -1 nogil
