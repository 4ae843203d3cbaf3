"""Use cases that talk to the forum. None holds the match's lock while it waits for an answer."""
