"""Sharing a match: who may come in, what players may see and send, and handing it over."""
