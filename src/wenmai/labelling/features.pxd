from wenmai.algorithms.chain cimport Chain
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport f32, i32, size, u32, u64
from wenmai.labelling.observer cimport Observer, Source

cdef struct Reading:
    i32 source
    i32 index
    i32 offset

cdef struct Plan:
    u64 seed
    size arity
    size first
    size rows
    bint edge
    Reading readings[16]

cdef class Features:
    cdef readonly list patterns
    cdef readonly Observer observer
    cdef readonly size labels, width, margin, longest
    cdef readonly bint moving
    cdef Arena memory
    cdef Plan* plans
    cdef size count
    cdef object masks
    cdef f32* mask
    cdef size anchors(self, size pattern, size length) noexcept nogil
    cdef size terms(self, size length) noexcept nogil
    cdef u64 key(self, size pattern, const u32* record) noexcept nogil
    cdef size write_keys(self, size pattern, const Source* sources, size length, u64* keys) noexcept nogil
    cdef size write_targets(self, size pattern, size length, i32* targets) noexcept nogil
    cdef size room(self, size length) noexcept nogil
    cdef Chain chain(self, f32* scores, size length) noexcept nogil
    cdef void forbid_ends(self, Chain chain) noexcept nogil
    cdef void forbid_pairs(self, Chain chain) noexcept nogil
