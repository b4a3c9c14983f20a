from wenmai.core.memory cimport Arena
from wenmai.core.native cimport i32, size, u8
from wenmai.core.trie cimport Trie
from wenmai.segment.joiner cimport Joiner
from wenmai.text.tokens cimport Tokens

cdef struct Cut:
    Tokens atoms
    u8* joints       # as they stand
    u8* fixed        # OPEN where neither a rule nor a user's word has decided
    u8* taken        # whether each atom is in a user's word

cdef class UserWords:
    cdef readonly Trie trie
    cdef Trie lexicon
    cdef Joiner joiner
    cdef size longest
    cdef int apply(self, Tokens atoms, u8* joints, Arena arena) except -1 nogil
    cdef size match(self, Cut cut, size first, size* ends, i32* values) noexcept nogil
    cdef int admit(self, Cut cut, size first, size last, double allowance, Arena arena) except -1 nogil
