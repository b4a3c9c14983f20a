from wenmai.core.memory cimport Arena
from wenmai.core.native cimport i32, size, u32
from wenmai.text.tokens cimport Tokens

cdef struct Source:
    i32* symbols     # at each position, from -REACH to length + REACH - 1
    u32* table       # the records of symbols 0 to count - 1; those of the margins, -2 and -1, lie before it
    u32* spare       # the records of symbols from count on, made for this sequence; NULL if there are none
    size count
    size width       # of a record
    size mirror      # the index of an attribute whose value in the table is the symbol itself, or -1

cdef inline u32* record_of(const Source* source, size symbol) noexcept nogil:
    if symbol < source.count:
        return source.table + symbol * source.width
    return source.spare + (symbol - source.count) * source.width

cdef u32* new_record(Source* source, size position, size length, Arena arena) except NULL nogil

cdef class Observer:
    cdef readonly dict places
    cdef list arrays
    cdef Arena memory
    cdef Source* sources
    cdef size source_count
    cdef size add_source(self, list[str] attributes, object values) except -1
    cdef Source* observe(self, const Tokens* columns, Arena arena) except NULL nogil
