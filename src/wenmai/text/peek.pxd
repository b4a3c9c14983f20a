# Questions that rules ask about the character at an offset. Past the end, every answer is that of a space.

from wenmai.core.native cimport size, u32
from wenmai.text.characters cimport Class, Text, class_of, code_of
from wenmai.text.tokens cimport Gap, Kind, Tokens

cdef inline u32 code_at(Text text, size i) noexcept nogil:
    return code_of(text.cells[i]) if 0 <= i < text.length else 32

cdef inline u32 class_at(Text text, size i) noexcept nogil:
    return class_of(text.cells[i]) if 0 <= i < text.length else <u32> Class.SPACE

cdef inline bint is_digit(Text text, size i) noexcept nogil:
    return class_at(text, i) == Class.DIGIT

cdef inline bint is_cased(Text text, size i) noexcept nogil:
    return Class.LOWER <= class_at(text, i) <= Class.UPPER

cdef inline bint is_alphanumeric(Text text, size i) noexcept nogil:
    return is_cased(text, i) or is_digit(text, i)

cdef inline bint is_ascii_alphanumeric(Text text, size i) noexcept nogil:
    return code_at(text, i) < 128 and is_alphanumeric(text, i)

cdef inline bint is_blank(Text text, size i) noexcept nogil:
    return class_at(text, i) >= Class.SPACE

cdef inline bint is_one_of(Text text, size i, const char* signs) noexcept nogil:
    cdef u32 code = code_at(text, i)
    while signs[0] and <u32> signs[0] != code:
        signs += 1
    return signs[0] != 0

cdef inline size digits_end(Text text, size i) noexcept nogil:
    while is_digit(text, i):
        i += 1
    return i

cdef inline size letters_end(Text text, size i) noexcept nogil:
    while is_cased(text, i):
        i += 1
    return i

# The same for tokens. Before the first and after the last there is a paragraph break, then nothing.

cdef inline Text text_of(Tokens tokens) noexcept nogil:
    return Text(tokens.cells, tokens.spans[tokens.count - 1].end)

cdef inline u32 kind_at(Tokens tokens, size i) noexcept nogil:
    return tokens.spans[i].kind if 0 <= i < tokens.count else <u32> Kind.UNKNOWN

cdef inline u32 gap_before(Tokens tokens, size i) noexcept nogil:
    return tokens.spans[i].gap if 0 < i < tokens.count else <u32> Gap.PARAGRAPH

cdef inline size length_at(Tokens tokens, size i) noexcept nogil:
    return tokens.spans[i].end - tokens.spans[i].start if 0 <= i < tokens.count else 0

cdef inline u32 first_code(Tokens tokens, size i) noexcept nogil:
    return code_of(tokens.cells[tokens.spans[i].start]) if 0 <= i < tokens.count else 32

cdef inline u32 last_code(Tokens tokens, size i) noexcept nogil:
    return code_of(tokens.cells[tokens.spans[i].end - 1]) if 0 <= i < tokens.count else 32

cdef inline u32 first_class(Tokens tokens, size i) noexcept nogil:
    return class_of(tokens.cells[tokens.spans[i].start]) if 0 <= i < tokens.count else <u32> Class.SPACE
