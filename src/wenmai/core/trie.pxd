from wenmai.core.native cimport i32, size, u32

cdef struct Node:
    i32 base
    i32 parent       # -1 at the root and in unused nodes
    i32 value        # 0 where no key ends

cdef struct Walk:
    i32 start
    i32 node
    i32 child        # the node to try next

cdef class Trie:
    cdef readonly object nodes, alphabet
    cdef object storage
    cdef Node* node
    cdef i32* symbols    # each code point's rank in the alphabet, from 1; 0 for the others
    cdef u32 last_code   # a code point above all those in the alphabet
    cdef i32 walk(self, i32 node, const u32* codes, size length) noexcept nogil
    cdef i32 find(self, const u32* codes, size length) noexcept nogil
    cdef size match_all(self, const u32* codes, size length, size longest, i32* values, i32* scratch) noexcept nogil

# Where the child is if there is one.
cdef inline i32 place_of(Trie trie, i32 node, u32 code) noexcept nogil:
    return trie.node[node].base + trie.symbols[min(code, trie.last_code)]

cdef inline i32 child_of(Trie trie, i32 node, u32 code) noexcept nogil:
    cdef i32 child = place_of(trie, node, code)
    return child if trie.node[child].parent == node else -1
