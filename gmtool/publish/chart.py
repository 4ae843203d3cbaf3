"""The geometry of a day's chart: one stepped line for each wagon."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from gmtool.publish.rulebook import View
from gmtool.text import shorten

LEFT, RIGHT, TOP, BOTTOM = 30, 500, 14, 224
COLOURS, LABEL_HEIGHT, MOST_TICKS = 8, 16, 9


@dataclass(frozen=True)
class Move:
    voter: str
    # Empty for an unvote.
    target: str
    post: str


def wagons(moves: Sequence[Move], needed: int) -> View | None:
    """It counts voters, not their weights, which may be secret."""
    standing: dict[str, str] = {}
    sizes = []
    for move in moves:
        standing[move.voter] = move.target
        sizes.append(Counter(filter(None, standing.values())))
    peaks = {name: max(size[name] for size in sizes) for name in dict.fromkeys(m.target for m in moves if m.target)}
    if not peaks:
        return None
    names, most = sorted(peaks, key=lambda name: (-sizes[-1][name], -peaks[name])), max(needed, *peaks.values())

    def x(at: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * (at + 0.5) / len(moves), 1)

    def y(size: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * size / most, 1)

    lines, label = [], float(TOP - LABEL_HEIGHT)
    for rank, name in enumerate(names):
        # Wagons of one size would hide one another.
        nudge = (rank % 5 + 1) // 2 * 2.5 * (-1) ** rank
        steps = [(at, size[name]) for at, size in enumerate(sizes) if size[name] != (sizes[at - 1][name] if at else 0)]
        label = max(y(sizes[-1][name]), label + LABEL_HEIGHT)
        path = "".join(f"H{x(at)}V{y(size) + nudge}" for at, size in steps)
        lines.append(
            {
                "label": f"{shorten(name, 16)} ({sizes[-1][name]})",
                "label_y": label,
                "colour": min(rank, COLOURS),
                "path": f"M{x(steps[0][0])} {BOTTOM}{path}H{RIGHT}",
                "dots": [
                    {"x": x(at), "y": y(size) + nudge, "about": f"{moves[at].post} {moves[at].voter} → {name}".strip()}
                    for at, size in steps
                    if moves[at].target == name
                ],
            }
        )
    return {
        "left": LEFT,
        "right": RIGHT,
        "bottom": BOTTOM,
        "height": max(BOTTOM + 26, label + 10),
        "lines": lines,
        "levels": [{"y": y(size), "label": size} for size in range(0, most + 1, math.ceil(most / MOST_TICKS))],
        "posts": [{"x": x(at), "label": moves[at].post} for at in range(0, len(moves), len(moves) // MOST_TICKS + 1)],
        "majority": y(needed) if needed else None,
    }
