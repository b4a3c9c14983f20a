from wenmai.core.memory cimport Arena
from wenmai.core.native cimport size, u8
from wenmai.text.characters cimport Text
from wenmai.text.tokens cimport Span

cdef Span* spans_of(object triples, size length, Arena arena) except NULL
cdef size scan(Text text, const Span* fixed, size fixed_count, bint by_letter, Span* out) noexcept nogil
cdef u8 widened(u8 gap, Text text, size i) noexcept nogil
