"""What abilities do. Each effect is one class, with its stage of the night, its keys, its checks and its words.

Most are in the files beside this one. To add one, write its class and put it in EFFECTS, at the end of this
file. docs/development.md has an example.
"""

from collections.abc import Iterator

from gmtool.engine.abilities.effects import (
    days,
    defences,
    fates,
    gifts,
    inquiries,
    marks,
    mirrors,
    movers,
    protections,
    reveals,
    visits,
)
from gmtool.engine.abilities.effects.effect import Action, Effect, Resolution, Stage, Threat
from gmtool.engine.abilities.parts import Known
from gmtool.engine.abilities.triggers import DayOrder, NightOrder, Parting, Visited
from gmtool.engine.journal import entries as e
from gmtool.errors import Fault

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
    *(Remove, Convert, Appoint, Win),
    *(movers.Swap, movers.Redirect, movers.Deflect, movers.Attract, mirrors.Reflect),
    *(protections.Shield, protections.Intercept, protections.Backfire, protections.Drag),
    *(defences.Block, defences.Stop, defences.Leave, defences.Hide, defences.Withstand, defences.Shun, defences.Expose),
    *(inquiries.Learn, inquiries.Compare, inquiries.Probe, inquiries.Notice, inquiries.Frame, inquiries.Reverse),
    *(visits.Tell, visits.Mail, visits.Cry, visits.Link, visits.Bind, visits.ByHand),
    *(marks.Mark, marks.Unmark, marks.SetOff, gifts.Invent, gifts.Steal),
    *(reveals.Announce, reveals.Clean, reveals.Foresee),
    *(fates.Revive, fates.Remember, fates.Strip, fates.Hound),
    *(days.Talk, days.Challenge, days.SkipDay),
)
