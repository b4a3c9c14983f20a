from wenmai.core.native cimport i64, size, u16, u64

cdef struct Slot:
    u64 key
    i64 value        # -1 in an empty slot

cdef class HashTable:
    cdef object storage, marks
    cdef u16* filters
    cdef Slot* slots
    cdef u64 last    # the number of slots, less one
    cdef int shift
    cdef readonly size count
    cdef i64 get(self, u64 key) noexcept nogil
    cdef void locate_all(self, const u64* keys, size count, i64* values) noexcept nogil
    cdef void read_all(self, const u64* keys, size count, i64* values) noexcept nogil
    cdef void get_all(self, const u64* keys, size count, i64* values) noexcept nogil
    cdef int number_all(self, const u64* keys, size count, i64* numbers) except -1
    cdef int reserve(self, size count) except -1
