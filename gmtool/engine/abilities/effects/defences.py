"""Effects that make actions fail, or put a player out of their reach."""

from collections.abc import Iterator

from gmtool.engine.abilities.effects.changers import Changer, Reach
from gmtool.engine.abilities.effects.effect import (
    MISHAP,
    Action,
    Armour,
    Effect,
    Passive,
    Resolution,
    Shelter,
    Stage,
    Threat,
)
from gmtool.engine.abilities.parts import Known
from gmtool.errors import Fault
from gmtool.rules.schema import BY_VOTE, DEFAULT_TAG


class AgainstKills(Effect):
    stops: tuple[str, ...] | None = None

    @property
    def kills(self) -> tuple[str, ...]:
        return (DEFAULT_TAG,) if self.stops is None else self.stops

    def faults(self, known: Known) -> Iterator[Fault]:
        for tag in self.stops or ():
            yield from known.tag("stops", tag)


class Block(Changer):
    word = "block"
    stage = Stage.BLOCK
    kind = "blocking"
    works_together = True

    def describe(self) -> str:
        return "Makes a player's actions fail."

    def apply(self, run: Resolution, action: Action) -> bool:
        run.blocked_seats.add(action.target)
        for other in run.unsettled():
            if other.seat != action.target or other.blocked:
                continue
            if other.unstoppable:
                other.say(f"{action.who} cannot block it.")
            else:
                other.blocked = True
                other.say(f"{action.who} blocks it.", action.rule)
        return True

    def can_change(self, action: Action, other: Action, reach: Reach) -> bool:
        return other.seat in reach[action] and not other.unstoppable


class Stop(Changer):
    word = "stop"
    stage = Stage.BLOCK
    kind = "protective"
    works_together = True

    def describe(self) -> str:
        return "Makes every other action on a player fail."

    def apply(self, run: Resolution, action: Action) -> bool:
        run.shelters.append(Shelter(action.target, action))
        return True

    def can_change(self, action: Action, other: Action, reach: Reach) -> bool:
        return not reach[other].isdisjoint(reach[action]) and not other.unstoppable


class Leave(Effect):
    word = "leave"
    stage = Stage.FIRST
    targets = 0

    def describe(self) -> str:
        return "Goes away for the night, so that every action on them fails."

    def apply(self, run: Resolution, action: Action) -> bool:
        run.shelters.append(Shelter(action.seat, action, stops_the_unstoppable=True))
        action.settled = True
        return True


class Hide(AgainstKills):
    word = "hide"
    stage = Stage.SHIELD

    def describe(self) -> str:
        return "Hides behind a player: safe from kills, unless that player is killed."

    def apply(self, run: Resolution, action: Action) -> bool:
        aimed_at_them = [threat for threat in run.live_threats() if threat.victim == action.seat]
        for threat in aimed_at_them:
            if threat.tag in self.kills and not threat.unstoppable:
                threat.stopped = True
                threat.say(f"{action.who} is in hiding.", action.rule)
        return True

    def when_one_leaves(self, run: Resolution, action: Action, seat: str) -> None:
        is_found = seat == action.target and run.leaving[seat] in self.kills and action.seat not in run.leaving
        if is_found and run.remove(Threat(action.seat, MISHAP)):
            action.say(f"{action.who} is taken along with {run.state.name_of(seat)}.")


class Withstand(Passive, AgainstKills):
    """Each kill that would have landed takes one of its uses."""

    word = "withstand"

    def describe(self) -> str:
        return "Survives being voted out." if self.kills == (BY_VOTE,) else "Survives kills at night, and is not told."

    def apply(self, run: Resolution, action: Action) -> bool:
        if run.state.phase.kind == "night":
            run.armour.append(Armour(action, self.kills, action.uses_left))
        elif BY_VOTE in self.kills:
            run.armour.append(Armour(action, (BY_VOTE,), action.uses_left))
        return False


class Shun(Passive, AgainstKills):
    word = "shun"

    def describe(self) -> str:
        return "Every action on them fails, except a kill."

    def apply(self, run: Resolution, action: Action) -> bool:
        run.shelters.append(Shelter(action.seat, action, lets_in=self.kills))
        return False


class Expose(Passive):
    word = "expose"

    def describe(self) -> str:
        return "Cannot be protected."

    def apply(self, run: Resolution, action: Action) -> bool:
        run.exposed[action.seat] = action
        return False
