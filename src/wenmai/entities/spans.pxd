from wenmai.core.native cimport i32, size
from wenmai.labelling.labeller cimport Labeller
from wenmai.text.tokens cimport Span

cdef class SpanLabeller(Labeller):
    cdef readonly tuple types
    cdef list result(self, const i32* path, size length)

cdef size write_spans(const i32* path, size length, Span* spans) noexcept nogil
