from wenmai.core.native cimport i32, size
from wenmai.text.tokens cimport Span, Tokens

ctypedef i32* Labels

# One sentence and what is found in it.
cdef struct Found:
    Tokens tokens
    size language
    Labels tags
    Labels fine_tags
    Span* entities   # in token positions
    size entity_count

# One text.
cdef struct Part:
    Found* sentences
    size count
