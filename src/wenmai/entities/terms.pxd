from wenmai.core.native cimport size, u64
from wenmai.text.tokens cimport Tokens

cdef struct Term:
    u64 classes
    size end         # an offset in the text
    size token       # the token that the next term begins in

cdef Term term_at(Tokens sentence, size token, size start) noexcept nogil
cdef Term next_term(Tokens sentence, Term term) noexcept nogil
cdef u64 classes_before(Tokens sentence, size token) noexcept nogil
