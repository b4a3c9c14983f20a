from wenmai.algorithms.lattice cimport Lattice
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport i32, size
from wenmai.segment.cutter cimport Cutter, Job
from wenmai.text.matching cimport Matcher
from wenmai.text.tokens cimport Tokens

cdef enum Method:
    FORWARD, BACKWARD, BIDIRECTIONAL, CHEAPEST

cdef enum:
    FORCED = 0xFFFF      # the kind of a forced word until the cut is done

# A lattice and what a search made of it.
cdef struct Search:
    Lattice lattice
    double* rest     # NULL unless the search was for the cheapest path
    i32* path
    size steps

cdef class DictionaryCutter(Cutter):
    cdef readonly Matcher matcher
    cdef Matcher forced
    cdef object all_costs
    cdef double* costs
    cdef int method
    cdef bint by_letter
    cdef int cut(self, Job* job, Arena arena) except -1 nogil
    cdef int cut_around_fixed(self, Job* job, Arena arena) except -1 nogil
    cdef int fix_forced(self, Job* job, Arena arena) except -1 nogil
    cdef int choose(self, Tokens atoms, int method, Search* search, Arena arena) except -1 nogil
    cdef int cheapest(self, Search* search, Arena arena) except -1 nogil
    cdef list candidates(self, str text, Search search, Tokens atoms)
