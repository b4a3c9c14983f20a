from wenmai.algorithms.chain cimport Chain
from wenmai.core.hashtable cimport HashTable
from wenmai.core.memory cimport Arena
from wenmai.core.native cimport f32, size, u64
from wenmai.labelling.neural.inputs cimport Inputs
from wenmai.labelling.observer cimport Source
from wenmai.labelling.scorer cimport Scorer
from wenmai.text.tokens cimport Tokens

cdef enum Kind:
    CONVOLUTION, LSTM, LINEAR

cdef struct Stage:
    Kind kind
    size inputs
    size outputs
    size step
    f32* weights
    f32* bias

cdef class Runner(Scorer):
    cdef object network
    cdef Inputs inputs
    cdef HashTable table
    cdef Arena memory
    cdef f32* embeddings
    cdef Stage* stages
    cdef size depth
    cdef f32* transitions
    cdef f32* keep(self, object array) except NULL
    cdef Chain chain(self, f32* states, size length) noexcept nogil
    cdef int score(self, const Tokens* columns, Chain* chain, Arena arena) except -1 nogil
    cdef f32* forward(self, Source* sources, size start, size n, Arena arena) except NULL nogil
    cdef f32* embed(self, u64* keys, size n, Arena arena) except NULL nogil

cdef f32* _zeros(size count, Arena arena) except NULL nogil
cdef f32* _affine(f32* x, size n, size inputs, f32* matrix, f32* bias, size outputs, Arena arena) except NULL nogil
cdef f32* _convolve(Stage stage, f32* x, size n, Arena arena) except NULL nogil
cdef f32* _recur(Stage stage, f32* x, size n, Arena arena) except NULL nogil
