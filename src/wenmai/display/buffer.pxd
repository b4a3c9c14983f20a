from wenmai.core.native cimport size, u8

cdef class Buffer:
    cdef u8* data
    cdef size used, capacity
    cdef u8* room(self, size count) except NULL
    cdef int raw(self, bytes data) except -1
    cdef int spaces(self, size count) except -1
    cdef int number(self, size value) except -1
    cdef int text(self, str text, object escape) except -1
    cdef bytes content(self)
