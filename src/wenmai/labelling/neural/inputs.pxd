from wenmai.core.memory cimport Arena
from wenmai.core.native cimport size, u64
from wenmai.labelling.features cimport Features
from wenmai.labelling.observer cimport Source

cdef class Inputs:
    cdef readonly Features features
    cdef readonly list readings
    cdef readonly size count
    cdef u64* keys(self, const Source* sources, size start, size length, Arena arena) except NULL nogil
