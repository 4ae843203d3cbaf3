"""The use cases that both front ends call, and the match file."""
