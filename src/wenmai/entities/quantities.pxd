from wenmai.core.native cimport size, u32, u64
from wenmai.text.tokens cimport Span, Tokens

cdef struct Pattern:
    u64 steps[16]    # the classes that each step accepts
    u64 opening      # the classes that the first term may have
    u64 before       # classes of which the word before must have one, if any are given
    u64 after        # the same for the term after
    u64 unless       # classes that the term after must not have
    u32 optional     # a bit for each step that can be left out
    u32 repeated     # a bit for each step that can be taken again
    u32 length
    u32 label

cdef size find_quantities(Tokens sentence, Span* out) noexcept nogil
