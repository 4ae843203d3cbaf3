"""When, on whom and how often an ability may be used. Every ability has each of these, mostly at its default."""

from typing import Literal

from gmtool.engine.abilities import refusals
from gmtool.engine.abilities.parts import Part
from gmtool.engine.abilities.refusals import (
    CannotTarget,
    CannotUse,
)
from gmtool.engine.abilities.triggers import DayOrder, LastChance, NightOrder, Trigger
from gmtool.engine.journal.state import State
from gmtool.engine.phases import PhaseId
from gmtool.rules.schema import SmallNumber
from gmtool.text import listing


class Condition(Part):
    """It judges only by what the player knows, so that a refusal gives nothing away."""

    def bars_use(self, state: State, seat: str, verb: str) -> CannotUse | None:
        return None

    def bars_target(self, state: State, seat: str, verb: str, target: str) -> CannotTarget | None:
        return None

    def allows(self, state: State, seat: str, verb: str, targets: list[str]) -> list[str]:
        return [target for target in targets if not self.bars_target(state, seat, verb, target)]

    def describe(self, trigger: Trigger) -> str:
        """For a role PM. Empty if there is nothing to say."""
        raise NotImplementedError

    @property
    def is_in_force(self) -> bool:
        """Most conditions of most abilities are at their defaults, and bar nothing."""
        return vars(self) != vars(type(self)())


class FirstNight(Condition):
    first_night: SmallNumber = 1

    def bars_use(self, state: State, seat: str, verb: str) -> CannotUse | None:
        phase = state.phase
        if phase.kind == "night" and phase.number < self.first_night:
            return refusals.TooEarly(verb, self.first_night)
        return None

    def describe(self, trigger: Trigger) -> str:
        return f"Not before Night {self.first_night}." if self.first_night > 1 else ""


class OddOrEven(Condition):
    nights: Literal["all", "odd", "even"] = "all"

    def bars_use(self, state: State, seat: str, verb: str) -> CannotUse | None:
        phase = state.phase
        if phase.kind != "night" or self.nights == "all":
            return None
        tonight = "even" if phase.number % 2 == 0 else "odd"
        return None if tonight == self.nights else refusals.WrongNight(verb, self.nights)

    def describe(self, trigger: Trigger) -> str:
        return "" if self.nights == "all" else f"Only on {self.nights} nights."


class OnlyNights(Condition):
    only_nights: tuple[SmallNumber, ...] = ()

    def bars_use(self, state: State, seat: str, verb: str) -> CannotUse | None:
        phase = state.phase
        if phase.kind == "night" and self.only_nights and phase.number not in self.only_nights:
            return refusals.NotThisNight(verb, self.only_nights)
        return None

    def describe(self, trigger: Trigger) -> str:
        return f"Only on Night {listing(map(str, self.only_nights))}." if self.only_nights else ""


class Rests(Condition):
    consecutive: bool = True

    def bars_use(self, state: State, seat: str, verb: str) -> CannotUse | None:
        last_time = PhaseId(state.phase.kind, state.phase.number - 1)
        if not self.consecutive and (verb, last_time) in state.seats[seat].aimed:
            return refusals.MustRest(verb)
        return None

    def describe(self, trigger: Trigger) -> str:
        times = "days" if isinstance(trigger, DayOrder) else "nights"
        return "" if self.consecutive else f"Not on two {times} running."


class Repeats(Condition):
    repeat: bool = True

    def bars_target(self, state: State, seat: str, verb: str, target: str) -> CannotTarget | None:
        if self.repeat:
            return None
        last_time = PhaseId(state.phase.kind, state.phase.number - 1)
        if target in state.seats[seat].aimed.get((verb, last_time), ()):
            return refusals.TargetRepeated(verb, state.name_of(target))
        return None

    def describe(self, trigger: Trigger) -> str:
        return "" if self.repeat else "Not on the same player two nights running."


class OwnSide(Condition):
    on_self: bool = False
    on_teammates: bool = True

    @property
    def is_in_force(self) -> bool:
        return not (self.on_self and self.on_teammates)

    def bars_target(self, state: State, seat: str, verb: str, target: str) -> CannotTarget | None:
        if target == seat and not self.on_self:
            return refusals.TargetIsSelf(verb, state.name_of(target))
        if not self.on_teammates and target in state.teammates(seat):
            return refusals.TargetIsTeammate(verb, state.name_of(target))
        return None

    def allows(self, state: State, seat: str, verb: str, targets: list[str]) -> list[str]:
        barred = [] if self.on_teammates else state.teammates(seat)
        return [target for target in targets if target not in barred and (self.on_self or target != seat)]

    def describe(self, trigger: Trigger) -> str:
        if not self.on_teammates:
            return "Never on a teammate."
        chooses_alone = isinstance(trigger, NightOrder) and not trigger.poll
        if chooses_alone or isinstance(trigger, LastChance | DayOrder):
            return "May be used on oneself." if self.on_self else "Not on oneself."
        return ""


# In the order in which a role PM states them.
CONDITIONS: tuple[type[Condition], ...] = (FirstNight, OddOrEven, OnlyNights, Rests, Repeats, OwnSide)


class Limits(Part):
    uses: SmallNumber | None = None
    spent: Literal["attempt", "success"] = "attempt"

    def is_spent(self, worked: bool) -> bool:
        return worked or self.spent == "attempt"

    def describe(self) -> str:
        if self.uses is None:
            return ""
        in_words = {0: "No uses.", 1: "Once a game.", 2: "Twice a game."}
        return in_words.get(self.uses, f"{self.uses} times a game.")
