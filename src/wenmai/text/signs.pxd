from wenmai.core.native cimport size, u16, u32
from wenmai.text.characters cimport Text

cdef size sign_end(Text text, size start, u16* kind) noexcept nogil
cdef size figure_end(Text text, size start, u16* kind) noexcept nogil
cdef size run_end(Text text, size start) noexcept nogil
cdef bint is_stop(u32 code) noexcept nogil
cdef bint is_emoji(Text text, size start) noexcept nogil
