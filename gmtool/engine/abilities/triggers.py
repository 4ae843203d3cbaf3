"""What sets an ability off. A ruleset chooses one with `when`."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from gmtool.engine.abilities.parts import Known, Part
from gmtool.errors import Fault
from gmtool.rules.refusals import SeesNothing
from gmtool.rules.schema import BY_GM, BY_VOTE, PhaseKind, Poll


class Trigger(Part):
    word: ClassVar[str]

    def works_in(self, phase: PhaseKind) -> bool:
        return True


class NightOrder(Trigger):
    """Its player sends it during the night."""

    word = "night"

    # Set if it is the team's to send.
    poll: Poll | None = None
    cancels: tuple[str, ...] = ()
    counts_as_vote: bool = False

    def works_in(self, phase: PhaseKind) -> bool:
        return phase == "night"

    def faults(self, known: Known) -> Iterator[Fault]:
        for verb in self.cancels:
            yield from known.verb("cancels", verb)


class DayOrder(Trigger):
    """Its player sends it by day, and it is resolved at once."""

    word = "day"

    def works_in(self, phase: PhaseKind) -> bool:
        return phase == "day"


class Always(Trigger):
    """Its player has it without doing anything."""

    word = "always"


class Visited(Trigger):
    """It is aimed at each player who visits at night."""

    word = "visited"

    def works_in(self, phase: PhaseKind) -> bool:
        return phase == "night"


class LastChance(Trigger):
    """Its player is asked before the day's vote or a night's attack lands."""

    word = "pending"

    sees: tuple[str, ...] = ()
    # It works only for a victim who appears to be on this team.
    tests_for: str = ""
    told_when_spent: bool = False

    def works_in(self, phase: PhaseKind) -> bool:
        if phase == "night":
            return any(tag != BY_VOTE for tag in self.sees)
        return phase == "day" and BY_VOTE in self.sees

    def faults(self, known: Known) -> Iterator[Fault]:
        if self.tests_for:
            yield from known.team("tests_for", self.tests_for)
        if not self.sees:
            yield Fault(("sees",), SeesNothing(list(known.tags)))
        for tag in self.sees:
            yield from known.tag("sees", tag)


class Parting(Trigger):
    """Its player leaves the game."""

    word = "removed"

    sees: tuple[str, ...] = ()
    by_gm: bool = False
    aim: Literal["asked", "first-voter", "last-voter", "partners", "killers"] = "asked"
    # Its partners are those in this circle. With none, they are those of the same role.
    circle: str = ""

    def is_set_off_by(self, tag: str) -> bool:
        if tag == BY_GM:
            return self.by_gm or BY_GM in self.sees
        return not self.sees or tag in self.sees

    def faults(self, known: Known) -> Iterator[Fault]:
        for tag in self.sees:
            yield from known.tag("sees", tag)


TRIGGERS: dict[str, type[Trigger]] = {
    trigger.word: trigger for trigger in (NightOrder, DayOrder, Always, Visited, LastChance, Parting)
}
