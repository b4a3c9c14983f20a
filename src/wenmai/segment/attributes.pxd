from wenmai.core.memory cimport Arena
from wenmai.core.native cimport i32, size, u16, u32
from wenmai.core.trie cimport Trie
from wenmai.labelling.observer cimport Observer, Source
from wenmai.text.tokens cimport Tokens

cdef enum View:
    CHAR, WORD2, WORD3, WORD4, LONG, PATH

cdef class CharacterObserver(Observer):
    cdef object lexicon
    cdef Trie trie
    cdef u16* table
    cdef size columns
    cdef i32 source_of[6]    # -1 for a view that no template reads
    cdef i32* char_columns
    cdef object all_costs
    cdef double* costs
    cdef size longest        # the longest match that any view needs
    cdef void describe(self, u32 code, u32* values) noexcept nogil
    cdef Source* observe(self, const Tokens* columns, Arena arena) except NULL nogil
    cdef int observe_path(self, const i32* matches, size depth, size n, i32* symbols, Arena arena) except -1 nogil
