from wenmai.core.native cimport size

cdef struct Block:
    Block* previous
    size capacity
    size used

cdef struct Mark:
    Block* block
    size used

cdef class Arena:
    cdef Block* block
    cdef void* take(self, size count, size itemsize) except NULL nogil
    cdef void* zeros(self, size count, size itemsize) except NULL nogil
    cdef Mark mark(self) noexcept nogil
    cdef void release(self, Mark mark) noexcept nogil

cdef void* data_of(object array) except? NULL
