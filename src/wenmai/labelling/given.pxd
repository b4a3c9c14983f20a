from wenmai.algorithms.chain cimport Chain
from wenmai.algorithms.linear cimport Weights
from wenmai.core.hashtable cimport HashTable
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport f32, i32, size, u64
from wenmai.labelling.features cimport Features
from wenmai.labelling.observer cimport Observer
from wenmai.labelling.scorer cimport Scorer
from wenmai.text.tokens cimport Tokens

# Tokens that are given as features have these in place of characters, and their spans count them.
cdef struct Given:
    u64 key
    f32 amount

cdef struct GivenTerms:
    u64* keys
    i32* targets
    f32* amounts
    size count

cpdef u64 key_of(str name, bint edge=*) noexcept
cdef Tokens* read_given(object tokens, Arena arena) except NULL
cdef int write_terms(Features features, Tokens tokens, GivenTerms* terms, Arena arena) except -1 nogil

cdef class GivenObserver(Observer):
    pass

cdef class GivenScorer(Scorer):
    cdef object crf
    cdef Features features
    cdef HashTable table
    cdef Weights weights
    cdef int score(self, const Tokens* columns, Chain* chain, Arena arena) except -1 nogil
