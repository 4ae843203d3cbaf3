"""The match file: its text, its format, and its place on the disk."""
