"""Where the dense kernels are installed, as built for CPUs with AVX2."""
