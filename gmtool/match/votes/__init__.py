"""The count, and the GM's word on it."""
