"""Effects that meet a threat to another player, and what can come of trying."""

from collections.abc import Iterator

from gmtool.engine.abilities.effects.effect import MISHAP, Action, Effect, Resolution, Stage, Threat
from gmtool.engine.abilities.parts import Known
from gmtool.engine.abilities.triggers import LastChance, NightOrder, Trigger
from gmtool.errors import Fault
from gmtool.rules.schema import BY_GM, BY_VOTE, DEFAULT_TAG, SmallNumber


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
        if action.backfired:
            return False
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

    strikes_back: bool = False

    def describe(self) -> str:
        return "Takes an attack in a player's place."

    def apply(self, run: Resolution, action: Action) -> bool:
        threats = run.stoppable(action.target, self.tags(action.trigger))
        if not threats:
            return False
        threats[0].victim = action.seat
        threats[0].say(f"{action.who} steps in the way.", action.rule)
        if self.strikes_back and threats[0].action:
            attacker = run.sender_of(threats[0].action)
            action.say(f"They strike back at {run.state.name_of(attacker)}.")
            run.threaten_too(action, attacker)
        return True


class Backfire(Effect):
    word = "backfire"
    stage = Stage.BACKFIRE
    kind = "protective"

    def describe(self) -> str:
        return "Kills a player whom nobody attacks."

    def apply(self, run: Resolution, action: Action) -> bool:
        attacks = [other for other in run.actions if other.threat and other.target == action.target]
        if any(effect.stage is Stage.REMOVE for other in attacks for effect in other.effects):
            return False
        action.backfired = True
        action.say(f"Nobody attacks {run.state.name_of(action.target)}, so it becomes a kill.")
        run.threaten_too(action, action.target)
        return True


class Drag(Effect):
    word = "drag"
    stage = Stage.SHIELD
    kind = "protective"

    def describe(self) -> str:
        return "If they are killed that night, their target dies too."

    def apply(self, run: Resolution, action: Action) -> bool:
        return False

    def when_one_leaves(self, run: Resolution, action: Action, seat: str) -> None:
        is_killed = seat == action.seat and run.leaving[seat] != BY_GM
        if is_killed and action.target not in run.leaving and run.remove(Threat(action.target, MISHAP)):
            action.say(f"{run.who(action.target)} is taken along with {run.state.name_of(seat)}.")
