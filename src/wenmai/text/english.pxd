from wenmai.core.native cimport size, u32
from wenmai.text.characters cimport Text
from wenmai.text.tokens cimport Tokens

# What the rules know about a word, as bits.
cpdef enum Trait:
    TITLE = 1            # an abbreviation that comes before a name, so it never ends a sentence
    ABBREVIATION = 2
    CAPITALISED = 4      # an abbreviation if it has a capital, and otherwise a word: Sat. and sat
    NUMBERING = 8        # an abbreviation before a number: No. 5
    PREFIX = 16          # keeps the hyphen after it
    SUFFIX = 32          # keeps the hyphen before it
    CLITIC = 64          # follows an apostrophe as a token of its own
    ELIDED = 128         # keeps the apostrophe before it: 'em
    SLASHED = 256        # one word in spite of its slash
    OPENER = 512         # often begins a sentence, and has a capital nowhere else
    LINK = 1024          # cannot end a sentence
    PREDICATE = 2048     # follows "it's" and never "its"
    SURE_OPENER = 4096   # an opener that begins a sentence if it has a capital and the next word has none
    GREETING = 8192
    FAREWELL = 16384
    CAPTION = 32768
    FUSED = 65536         # two words; multiplied by the length of the second

cdef u32 traits_of(Text text, size start, size end) noexcept nogil
cdef u32 token_traits(Tokens tokens, size i) noexcept nogil
cdef size alphanumeric_end(Text text, size start) noexcept nogil
cdef size word_end(Text text, size start, size end) noexcept nogil
cdef size fused_length(Text text, size start, size end) noexcept nogil
cdef size clitic_end(Text text, size start) noexcept nogil
cdef size joined_end(Text text, size start, size part, size sign) noexcept nogil
cdef size abbreviation_end(Text text, size start, size dot) noexcept nogil
cdef bint is_apostrophe(Text text, size i) noexcept nogil
cdef bint is_negation(Text text, size i) noexcept nogil
