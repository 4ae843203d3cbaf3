"""The lines by which a GM's own post opens or closes a phase, such as "Day 2 is open."."""

import re

from gmtool.engine.phases import Boundary, PhaseId, Side

# Posts that are already in a thread have these words, so they stay readable for good.
LINE = re.compile(
    r"(?m)(?:^|[.!?:] )[^\w\n]{0,9}"
    r"(?:Day (?P<election>\d{1,4}) election|Day (?P<day>\d{1,4})|Night (?P<night>\d{1,4})|First election)"
    r" is (?P<side>open|closed)(?=[.!]|[^\w\n]{0,9}$)"
)


def find(text: str) -> list[Boundary]:
    return [_boundary(line) for line in LINE.finditer(text)]


def _boundary(line: re.Match[str]) -> Boundary:
    side: Side = "from" if line["side"] == "open" else "to"
    if line["day"]:
        return Boundary(PhaseId("day", int(line["day"])), side)
    if line["night"]:
        return Boundary(PhaseId("night", int(line["night"])), side)
    return Boundary(PhaseId("election", int(line["election"] or 0)), side)
