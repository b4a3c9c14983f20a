from wenmai.algorithms.chain cimport Chain
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport size, u8
from wenmai.labelling.scorer cimport Scorer
from wenmai.text.tokens cimport Tokens

# What holds between an atom and the one before it.
cdef enum Joint:
    OPEN = 0         # for the model to decide
    JOINED = 1
    CUT = 2
    APART = 3        # cut, and the two sides tell nothing about each other

cdef class Joiner:
    cdef readonly Scorer scorer
    cdef readonly bint by_letter
    cdef void rule(self, Tokens atoms, u8* joints) noexcept nogil
    cdef int decide_all(self, Tokens atoms, u8* joints, Arena arena) except -1 nogil
    cdef int score(self, Tokens atoms, size first, size last, const u8* joints, Chain* chain, Arena arena) except -1 nogil
    cdef double decide(self, Tokens atoms, size first, size last, u8* joints, size keep, Arena arena) except? -1 nogil
