from wenmai.core.native cimport i32, size
from wenmai.text.tokens cimport Tokens

cdef size split_sentences(Tokens tokens, i32* ends) noexcept nogil
