from wenmai.core.native cimport i32, size
from wenmai.labelling.scorer cimport Scorer
from wenmai.text.tokens cimport Tokens

cdef struct Job:
    Tokens* columns
    i32* path

cdef class Labeller:
    cdef readonly Scorer scorer
    cdef tuple labels
    cdef size columns
    cdef list result(self, const i32* path, size length)
