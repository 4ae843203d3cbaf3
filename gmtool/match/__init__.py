"""The use cases, a file for each of the GM's jobs. Each takes an open match, and returns a value for a front end."""
