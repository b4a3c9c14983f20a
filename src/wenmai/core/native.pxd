# The only C in the project: a few portable macros, and short names for C types.

cimport libc.stdint

ctypedef libc.stdint.uint8_t u8
ctypedef libc.stdint.uint16_t u16
ctypedef libc.stdint.uint32_t u32
ctypedef libc.stdint.uint64_t u64
ctypedef libc.stdint.int16_t i16
ctypedef libc.stdint.int32_t i32
ctypedef libc.stdint.int64_t i64
ctypedef float f32
ctypedef Py_ssize_t size
ctypedef f32* Floats

cdef extern from * nogil:
    """
    #if defined(__GNUC__)
    #define wenmai_prefetch(address) __builtin_prefetch(address)
    #else
    #define wenmai_prefetch(address) ((void) 0)
    #endif

    #if defined(__GNUC__) && defined(__x86_64__)
    #define wenmai_has_avx2() (__builtin_cpu_supports("avx2") != 0)
    #else
    #define wenmai_has_avx2() 0
    #endif

    #define wenmai_larger(a, b) ((a) > (b) ? (a) : (b))
    #define wenmai_smaller(a, b) ((a) < (b) ? (a) : (b))
    #define wenmai_rotate(x) (((x) << 23) | ((x) >> 41))
    #define wenmai_mix(hash, value) ((wenmai_rotate((uint64_t) (hash)) ^ (value)) * 0x9E3779B97F4A7C15ULL)
    """
    void prefetch "wenmai_prefetch" (const void* address)
    f32 larger "wenmai_larger" (f32 a, f32 b)  # in this form it is one instruction; `max` may branch
    f32 smaller "wenmai_smaller" (f32 a, f32 b)
    bint has_avx2 "wenmai_has_avx2" ()
    # One step of a multiplicative hash; the high bits are the good ones. Saved models depend on it.
    u64 mix "wenmai_mix" (u64 hash, u64 value)
    u32 to_lower "Py_UNICODE_TOLOWER" (u32 code)
