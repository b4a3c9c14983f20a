from wenmai.core.native cimport size
from wenmai.text.characters cimport Text

cdef bint in_chinese(Text text, size start, size end) noexcept nogil
cdef bint leads_to_chinese(Text text, size start, size step) noexcept nogil
