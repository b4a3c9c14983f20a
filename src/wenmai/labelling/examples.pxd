from wenmai.core.hashtable cimport HashTable
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport f32, i32, size
from wenmai.labelling.features cimport Features

cdef struct Example:
    i32* features    # each term's feature; -1 for one that training never saw
    i32* labels
    i32* targets     # each term's, if the features were given; else NULL, and the patterns tell them
    f32* amounts     # likewise
    size terms
    size length
    size copies      # 2 if every term has a second feature, which belongs to this example's standard alone
    f32 weight

cdef class Examples:
    cdef readonly Features features
    cdef readonly size count
    cdef readonly bint given
    cdef HashTable numbers
    cdef Arena memory
    cdef Example* examples
    cdef size write_targets(self, Example example, i32* targets) noexcept nogil
