"""What the finders of votes share: a reading with its place in the post, and the line around a place."""

from functools import lru_cache
from typing import NamedTuple

from gmtool.engine.journal.entries import Reading
from gmtool.text import shorten, tidy

# How far from a keyword its meaning is looked for, and how much of a vote the GM is shown, in characters.
LOOK_BACK = 120
LOOK_AHEAD = 200
LONGEST_SHOWN = 80


class Find(NamedTuple):
    place: int
    reading: Reading


@lru_cache(maxsize=4096)
def shown(words: str) -> str:
    return shorten(tidy(words), LONGEST_SHOWN)


def line_before(text: str, place: int, earliest: int = 0, reach: int = LOOK_BACK) -> str:
    return text[max(earliest, place - reach) : place].rpartition("\n")[2]


def line_after(text: str, place: int, reach: int = LOOK_AHEAD) -> str:
    return text[place : place + reach].partition("\n")[0]
