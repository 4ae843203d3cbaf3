"""The GM's account on a forum that is worked by its forms."""
