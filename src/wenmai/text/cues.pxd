from wenmai.core.native cimport size
from wenmai.text.tokens cimport Tokens

cdef bint ends_without_stop(Tokens tokens, size start, size end) noexcept nogil
cdef bint opens_plainly(Tokens tokens, size start, size i) noexcept nogil
cdef bint is_rule(Tokens tokens, size i) noexcept nogil
cdef bint is_stamp(Tokens tokens, size i) noexcept nogil
cdef bint is_signature(Tokens tokens, size start) noexcept nogil
