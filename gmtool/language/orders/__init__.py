"""Orders and commands in PMs."""
