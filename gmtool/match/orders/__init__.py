"""Players' PMs: their orders, answers and commands."""
