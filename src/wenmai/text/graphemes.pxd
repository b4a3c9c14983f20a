from wenmai.core.native cimport size, u32
from wenmai.text.characters cimport Text

cdef size grapheme_end(Text text, size start) noexcept nogil
cdef bint is_virama(u32 code) noexcept nogil
cdef bint is_prefix(u32 code) noexcept nogil
cdef bint is_hangul(u32 code) noexcept nogil
