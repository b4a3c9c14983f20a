from wenmai.core.memory cimport Arena
from wenmai.core.native cimport size, u32

# A cell is one code point of a text, ready for the kernels: its plain form, with its class in the top byte.
ctypedef u32 Cell

cpdef enum Class:
    OTHER = 0        # unassigned, private use, a lone surrogate
    HAN = 1
    LOWER = 2
    UPPER = 3
    LETTER = 4       # a letter without case: kana, Hangul, Arabic, Thai
    DIGIT = 5        # a decimal digit of any script; its plain form is ASCII
    NUMERAL = 6      # ½, ②, Ⅳ, ²
    PUNCTUATION = 7
    SYMBOL = 8
    PICTURE = 9      # Extended_Pictographic
    FLAG = 10        # a regional indicator
    MARK = 11        # extends the grapheme before it: accents, variation selectors, skin tones, joiners
    INVISIBLE = 12   # zero-width space, soft hyphen, BOM, direction marks: neither a token nor a gap
    SPACE = 13       # all but line ends; control characters too
    NEWLINE = 14

cdef struct Text:
    Cell* cells      # cells[-1] and cells[length] exist, and are spaces
    size length

cdef inline u32 code_of(Cell cell) noexcept nogil:
    return cell & 0x1FFFFF

cdef inline u32 class_of(Cell cell) noexcept nogil:
    return cell >> 24

cdef Text read_text(object text, Arena arena) except *
cdef void write_cells(object text, Cell* cells) noexcept
cdef Cell cell_of(u32 code) noexcept nogil
cdef u32 key_of(Cell cell) noexcept nogil
cdef size write_key(const Cell* cells, size length, u32* key) noexcept nogil
cdef str string_of(const u32* codes, size length)
