from wenmai.core.native cimport i32, size

cdef struct Arc:
    i32 start
    i32 end
    i32 label

cdef struct Lattice:
    size length      # arcs join the positions from 0 to this
    Arc* arcs        # ordered by start, then by end
    size count

cdef size cheapest_path(Lattice lattice, const double* costs, double* rest, i32* path) noexcept nogil
cdef size longest_first(Lattice lattice, i32* path) noexcept nogil
cdef size longest_last(Lattice lattice, i32* path) noexcept nogil
cdef size write_arcs(const i32* labels, size depth, size width, size first, size last, Arc* arcs) noexcept nogil
