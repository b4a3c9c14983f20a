from wenmai.core.native cimport i32, size

ctypedef fused Real:
    float
    double

# A chain whose paths weigh the product of their factors. The arrays hold floats or doubles, as `rows` do.
cdef struct Product:
    size length
    size labels
    size width       # a row's length; the padding is zero
    void* factors    # a row for each position or, if there are symbols, for each symbol
    const i32* symbols
    void* first      # a further factor for the first position, or NULL
    void* moves      # moves[t * stride + x * width + y] weighs x at t - 1 followed by y at t
    size stride

cdef double forward(Product chain, Real* rows, Real* scales, size kept, double total) noexcept nogil
cdef bint backward(Product chain, Real* rows, Real* scales, Real* pairs, Real* scratch) noexcept nogil
cdef void maximise(Product chain, double* rows) noexcept nogil
cdef void multiply(double* vector, double* matrix, double* out, size labels, size width) noexcept nogil
