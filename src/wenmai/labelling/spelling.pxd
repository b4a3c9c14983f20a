from wenmai.core.memory cimport Arena
from wenmai.core.native cimport i32, size, u16, u32
from wenmai.core.trie cimport Trie
from wenmai.text.characters cimport Cell

cdef enum Part:
    WORD, LOWER, NORM, SHAPE, LONGSHAPE, LENGTH, HEAD, TAIL, PREFIX, SUFFIX, STEM

cdef struct Attribute:
    Part part
    i32 letters      # the N of prefixN, suffixN and stemN
    i32 column       # of the lexicon, or -1 for the part's own text

cdef class Spelling:
    cdef Arena memory
    cdef Attribute* attributes
    cdef size count
    cdef object lexicon
    cdef Trie trie
    cdef u16* table
    cdef size columns
    cdef void describe(self, const Cell* cells, size length, u32* key, u32* values) noexcept nogil
