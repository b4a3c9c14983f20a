from wenmai.algorithms.chain cimport Chain
from wenmai.core.native cimport f32, i32

cdef double pruned_viterbi(Chain chain, const f32* slack, f32* rows, i32* path) noexcept nogil
