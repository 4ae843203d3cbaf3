"""Effects that tell players something or bring them together, and the one that the GM plays by hand."""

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


class Mail(Effect):
    word = "mail"
    stage = Stage.AFTERMATH
    triggers = (NightOrder, DayOrder)
    takes = "message"

    @property
    def needs_people(self) -> bool:
        return True

    def describe(self) -> str:
        return "Sends a player an unsigned message, in their own words."

    def apply(self, run: Resolution, action: Action) -> bool:
        if not run.can_learn(action.target):
            return False
        run.record(e.Learned(action.target, "", "letter", finding=action.text))
        return True


class Cry(Mail):
    word = "cry"
    targets = 0

    def describe(self) -> str:
        return "Has an unsigned message, in their own words, posted in the thread."

    def apply(self, run: Resolution, action: Action) -> bool:
        if action.text:
            run.record(e.Cried(action.text))
        return bool(action.text)


class Link(Effect):
    word = "link"
    stage = Stage.AFTERMATH
    triggers = (NightOrder, DayOrder)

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
        if action.target in (action.seat, *members) or not run.can_learn(action.target):
            return False
        newcomers = [seat for seat in (action.seat, action.target) if seat not in members and run.can_learn(seat)]
        for seat in newcomers:
            run.record(e.Linked(seat, circle))
        group = [seat for seat in state.seats if seat in (*members, *newcomers) and run.can_learn(seat)]
        for seat in group:
            others = tuple(other for other in group if other != seat)
            run.record(e.Learned(seat, action.verb, "circle", finding=e.circle_name(circle), seen=others))
        action.say(f"The group is now {listing(state.names_of(group))}.")
        return True


class Bind(Effect):
    """It works from dawn."""

    word = "bind"
    stage = Stage.AFTERMATH
    targets = 2

    circle: str = ""

    def describe(self) -> str:
        return "Two players are told of each other, and from then on die together."

    def faults(self, known: Known) -> Iterator[Fault]:
        if not self.circle:
            yield from known.wrong("circle", "name the pair.")

    def apply(self, run: Resolution, action: Action) -> bool:
        first, second = sorted(action.targets)
        circle = f"{self.circle}{e.OWN_CIRCLE}{first} {second}"
        is_bound = circle in run.state.circles(first) or e.Linked(first, circle, fatal=True) in run.entries
        if first == second or is_bound or not (run.can_learn(first) and run.can_learn(second)):
            action.say("Nothing comes of it.")
            return False
        for seat, other in ((first, second), (second, first)):
            run.record(e.Linked(seat, circle, fatal=True))
            run.record(e.Learned(seat, "", "bond", finding=self.circle, seen=(other,)))
        action.say(f"From now on, {listing(run.state.names_of((first, second)))} die together.")
        return True


class ByHand(Effect):
    """gmtool keeps the order and makes it a visit. The rest is the GM's."""

    word = "by-hand"
    stage = Stage.AFTERMATH
    triggers = (NightOrder, DayOrder)

    @property
    def needs_people(self) -> bool:
        return True

    def describe(self) -> str:
        return "It is sent in the player's own words."

    def apply(self, run: Resolution, action: Action) -> bool:
        action.say("", "You play it by hand.")
        return True

    def when_blocked(self, run: Resolution, action: Action) -> None:
        action.say("", "Whatever you did for it by hand should not happen.")
