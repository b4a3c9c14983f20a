from cpython.ref cimport PyObject
from wenmai.core.native cimport i32, size, u8, u16, u64
from wenmai.text.characters cimport Cell

# Indexes into KINDS. The kinds of a segmenter's own patterns follow these.
cpdef enum Kind:
    WORD = 0
    NUMBER = 1
    PUNCT = 2
    SIGN = 3
    EMOJI = 4
    URL = 5
    EMAIL = 6
    DATE = 7
    TIME = 8
    MENTION = 9
    HASHTAG = 10
    PHONE = 11
    UNKNOWN = 12

# What lies between a token and the one before it.
cpdef enum Gap:
    TOUCHING = 0
    BLANK = 1
    LINE = 2         # one line end
    PARAGRAPH = 3    # more than one, or the start of the text

cdef struct Span:
    i32 start
    i32 end
    u16 kind
    u8 gap

cdef struct Tokens:
    Cell* cells
    Span* spans      # offsets into cells
    size count

cdef class Slice:
    cdef readonly str text
    cdef readonly i32 start, end

cdef class Token(Slice):
    cdef readonly str kind

cdef struct Recent:
    u64 key
    PyObject* text

cdef list texts_of(object text, const Span* spans, size count)
cdef Token fill_token(Token token, object text, Span span, tuple[str, ...] kinds)
