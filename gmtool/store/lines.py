"""Finds the line of a match file that a problem is on. The TOML parser keeps no lines."""

import re
from typing import NamedTuple

from gmtool.errors import Faults, NoSuch, Refusal, names_in

STEP = re.compile(r"(?m)^[ \t]*\[\[step\]\]")
ENTRY = re.compile(r"(?m)^[ \t]*\[\[step\.entry\]\]")


class Place(NamedTuple):
    """With neither, it is the header."""

    step: int | None = None
    entry: int | None = None


def line_of(text: str, place: Place, problem: Refusal) -> int:
    """The line of the step or its entry, or better that of the key or the value at fault."""
    start, end = 0, len(text)
    for heading, wanted in ((STEP, place.step), (ENTRY, place.entry)):
        starts = [found.start() for found in heading.finditer(text, start, end)]
        if wanted is not None and wanted < len(starts):
            start, end = starts[wanted], [*starts, end][wanted + 1]
    for landmark in _landmarks(problem):
        if found := re.compile(landmark).search(text, start, end):
            start = found.start()
    return text.count("\n", 0, start) + 1


def _landmarks(problem: Refusal) -> list[str]:
    """Patterns that lead to it, one after the other."""
    if isinstance(problem, Faults):
        names = names_in(problem.faults[0].key)
        return [rf"(?<![\w-])(?<!step\.){re.escape(name)}(?=[ \t]*[=.\]])" for name in names]
    if isinstance(problem, NoSuch):
        return [re.escape(f'"{problem.typed}"')]
    return []
