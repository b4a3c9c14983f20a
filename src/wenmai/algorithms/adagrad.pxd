from wenmai.algorithms.linear cimport Weights
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport f32, i32, i64, size

cdef struct Feature:
    i64 row
    f32 share        # one over the number of times that it occurs in an epoch
    i32 visit        # its place among the features that the current batch has touched, or -1

cdef struct Visit:
    Feature* feature
    f32* gradient
    f32 occurrences

cdef struct Terms:
    i32* features
    i32* targets
    size count
    f32* residuals   # the loss's derivative by each score
    f32* amounts     # how much of its feature each term has; NULL if all have 1

cdef class AdaGrad:
    cdef readonly object values
    cdef object arrays
    cdef Weights weights
    cdef Feature* features
    cdef f32* squares
    cdef f32* scales
    cdef f32 l1, l2
    cdef void update(self, const Visit* visits, size count, f32 rate) noexcept nogil
    cdef int step(self, const Terms* batch, size count, f32 rate, size part, size parts, Arena arena) except -1 nogil

cdef class Perceptron(AdaGrad):
    cdef object average
    cdef f32 stride
    cdef void update(self, const Visit* visits, size count, f32 rate) noexcept nogil
