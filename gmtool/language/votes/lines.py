"""The lines of a post that are worth reading, each with the stretches of it that may hold a vote."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from gmtool.engine.journal.entries import Reading
from gmtool.language.grammar.wordlist import Span
from gmtool.language.names.roster import Roster, fills
from gmtool.language.styled import BOLD, NOT_SAID, Body
from gmtool.text import shorten, tidy

# How far from a keyword its meaning is looked for, and how much of a vote the GM is shown, in characters.
LOOK_BACK = 120
LOOK_AHEAD = 200
LONGEST_SHOWN = 80
# A longer line is read in parts, so that the work grows no faster than the post.
LONGEST_LINE = 600
PASSAGE = re.compile(r"\S(?:[^\n]{0,320}\S(?!\S)|\S{0,320})")
CUT_SHORT = re.compile(r"(?i)(?<!un[ -])\bvote(?P<colon>[ \xa0]*:)?[ \xa0]*\Z")


class Find(NamedTuple):
    place: int
    reading: Reading


class Stretch(NamedTuple):
    start: int
    end: int
    # BOLD, COLOUR, or PLAIN for a sentence that is shaped like a vote.
    mark: int


class Line(NamedTuple):
    text: str
    styles: bytes
    stretches: tuple[Stretch, ...]


@lru_cache(maxsize=4096)
def shown(words: str) -> str:
    return shorten(tidy(words), LONGEST_SHOWN)


def line_before(text: str, place: int) -> str:
    return text[max(0, place - LOOK_BACK) : place].rpartition("\n")[2]


def line_after(text: str, place: int) -> str:
    return text[place : place + LOOK_AHEAD].partition("\n")[0]


def holding(body: Body, stretches: list[Stretch], players: Roster, with_headings: bool) -> Iterator[tuple[int, Line]]:
    """Each line comes with its place in the post."""
    lines: list[tuple[Span, list[Stretch]]] = []
    for stretch in sorted(stretches):
        first = stretch.start - len(line_before(body.text, stretch.start))
        last = stretch.end + len(line_after(body.text, stretch.end))
        if stretch.mark:
            last = _with_the_target_below(body, stretch, last, players)
        if lines and first < lines[-1][0][1] and last - lines[-1][0][0] <= LONGEST_LINE:
            (first, earlier_last), held = lines.pop()
            lines.append(((first, max(last, earlier_last)), [*held, stretch]))
        else:
            lines.append(((first, last), [stretch]))
    for (first, last), held in lines:
        opens_its_line = with_headings and not body.text[first : held[0].start].strip()
        heading = _heading(body.text[max(0, first - LOOK_BACK) : first], players) if opens_its_line else ""
        text = heading + body.text[first:last].replace("\n", " ")
        origin = first - len(heading)
        within = tuple([Stretch(start - origin, end - origin, mark) for start, end, mark in held])
        yield origin, Line(text, bytes(len(heading)) + body.styles[first:last], within)


def _with_the_target_below(body: Body, stretch: Stretch, last: int, players: Roster) -> int:
    """A line that ends at its keyword goes on to the next."""
    keyword = CUT_SHORT.search(body.text, max(stretch.start, stretch.end - len("vote :")), last)
    if not keyword or keyword.start() >= stretch.end:
        return last
    after = body.text[last : last + LOOK_AHEAD]
    start = last + len(after) - len(after.lstrip())
    typed = line_after(body.text, start)
    if not typed or any(style & NOT_SAID for style in body.styles[last:start]):
        return last
    fit = players.fit(typed, strict=True)
    is_a_name = fills(fit, typed) or (fit.exact and body.styles[start] & BOLD)
    return start + len(typed) if keyword["colon"] or is_a_name else last


def _heading(above: str, players: Roster) -> str:
    """The line above, if it heads a list or is another name in one."""
    line = above.rstrip().rpartition("\n")[2].strip()
    if line.endswith(":"):
        return f"{line} "
    fit = players.fit(line, strict=True)
    return f"{line}, " if fit.exact and fills(fit, line) else ""
