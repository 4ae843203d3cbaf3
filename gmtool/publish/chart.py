"""The geometry of a day's chart: one stepped line for each wagon."""

import math
from collections import Counter
from collections.abc import Sequence

from gmtool.text import shorten, without_repeats
from gmtool.values import Value

LEFT, RIGHT, TOP, BOTTOM = 30, 500, 14, 224
BELOW_THE_AXIS = 26
BELOW_A_LABEL = 10
LABEL_HEIGHT = 16
LONGEST_LABEL = 16
COLOURS = 8
MOST_TICKS = 9
# Wagons of one size would hide one another, so each line is moved a little, by its rank.
NUDGES = (0, -2.5, 2.5, -5, 5, 0, 2.5, -2.5, 5, -5)


class Move(Value):
    voter: str
    # Empty for an unvote.
    target: str
    post: str


class Dot(Value):
    x: float
    y: float
    about: str


class Line(Value):
    label: str
    label_y: float
    colour: int
    path: str
    dots: list[Dot]


class Level(Value):
    y: float
    label: int


class PostTick(Value):
    x: float
    label: str


class Chart(Value):
    height: float
    lines: list[Line]
    levels: list[Level]
    posts: list[PostTick]
    majority: float | None
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


class _Scale(Value):
    moves: int
    most_voters: int

    def x(self, move: int) -> float:
        """The middle of that move's column."""
        return round(LEFT + (RIGHT - LEFT) * (move + 0.5) / self.moves, 1)

    def y(self, voters: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * voters / self.most_voters, 1)


def wagons(moves: Sequence[Move], needed: int) -> Chart | None:
    """It counts voters, not their weights, which may be secret."""
    sizes = _sizes_after_each(moves)
    if not sizes:
        return None
    names = sorted(sizes, key=lambda name: (sizes[name][-1], max(sizes[name])), reverse=True)
    scale = _Scale(len(moves), most_voters=max(needed, *(max(each) for each in sizes.values())))
    lines = []
    label_y: float = TOP - LABEL_HEIGHT
    for rank, name in enumerate(names):
        label_y = max(scale.y(sizes[name][-1]), label_y + LABEL_HEIGHT)
        lines.append(_line(name, rank, sizes[name], moves, scale, label_y))
    levels = range(0, scale.most_voters + 1, math.ceil(scale.most_voters / MOST_TICKS))
    ticks = range(0, len(moves), len(moves) // MOST_TICKS + 1)
    return Chart(
        height=max(BOTTOM + BELOW_THE_AXIS, label_y + BELOW_A_LABEL),
        lines=lines,
        levels=[Level(scale.y(voters), voters) for voters in levels],
        posts=[PostTick(scale.x(place), moves[place].post) for place in ticks],
        majority=scale.y(needed) if needed else None,
    )


def _sizes_after_each(moves: Sequence[Move]) -> dict[str, list[int]]:
    sizes: dict[str, list[int]] = {name: [] for name in without_repeats(move.target for move in moves if move.target)}
    standing: dict[str, str] = {}
    for move in moves:
        standing[move.voter] = move.target
        totals = Counter(standing.values())
        for name in sizes:
            sizes[name].append(totals[name])
    return sizes


def _line(name: str, rank: int, sizes: list[int], moves: Sequence[Move], scale: _Scale, label_y: float) -> Line:
    nudge = NUDGES[rank % len(NUDGES)]
    changes = [place for place, (before, size) in enumerate(zip([0, *sizes], sizes, strict=False)) if size != before]
    path, dots = f"M{scale.x(changes[0])} {BOTTOM}", []
    for place in changes:
        x, y, move = scale.x(place), scale.y(sizes[place]) + nudge, moves[place]
        path += f"H{x}V{y}"
        if move.target == name:
            dots.append(Dot(x, y, f"{move.post} {move.voter} → {name}".strip()))
    label = f"{shorten(name, LONGEST_LABEL)} ({sizes[-1]})"
    return Line(label, label_y, min(rank, COLOURS), f"{path}H{RIGHT}", dots)
