from wenmai.algorithms.chain cimport Chain
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport i32
from wenmai.text.tokens cimport Tokens

cdef class Scorer:
    cdef readonly tuple labels
    cdef int score(self, const Tokens* columns, Chain* chain, Arena arena) except -1 nogil
    cdef double best_path(self, Chain chain, i32* path, Arena arena) except? -1 nogil
    cdef int label(self, const Tokens* columns, i32* path, Arena arena) except -1 nogil
