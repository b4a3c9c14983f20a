from wenmai.core.native cimport size, u16
from wenmai.text.characters cimport Text

cdef size number_end(Text text, size start, u16* kind) noexcept nogil
cdef size phone_end(Text text, size start) noexcept nogil
cdef size formatted_end(Text text, size start, u16* kind) noexcept nogil
cdef size decimal_end(Text text, size start) noexcept nogil
cdef size shape_end(Text text, size start, const char* shapes) noexcept nogil
cdef bint fits(Text text, size start, size end, char field) noexcept nogil
cdef size value_of(Text text, size start, size end) noexcept nogil
