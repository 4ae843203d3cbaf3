"""Discourse, through its JSON."""
