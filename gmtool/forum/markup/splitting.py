"""Cutting a text in gmtool's own markup into parts that each fit in a post."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate

from gmtool.publish.markup import CLOSE, OPEN, TOKEN

# How long a text will be on the forum.
Size = Callable[[str], int]

# Tags around more than this are cut through.
LONGEST_KEPT_WHOLE = 600
SHORT = rf".{{0,{LONGEST_KEPT_WHOLE}}}?"
WORD = re.compile(rf"(?:\[[bi]\]{SHORT}\[/[bi]\]|\[url{SHORT}\[/url\]|{OPEN}[^{CLOSE}]*{CLOSE}|\S)+\s*")
SPOILER = re.compile(r"\[spoiler(=[^\n]*)?\]")
# A line that is cut is cut short of the limit, to leave room for a spoiler around it.
SHARE_FOR_A_LINE = 0.9


def split(text: str, most: int, size: Size) -> list[str]:
    """Between lines. A spoiler is opened anew in each part."""
    lines = [piece for line in text.split("\n") for piece in _fitted(line, most, size)]
    open_before = list(accumulate(lines, _spoiler_after, initial=""))

    def part(start: int, end: int) -> str:
        opening = [open_before[start]] if start else []
        closing = ["[/spoiler]"] if open_before[end] else []
        return "\n".join([*opening, *lines[start:end], *closing])

    return list(_longest_runs(len(lines), part, lambda run: size(run) <= most))


def _spoiler_after(spoiler: str, line: str) -> str:
    """The opening tag of the spoiler that is open after a line, if any."""
    if "[/spoiler]" in line:
        return ""
    opening = SPOILER.search(line)
    return opening[0] if opening else spoiler


def _fitted(line: str, most: int, size: Size) -> list[str]:
    """A line that alone is over the limit is cut between words, outside any tag."""
    if size(line) <= most:
        return [line]

    def fits(text: str) -> bool:
        return size(text) <= most * SHARE_FOR_A_LINE

    words = [piece for word in WORD.findall(line) for piece in ([word] if fits(word) else _cut_through(word, fits))]
    return list(_longest_runs(len(words), lambda start, end: "".join(words[start:end]), fits))


def _cut_through(word: str, fits: Callable[[str], bool]) -> Iterator[str]:
    """A player's text stays marked as theirs in each piece."""
    done = 0
    for token in TOKEN.finditer(word):
        yield from _in_pieces(word[done : token.start()], "{}", fits)
        yield from _in_pieces(token["literal"], f"{OPEN}{{}}{CLOSE}", fits) if token["literal"] else [token[0]]
        done = token.end()
    yield from _in_pieces(word[done:], "{}", fits)


def _in_pieces(text: str, wrapping: str, fits: Callable[[str], bool]) -> Iterator[str]:
    return _longest_runs(len(text), lambda start, end: wrapping.format(text[start:end]), fits)


def _longest_runs(count: int, run: Callable[[int, int], str], fits: Callable[[str], bool]) -> Iterator[str]:
    """Each takes at least one item. It doubles and then halves its way there, as each try writes the whole run."""

    def is_too_far(start: int, end: int) -> bool:
        return not fits(run(start, end))

    start = 0
    while start < count:
        reach = 1
        while start + reach < count and fits(run(start, start + reach)):
            reach *= 2
        ends = range(start + 2, min(start + reach, count) + 1)
        end = start + 1 + bisect_left(ends, True, key=partial(is_too_far, start))
        yield run(start, end)
        start = end
