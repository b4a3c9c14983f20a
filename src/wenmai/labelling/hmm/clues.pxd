from wenmai.core.memory cimport Arena
from wenmai.core.native cimport size, u32, u64
from wenmai.labelling.observer cimport Observer

cdef struct Clue:
    size source
    size count
    size indexes[4]  # of its attributes, in the source's records

cdef class Clues:
    cdef Observer observer
    cdef Arena memory
    cdef Clue* clues
    cdef size count, outputs
    cdef u64 key(self, size number, const u32* record) noexcept nogil
