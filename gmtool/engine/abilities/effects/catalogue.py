"""What abilities do. Each effect is one class, with its stage of the night, its keys, its checks and its words.

More are in `defences`, `inquiries` and `visits`. To add one, write its class and put it in EFFECTS, at the end of this
file. docs/development.md has an example.
"""

from collections.abc import Iterator

from gmtool.engine.abilities.effects import defences, inquiries, visits
from gmtool.engine.abilities.effects.changers import Changer, Reach
from gmtool.engine.abilities.effects.effect import Action, Effect, Resolution, Stage, Threat
from gmtool.engine.abilities.parts import Known
from gmtool.engine.abilities.triggers import DayOrder, LastChance, NightOrder, Parting, Trigger, Visited
from gmtool.engine.journal import entries as e
from gmtool.errors import Fault
from gmtool.rules.schema import BY_VOTE, DEFAULT_TAG, SmallNumber

# Effects on other actions


def _turn(run: Resolution, changer: Action, action: Action, targets: tuple[str, ...]) -> None:
    if targets != action.targets:
        action.targets = targets
        action.say(f"{changer.who} turns it onto {' and '.join(run.state.names_of(targets))}.", changer.rule)


class Swap(Changer):
    word = "swap"
    stage = Stage.SWAP
    targets = 2

    def describe(self) -> str:
        return "Swaps two players: actions aimed at either hit the other."

    def apply(self, run: Resolution, action: Action) -> bool:
        first, second = action.targets
        swapped = {first: second, second: first}
        for other in run.unsettled():
            _turn(run, action, other, tuple(swapped.get(target, target) for target in other.targets))
        return True

    def can_change(self, action: Action, other: Action, reach: Reach) -> bool:
        return not reach[other].isdisjoint(action.targets)

    def may_turn_onto(self, action: Action, other: Action, aimed_at: set[str]) -> set[str]:
        return set() if aimed_at.isdisjoint(action.targets) else set(action.targets)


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


class Redirect(Changer):
    word = "redirect"
    stage = Stage.REDIRECT
    targets = 2

    def describe(self) -> str:
        return "Turns one player's actions onto a second."

    def apply(self, run: Resolution, action: Action) -> bool:
        puppet, onto = action.targets
        for other in run.unsettled():
            if other.seat == puppet:
                _turn(run, action, other, (onto, *other.targets[1:]))
        return True

    def can_change(self, action: Action, other: Action, reach: Reach) -> bool:
        puppet, _ = action.targets
        turned_onto = reach[action] - set(action.targets)
        return other.seat == puppet or other.seat in turned_onto

    def may_turn_onto(self, action: Action, other: Action, aimed_at: set[str]) -> set[str]:
        puppet, onto = action.targets
        return {onto} if other.seat == puppet else set()


# Effects that meet a threat


class Protection(Effect):
    kind = "protective"

    stops: tuple[str, ...] | None = None

    def tags(self, trigger: Trigger) -> set[str]:
        """Those that it stops. A last chance stops what it is asked about, unless the ruleset says less."""
        asked_about = set(trigger.sees) if isinstance(trigger, LastChance) else set()
        if self.stops is None:
            return {DEFAULT_TAG, *asked_about}
        return set(self.stops) | (asked_about & {BY_VOTE})

    def faults(self, known: Known) -> Iterator[Fault]:
        for tag in self.stops or ():
            yield from known.tag("stops", tag)


class Shield(Protection):
    """At night it is applied again after each intercept, which may have brought a threat to its target."""

    word = "shield"
    stage = Stage.SHIELD
    triggers = (NightOrder, LastChance)

    stops_at_most: SmallNumber | None = None

    def describe(self) -> str:
        return "Protects a player."

    @property
    def goes_last(self) -> bool:
        """A limited shield is not used up on what another stops for free."""
        return self.stops_at_most is not None

    def apply(self, run: Resolution, action: Action) -> bool:
        threats = run.stoppable(action.target, self.tags(action.trigger))
        if self.stops_at_most is not None:
            stopped_so_far = [threat for threat in run.threats if threat.stopped_by is action]
            threats = threats[: self.stops_at_most - len(stopped_so_far)]
        for threat in threats:
            threat.stopped = True
            threat.stopped_by = action
            threat.say(f"{action.who} stops it.", action.rule)
        return bool(threats)


class Intercept(Protection):
    word = "intercept"
    stage = Stage.INTERCEPT

    def describe(self) -> str:
        return "Takes an attack in a player's place."

    def apply(self, run: Resolution, action: Action) -> bool:
        threats = run.stoppable(action.target, self.tags(action.trigger))
        if not threats:
            return False
        threats[0].victim = action.seat
        threats[0].say(f"{action.who} steps in the way.", action.rule)
        return True


# Effects that are a threat


class Attack(Effect):
    """It carries its ability's tag, and lands only if no immunity or protection has stopped it."""

    def apply(self, run: Resolution, action: Action) -> bool:
        if not action.threat or action.threat.stopped:
            return False
        return self.land(run, action, action.threat)

    def land(self, run: Resolution, action: Action, threat: Threat) -> bool:
        raise NotImplementedError


class Remove(Attack):
    word = "remove"
    stage = Stage.REMOVE
    kind = "killing"
    triggers = (NightOrder, DayOrder, Visited, Parting)

    def describe(self) -> str:
        return "Takes a player out of the game."

    def land(self, run: Resolution, action: Action, threat: Threat) -> bool:
        if not run.remove(threat):
            return False
        if isinstance(action.trigger, Parting):
            action.say(f"{action.who} takes {run.state.name_of(threat.victim)} along.")
        else:
            action.say(f"{run.who(threat.victim)} is taken.")
        return True


class Convert(Attack):
    word = "convert"
    stage = Stage.CONVERT

    becomes: str = ""
    on_teammates: bool = True

    def describe(self) -> str:
        return "Gives a player a new role."

    def faults(self, known: Known) -> Iterator[Fault]:
        return known.role("becomes", self.becomes)

    def land(self, run: Resolution, action: Action, threat: Threat) -> bool:
        victim = threat.victim
        if victim in run.leaving:
            action.say(f"It is wasted: {run.who(victim)} is gone.")
            return False
        is_spared_teammate = not self.on_teammates and run.state.team(victim) == action.team
        if victim in run.converts or is_spared_teammate:
            action.say(f"It is wasted: {run.who(victim)} is already won over.")
            return False
        run.converts[victim] = self.becomes
        action.say(f"{run.who(victim)} becomes: {run.state.rules.roles[self.becomes].name}.")
        return True


# Other effects


class Appoint(Effect):
    word = "appoint"
    stage = Stage.AFTERMATH

    office: str = ""

    def describe(self) -> str:
        return "Gives a player an office."

    def faults(self, known: Known) -> Iterator[Fault]:
        return known.office("office", self.office)

    def apply(self, run: Resolution, action: Action) -> bool:
        if action.target in run.leaving:
            return False
        run.record(e.Appointed(self.office, action.target))
        return True


class Win(Effect):
    word = "win"
    stage = Stage.AFTERMATH
    triggers = (Parting,)
    targets = 0

    def describe(self) -> str:
        return "Wins the game."

    def apply(self, run: Resolution, action: Action) -> bool:
        run.record(e.Won(action.team, action.seat))
        action.say(f"{action.who} wins.")
        return True


EFFECTS: tuple[type[Effect], ...] = (
    *(Swap, Block, Redirect, Shield, Intercept, Remove, Convert, Appoint, Win),
    *(defences.Stop, defences.Leave, defences.Hide, defences.Withstand, defences.Shun, defences.Expose),
    *(defences.Announce, defences.Talk, visits.Tell, visits.Link, visits.ByHand),
    *(inquiries.Learn, inquiries.Probe, inquiries.Notice, inquiries.Frame, inquiries.Reverse),
)
