from wenmai.algorithms.lattice cimport Lattice
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport i32, size, u32
from wenmai.core.trie cimport Trie

cdef enum:
    BARRIER = 0x110000   # a code that no entry has

# The keys of some tokens, end to end.
cdef struct Keys:
    u32* codes
    i32* owners      # the token that each code is from; -1 between tokens, and just outside both ends
    size length
    size tokens

cdef class Matcher:
    cdef readonly Trie trie, extra
    cdef readonly size longest
    cdef i32 find(self, const u32* codes, size length) noexcept nogil
    cdef int over_codes(self, const u32* codes, size length, Lattice* lattice, Arena arena) except -1 nogil
    cdef int over_tokens(self, Keys keys, Lattice* lattice, Arena arena) except -1 nogil

cdef int make_room(Keys* keys, size codes, Arena arena) except -1 nogil

cdef inline void add_space(Keys* keys, u32 code) noexcept nogil:
    keys.codes[keys.length], keys.owners[keys.length] = code, -1
    keys.length += 1

cdef inline void add_token(Keys* keys, size written) noexcept nogil:
    # Its codes have been written after the others. A token without any becomes a barrier.
    cdef size k
    if written == 0:
        keys.codes[keys.length], written = BARRIER, 1
    for k in range(keys.length, keys.length + written):
        keys.owners[k] = keys.tokens
    keys.length += written
    keys.tokens += 1
