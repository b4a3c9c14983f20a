from wenmai.core.native cimport size
from wenmai.text.tokens cimport Tokens

cdef struct Layout:
    size end         # the token after the paragraph
    size width       # of its longest line
    bint prose       # whether its lines look wrapped by an editor

cdef Layout layout_of(Tokens tokens, size i) noexcept nogil
cdef bint is_wrapped(Tokens tokens, size i, Layout layout) noexcept nogil
cdef bint is_full(Tokens tokens, size i, size width) noexcept nogil
cdef size line_length(Tokens tokens, size end) noexcept nogil
cdef bint is_bullet(Tokens tokens, size i) noexcept nogil
cdef bint is_label(Tokens tokens, size i) noexcept nogil
