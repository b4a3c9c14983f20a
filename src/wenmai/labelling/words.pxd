from wenmai.core.hashtable cimport HashTable
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport i32, u64
from wenmai.labelling.observer cimport Observer, Source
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
    cdef Source* observe(self, const Tokens* columns, Arena arena) except NULL nogil
    cdef int observe_words(self, Tokens words, u64* hashes, Source* source, Arena arena) except -1 nogil
    cdef void observe_phrases(self, Tokens words, Source* sources) noexcept nogil
