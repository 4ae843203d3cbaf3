"""Exhaustive tests run the first of their seeded cases by default, and all of them under `pytest --long`."""

# conftest.py sets it before any test is collected.
is_long = False


def sample(short, full):
    return full if is_long else short
