from wenmai.core.native cimport f32, size

cdef void add_product(const f32* rows, size count, size inputs, const f32* matrix, size outputs, f32* out) noexcept nogil
cdef void rectify(f32* values, size length) noexcept nogil
cdef void lstm_step(const f32* gates, f32* cell, f32* hidden, size width) noexcept nogil
