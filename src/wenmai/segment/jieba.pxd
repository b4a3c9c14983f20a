from wenmai.algorithms.lattice cimport Lattice
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport size
from wenmai.core.trie cimport Trie
from wenmai.segment.cutter cimport Job
from wenmai.segment.matcher cimport DictionaryCutter, Search

# jieba's classes of character. From SIGN on, they make up blocks.
cdef enum Group:
    LONE, WHITE, SIGN, LETTER, DIGIT, HAN

# The states of the HMM, in the order that settles ties.
cdef enum:
    B, E, M, S

cdef class JiebaCutter(DictionaryCutter):
    cdef object tables
    cdef double* first
    cdef double* moves
    cdef double* emissions
    cdef Trie banned
    cdef int prepare(self, object text, Job* job, Arena arena) except -1
    cdef int cut_around_fixed(self, Job* job, Arena arena) except -1 nogil
    cdef int route(self, Lattice* whole, size start, size end, Search* search, Arena arena) except -1 nogil
    cdef int cut_block(self, Job* job, Lattice* whole, size start, size end, Arena arena) except -1 nogil
    cdef int cut_singles(self, Job* job, size start, size end, Arena arena) except -1 nogil
    cdef int cut_unknown(self, Job* job, size start, size end, Arena arena) except -1 nogil
