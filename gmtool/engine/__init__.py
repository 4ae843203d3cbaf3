"""The pure core: no I/O, clock or global randomness, and no game of its own."""
