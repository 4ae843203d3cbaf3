"""The posts and PMs that a match has written."""
