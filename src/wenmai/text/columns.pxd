from wenmai.core.memory cimport Arena
from wenmai.core.native cimport size
from wenmai.text.tokens cimport Tokens

cdef class Columns:
    cdef Arena arena
    cdef Tokens* columns

cdef Tokens* read_columns(object tokens, size count, Arena arena) except NULL
