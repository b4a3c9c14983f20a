from wenmai.core.memory cimport Arena
from wenmai.core.native cimport size
from wenmai.segment.joiner cimport Joiner
from wenmai.segment.userwords cimport UserWords
from wenmai.text.characters cimport Text
from wenmai.text.tokens cimport Span, Tokens

cdef struct Job:
    Text text
    Span* fixed      # the matches of the user's patterns
    size fixed_count
    Tokens tokens

cdef class Cutter:
    cdef readonly Joiner joiner
    cdef readonly UserWords user_words
    cdef readonly object patterns
    cdef readonly tuple kinds
    cpdef list words(self, object text)
    cpdef list tokens(self, object text)
    cdef Tokens one(self, object text, Arena arena) except *
    cdef Job* many(self, object texts, Arena arena) except NULL
    cdef int prepare(self, object text, Job* job, Arena arena) except -1
    cdef int cut(self, Job* job, Arena arena) except -1 nogil
