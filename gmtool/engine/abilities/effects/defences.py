"""Effects that put a player out of reach, and those that a player has without doing anything."""

from collections.abc import Iterator

from gmtool.engine.abilities.effects.changers import Changer, Reach
from gmtool.engine.abilities.effects.effect import Action, Armour, Effect, Resolution, Shelter, Stage, Threat
from gmtool.engine.abilities.parts import Known
from gmtool.engine.abilities.triggers import Always
from gmtool.engine.journal import entries as e
from gmtool.errors import Fault
from gmtool.rules.schema import DEFAULT_TAG

# The tag of a death that is no attack, so that nothing protects from it.
MISHAP = "mishap"


class AgainstKills(Effect):
    stops: tuple[str, ...] | None = None

    @property
    def kills(self) -> tuple[str, ...]:
        return (DEFAULT_TAG,) if self.stops is None else self.stops

    def faults(self, known: Known) -> Iterator[Fault]:
        for tag in self.stops or ():
            yield from known.tag("stops", tag)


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


class Passive(Effect):
    """It is its player's own, so nothing blocks, moves or sees it."""

    stage = Stage.FIRST
    triggers = (Always,)
    targets = 0


class Withstand(Passive, AgainstKills):
    """Each kill that would have landed takes one of its uses."""

    word = "withstand"

    def describe(self) -> str:
        return "Survives kills at night, and is not told."

    def apply(self, run: Resolution, action: Action) -> bool:
        if run.state.phase.kind == "night":
            run.armour.append(Armour(action, self.kills, action.uses_left))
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


class Announce(Passive):
    word = "announce"
    stage = Stage.AFTERMATH

    # What the thread is told that they are.
    says: str = ""

    def describe(self) -> str:
        return "The GM names them, and their team, in the thread."

    def apply(self, run: Resolution, action: Action) -> bool:
        if run.state.seats[action.seat].announced or not run.can_learn(action.seat):
            return False
        run.record(e.Confirmed(action.seat, self.says, action.team))
        action.say(f"{action.who} is named in the thread.")
        return True


class Talk(Passive):
    """gmtool holds no chat, so all that it does is remind the GM when this ends."""

    word = "talk"

    def describe(self) -> str:
        return "Lets their team talk by day."

    def apply(self, run: Resolution, action: Action) -> bool:
        return False
