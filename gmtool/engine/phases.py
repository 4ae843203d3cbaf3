"""What a phase is known by."""

from typing import Literal, NamedTuple

from gmtool.rules.schema import PhaseKind

Side = Literal["from", "to"]


class PhaseId(NamedTuple):
    """An election has the number of the day that follows it. The one at the start has 0."""

    kind: PhaseKind
    number: int


class Boundary(NamedTuple):
    """Where a phase begins or ends in the thread."""

    phase: PhaseId
    side: Side
