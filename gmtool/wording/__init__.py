"""The sentences of the GM's own views, which both front ends show alike."""
