"""What the finders of votes share: a reading with its place in the post, and the words around a keyword."""

import re
from functools import lru_cache
from typing import NamedTuple

from gmtool.engine.entries import Reading
from gmtool.text import shorten, tidy

# How far from a keyword its meaning is looked for, and how much of a vote the GM is shown, in characters.
LOOK_BACK = 60
LOOK_AHEAD = 200
LONGEST_SHOWN = 80

# After "vote", these make it talk about votes.
TALK = re.compile(r"(?i)[\s-]*(counts?|counting|tally|tallies|analysis|history|records?|totals?|chart)\b")
# Before "vote", these may make it a wish, a question or someone else's.
HEDGE = re.compile(
    r"(?i)\b(not|n[o']t|\w+n['’]t|dont|wont|never|if|unless|would|could|should|might|may|will|\w+['’](ll|d)|to|please"
    r"|why|who|you|your|his|her|their|they|we|us|let['’]?s|the|a|that|this|mental|fake|pseudo)\s+(\w+\s+){0,1}$"
)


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
