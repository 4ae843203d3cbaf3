"""The posts of the thread: reading them in, and looking them up."""
