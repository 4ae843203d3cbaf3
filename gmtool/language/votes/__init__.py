"""Votes in posts."""
