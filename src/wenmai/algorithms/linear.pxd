from wenmai.core.native cimport f32, i16, i32, i64, size, u32

ctypedef i16* Grains

# A row is packed in an i64: where its weights start (low half) and how many there are (high half).
# -1 is no row. Dense rows lie before sparse ones, and each is a multiple of four long.
cdef struct Weights:
    f32* values
    u32* slots       # where values[dense + k] is added, counted from its row's target
    size dense       # how many values belong to dense rows

cdef inline size row_start(i64 row) noexcept nogil:
    return row & 0xFFFFFFFFLL

cdef inline size row_length(i64 row) noexcept nogil:
    return row >> 32

cdef size fetch_rows(Weights weights, i64* rows, i32* targets, size count) noexcept nogil
cdef void add_rows(Weights weights, i64* rows, i32* targets, size count, f32* scores) noexcept nogil
cdef void add_amounts(Weights weights, i64* rows, i32* targets, f32* amounts, size count, f32* scores) noexcept nogil
cdef bint to_grains(f32* values, size count, Grains out) noexcept nogil
cdef void add_windows(Grains* blocks, size rows, size width, size length, f32* scores) noexcept nogil
cdef void add_floats(f32* out, const f32* values, size length) noexcept nogil
