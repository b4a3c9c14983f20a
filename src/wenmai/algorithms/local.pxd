from wenmai.algorithms.chain cimport Chain
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport f32, size

cdef void softmax(const f32* scores, const f32* bias, size labels, f32* out) noexcept nogil
cdef int normalise(Chain chain, Arena arena) except -1 nogil
