from wenmai.core.hashtable cimport HashTable
from wenmai.core.native cimport size, u64
from wenmai.text.characters cimport Cell

cdef class WordList:
    cdef HashTable table
    cdef object values
    cdef u64* value_of
    cdef size longest
    cdef u64 get(self, const Cell* cells, size start, size end) noexcept nogil
