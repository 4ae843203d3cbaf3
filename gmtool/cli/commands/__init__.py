"""The commands, a file for each of the GM's jobs."""
