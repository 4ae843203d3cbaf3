"""Builds each screen's view. None of this changes the match."""
