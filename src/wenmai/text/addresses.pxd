from wenmai.core.native cimport size, u16, u32
from wenmai.text.characters cimport Text

cdef size address_end(Text text, size start, u16* kind) noexcept nogil
cdef size handle_end(Text text, size start, u16* kind) noexcept nogil
cdef size extension_end(Text text, size start) noexcept nogil
cdef size name_end(Text text, size start, size longest, const char* signs) noexcept nogil
cdef size path_end(Text text, size start) noexcept nogil
cdef size bracket_end(Text text, size start) noexcept nogil
cdef bint is_in_url(Text text, size i) noexcept nogil
cdef u32 ending_at(Text text, size dot, size end) noexcept nogil
