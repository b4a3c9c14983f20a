"""Arrays in, arrays out, no linguistics."""
