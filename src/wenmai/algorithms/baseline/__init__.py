"""Where the dense kernels are installed, as built for any CPU."""
