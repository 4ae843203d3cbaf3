"""Marks: what an ability puts on a player. Each is a hidden item, which the GM sees and changes as any other."""

from collections.abc import Iterator
from dataclasses import replace

from gmtool.engine.abilities.effects.effect import Action, Effect, Resolution, Stage, Threat
from gmtool.engine.abilities.parts import Known
from gmtool.engine.abilities.triggers import DayOrder, NightOrder
from gmtool.engine.journal import entries as e
from gmtool.errors import Fault
from gmtool.rules.schema import SmallNumber
from gmtool.text import sentences


class OfAMark(Effect):
    triggers = (NightOrder, DayOrder)

    mark: str = ""

    def faults(self, known: Known) -> Iterator[Fault]:
        if not self.mark:
            yield from known.wrong("mark", "name what the target carries.")


class Mark(OfAMark):
    word = "mark"
    stage = Stage.MARK

    ends: e.Ending = "never"
    lasts: SmallNumber = 1
    fatal: bool = False
    voteless: bool = False
    silences: bool = False
    # A mark that the sender gets for as long, and that adds one to their vote.
    gains: str = ""
    # What the target is told. With nothing, they are not.
    says: str = ""

    @property
    def needs_people(self) -> bool:
        return self.silences

    def describe(self) -> str:
        span = f"the next {self.ends}" if self.lasts == 1 else f"the next {self.lasts} {self.ends}s"
        return sentences(
            f"The target is {self.mark}{'' if self.ends == 'never' else f' until the end of {span}'}.",
            "Then they die." if self.fatal else "",
            "Their vote counts for nothing." if self.voteless else "",
            "They may post only with a vote." if self.silences else "",
            "The sender's vote counts one more." if self.gains else "",
            "They are told." if self.says else "They are not told.",
        )

    def faults(self, known: Known) -> Iterator[Fault]:
        yield from super().faults(known)
        if self.fatal and self.ends == "never":
            yield from known.wrong("ends", 'a fatal mark must end. Write "night" or "day".')
        if not self.lasts:
            yield from known.wrong("lasts", "it must be at least 1.")

    def apply(self, run: Resolution, action: Action) -> bool:
        if action.tag in run.state.role(action.target).immune_to:
            action.say(f"{run.who(action.target)} is immune.", run.state.role(action.target).about)
            return False
        plain = e.Described(self.mark, fixed=True, hidden=True, ends=self.ends, lasts=self.lasts)
        _put(run, action.target, replace(plain, fatal=self.fatal, voteless=self.voteless, silences=self.silences))
        if self.gains:
            _put(run, action.seat, replace(plain, name=self.gains, extra_vote=True))
        if self.says:
            run.tell(action, action.target, self.says)
        return True


def _put(run: Resolution, seat: str, mark: e.Described) -> None:
    if run.state.items.get(mark.name) != mark and mark not in run.entries:
        run.record(mark)
    run.marks.append(e.Passed(mark.name, 1, taker=seat, until=run.state.end_of(mark)))


class Unmark(OfAMark):
    word = "unmark"
    stage = Stage.UNMARK
    kind = "protective"

    def describe(self) -> str:
        return f"The target is no longer {self.mark}."

    def apply(self, run: Resolution, action: Action) -> bool:
        if not run.has_mark(action.target, self.mark):
            return False
        run.lifted.add((action.target, self.mark))
        action.say(f"{run.who(action.target)} is no longer {self.mark}.")
        return True


class SetOff(OfAMark):
    """It is aimed at nobody, so only a block stops it."""

    word = "set-off"
    stage = Stage.REMOVE
    targets = 0
    kind = "killing"

    def describe(self) -> str:
        return f"Kills all who are {self.mark}, through any protection."

    def apply(self, run: Resolution, action: Action) -> bool:
        marked = [seat for seat in run.state.living() if run.has_mark(seat, self.mark)]
        for seat in marked:
            if run.remove(Threat(seat, action.tag, unstoppable=True, by=action.seat, action=action)):
                action.say(f"{run.who(seat)} is taken.")
        return bool(marked)
