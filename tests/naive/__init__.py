"""Short, slow, obvious twins of the compiled kernels."""
