"""Before play: a new match, its players, roles and settings, and the start."""
