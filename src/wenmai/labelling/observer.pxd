from wenmai.core.memory cimport Arena
from wenmai.core.native cimport size, u32
from wenmai.text.tokens cimport Tokens

ctypedef u32* Record

cdef struct Observed:
    Record* records  # records[source * stride + t], for t from -REACH to length + REACH - 1
    size stride
    size length

cdef struct Table:
    u32* records     # end to end: first those of the margins, then of symbol 0, 1, ...
    size width

cdef inline Record record_of(Table table, size symbol) noexcept nogil:
    return table.records + (symbol + 2) * table.width

cdef class Observer:
    cdef readonly list arrays
    cdef readonly dict places
    cdef Arena memory
    cdef Table* tables
    cdef size sources
    cdef size add_source(self, list[str] attributes, object values) except -1
    cdef int observe(self, const Tokens* columns, Observed* out, Arena arena) except -1 nogil
