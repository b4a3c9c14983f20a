from wenmai.algorithms.chain cimport Chain
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport f32, i32, size, u16

# Labels x and y in a row, and the best score of a path that ends with them.
cdef struct Pair:
    f32 score
    u16 x
    u16 y

cdef struct Front:
    Pair* pairs
    size count

cdef class Trigrams:
    cdef readonly object table
    cdef tuple arrays
    cdef size labels, width
    cdef f32* moves      # [x, y, z], in padded rows
    cdef f32* ends       # [x, y]
    cdef f32* margins    # [x, y], in padded rows
    cdef double viterbi(self, Chain chain, f32* best, i32* path, Arena arena) except? -1 nogil
    cdef size advance(self, Front front, f32* states, f32* grid, f32* row, Pair* out) noexcept nogil
    cdef Pair best_before(self, Front front, size y, size z) noexcept nogil
