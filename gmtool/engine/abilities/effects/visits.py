"""Effects that tell their target something, or that the GM plays by hand."""

from collections.abc import Iterator

from gmtool.engine.abilities.effects.effect import Action, Effect, Resolution, Stage
from gmtool.engine.abilities.parts import Known
from gmtool.engine.abilities.triggers import DayOrder, NightOrder
from gmtool.engine.journal import entries as e
from gmtool.errors import Fault
from gmtool.text import listing


class Tell(Effect):
    word = "tell"
    stage = Stage.AFTERMATH
    triggers = (NightOrder, DayOrder)

    # {sender} is its player.
    says: str = ""

    def describe(self) -> str:
        return "Sends a player a message."

    def faults(self, known: Known) -> Iterator[Fault]:
        if not self.says:
            yield from known.wrong("says", "give the words that the target is told.")

    def apply(self, run: Resolution, action: Action) -> bool:
        return run.tell(action, action.target, self.says)


class Link(Effect):
    word = "link"
    stage = Stage.AFTERMATH

    # Its player's circle of this name, or else a new one of their own.
    circle: str = ""

    def describe(self) -> str:
        return "Brings a player into a group whose members know one another."

    def faults(self, known: Known) -> Iterator[Fault]:
        if not self.circle:
            yield from known.wrong("circle", "name the group.")

    def apply(self, run: Resolution, action: Action) -> bool:
        state = run.state
        own = [circle for circle in state.role(action.seat).circles if circle.startswith(self.circle)]
        circle = own[0] if own else f"{self.circle}{e.OWN_CIRCLE}{action.seat}"
        joining = [entry.seat for entry in run.entries if isinstance(entry, e.Linked) and entry.circle == circle]
        members = [seat for seat in state.living() if circle in state.circles(seat) or seat in joining]
        if action.target in members or not (run.can_learn(action.target) and run.can_learn(action.seat)):
            return False
        newcomers = [seat for seat in (action.seat, action.target) if seat not in members]
        for seat in newcomers:
            run.record(e.Linked(seat, circle))
        group = [seat for seat in state.seats if seat in (*members, *newcomers) and run.can_learn(seat)]
        for seat in group:
            others = tuple(other for other in group if other != seat)
            run.record(e.Learned(seat, action.verb, "circle", finding=e.circle_name(circle), seen=others))
        action.say(f"The group is now {listing(state.names_of(group))}.")
        return True


class ByHand(Effect):
    """gmtool keeps the order and makes it a visit. The rest is the GM's."""

    word = "by-hand"
    stage = Stage.AFTERMATH
    triggers = (NightOrder, DayOrder)

    def describe(self) -> str:
        return "It is sent in the player's own words."

    def apply(self, run: Resolution, action: Action) -> bool:
        action.say("", "You play it by hand.")
        return True

    def when_blocked(self, run: Resolution, action: Action) -> None:
        action.say("", "Whatever you did for it by hand should not happen.")
