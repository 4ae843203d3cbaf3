"""The geometry of a day's chart: one stepped line for each wagon.

Heights are in pixels and widths in percent, so that it fits any screen and its words keep their size.
"""

import math
from collections.abc import Sequence

from gmtool.publish.vote_history import Step
from gmtool.text import shorten, without_repeats
from gmtool.values import Value

TOP, BOTTOM, WIDTH = 24, 224, 100
BELOW_THE_AXIS = 26
BELOW_A_LABEL = 10
LABEL_HEIGHT = 16
LONGEST_LABEL = 11
COLOURS = 8
MOST_TICKS = 9
# Wagons of one size would hide one another, so each line is moved a little, by its rank.
NUDGES = (0, -2.5, 2.5, -5, 5, 0, 2.5, -2.5, 5, -5)


class Point(Value):
    x: float
    y: float


class Dot(Value):
    x: float
    y: float
    about: str


class Line(Value):
    name: str
    label: str
    label_y: float
    colour: int
    corners: list[Point]
    dots: list[Dot]


class Level(Value):
    y: float
    label: int


class Tick(Value):
    x: float
    label: str


class Chart(Value):
    height: float
    lines: list[Line]
    levels: list[Level]
    posts: list[Tick]
    # Where someone left or came back, or the votes were dropped.
    changes: list[Tick]
    # Its corners. Empty if no majority ends the ballot.
    majority: list[Point]
    top: int = TOP
    bottom: int = BOTTOM


class _Scale(Value):
    steps: int
    most_votes: int

    def x(self, step: int) -> float:
        """The middle of that step's column."""
        return round(WIDTH * (step + 0.5) / self.steps, 2)

    def y(self, votes: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * votes / self.most_votes, 1)


def wagons(steps: Sequence[Step]) -> Chart | None:
    targets = without_repeats(step.target for step in steps if step.target)
    sizes = {name: [step.totals.get(name, 0) for step in steps] for name in targets}
    if not sizes:
        return None
    names = sorted(sizes, key=lambda name: (sizes[name][-1], max(sizes[name])), reverse=True)
    scale = _Scale(len(steps), max(1, *(step.needed for step in steps), *map(max, sizes.values())))
    lines = []
    label_y: float = TOP - LABEL_HEIGHT
    for rank, name in enumerate(names):
        label_y = max(scale.y(sizes[name][-1]), label_y + LABEL_HEIGHT)
        lines.append(_line(name, rank, sizes[name], steps, scale, label_y))
    levels = range(0, scale.most_votes + 1, math.ceil(scale.most_votes / MOST_TICKS))
    ticks = range(0, len(steps), len(steps) // MOST_TICKS + 1)
    return Chart(
        height=max(BOTTOM + BELOW_THE_AXIS, label_y + BELOW_A_LABEL),
        lines=lines,
        levels=[Level(scale.y(votes), votes) for votes in levels],
        posts=[Tick(scale.x(place), steps[place].post) for place in ticks],
        changes=[Tick(scale.x(place), _change(step)) for place, step in enumerate(steps) if _change(step)],
        majority=_majority(steps, scale),
    )


def _change(step: Step) -> str:
    if step.left:
        return f"{step.left} left"
    if step.returned:
        return f"{step.returned} came back"
    return "Votes dropped" if step.is_a_fresh_start else ""


def _majority(steps: Sequence[Step], scale: _Scale) -> list[Point]:
    if not steps[0].needed:
        return []
    corners = [Point(0, scale.y(steps[0].needed))]
    for place, step in enumerate(steps):
        _step_to(corners, scale.x(place), scale.y(step.needed))
    return [*corners, Point(WIDTH, corners[-1].y)]


def _step_to(corners: list[Point], x: float, y: float) -> None:
    if y != corners[-1].y:
        corners += [Point(x, corners[-1].y), Point(x, y)]


def _line(name: str, rank: int, sizes: list[int], steps: Sequence[Step], scale: _Scale, label_y: float) -> Line:
    nudge = NUDGES[rank % len(NUDGES)]
    first = next(place for place, step in enumerate(steps) if step.target == name)
    corners, dots, has_left = [Point(scale.x(first), BOTTOM)], [], False
    for place in range(first, len(steps)):
        step, x, y = steps[place], scale.x(place), scale.y(sizes[place]) + nudge
        if step.left == name:
            # Nobody unvoted, so the line only ends.
            corners.append(Point(x, corners[-1].y))
            has_left = True
        elif step.target == name or not has_left:
            _step_to(corners, x, y)
        if step.target == name:
            dots.append(Dot(x, y, f"{step.post} {step.voter} → {name}".strip()))
            has_left = False
    if not has_left:
        corners.append(Point(WIDTH, corners[-1].y))
    label = f"{shorten(name, LONGEST_LABEL)} ({'out' if has_left else sizes[-1]})"
    return Line(name, label, label_y, min(rank, COLOURS), corners, dots)
