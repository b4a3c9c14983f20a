from wenmai.core.memory cimport Arena
from wenmai.core.native cimport f32, i32, size

cdef struct Chain:
    size length
    size labels
    size width       # a row's length; it must be padded(labels), since the kernels work on whole vectors
    f32* states      # states[t * width + y] scores label y at position t
    f32* edges       # edges[t * stride + x * width + y] scores x at t - 1 followed by y at t
    size stride      # 0 if all positions share one matrix

cpdef size padded(size labels) noexcept nogil
cdef tuple arrays_of(Chain chain)
cdef i32 best_before(f32* before, f32* column, size labels, size step) noexcept nogil
cdef double viterbi(Chain chain, f32* best, i32* path) noexcept nogil
cdef double forward_backward(Chain chain, f32* marginals, f32* pairs, Arena arena) except? -1 nogil
