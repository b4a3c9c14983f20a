from wenmai.algorithms.chain cimport Chain
from wenmai.algorithms.linear cimport Grains, Weights
from wenmai.core.hashtable cimport HashTable
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport f32, i32, i64, size, u64
from wenmai.labelling.features cimport Features
from wenmai.labelling.scorer cimport Scorer
from wenmai.text.tokens cimport Tokens

# The patterns that read one record of one source, and their sum for each record in its table.
cdef struct Group:
    size source
    i32* patterns
    size count
    size first
    size rows
    size summed      # how many symbols have a block; after theirs comes a block of zeros
    Grains blocks

cdef struct Terms:
    u64* keys
    i64* rows
    i32* targets
    size count

cdef class Decoder(Scorer):
    cdef readonly object crf
    cdef readonly Features features
    cdef HashTable table
    cdef Weights weights
    cdef list arrays
    cdef Group* groups
    cdef size group_count
    cdef i32* others
    cdef size other_count
    cdef f32* transitions
    cdef f32* slack      # NULL unless the search can be pruned
    cdef void* keep(self, object array) except? NULL
    cdef Group sum_group(self, size source, object patterns) except *
    cdef void add_terms(self, Terms terms, f32* scores) noexcept nogil
    cdef double best_path(self, Chain chain, i32* path, Arena arena) except? -1 nogil
    cdef int score(self, const Tokens* columns, Chain* chain, Arena arena) except -1 nogil
