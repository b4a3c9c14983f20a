from wenmai.core.hashtable cimport HashTable
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport i32, size
from wenmai.labelling.observer cimport Observed, Observer, Record
from wenmai.labelling.spelling cimport Spelling
from wenmai.text.tokens cimport Tokens

cdef enum View:
    POSITION, REMAINING, STYLE, COLUMN, PHRASE, STARTS, ENDS

cdef struct Extra:
    View view
    i32 column       # of the input for COLUMN; of the lexicon for the views after it

cdef class WordObserver(Observer):
    cdef Spelling spelling
    cdef HashTable known
    cdef Extra* extras   # what each source after the first shows
    cdef bint reads_phrases
    cdef int observe(self, const Tokens* columns, Observed* out, Arena arena) except -1 nogil
    cdef int observe_words(self, Tokens words, Record* records, Arena arena) except -1 nogil
    cdef void observe_phrases(self, Tokens words, Observed out) noexcept nogil
