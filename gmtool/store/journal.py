"""A match's steps, which of them stand, and the state that those add up to."""

from bisect import bisect_left
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from gmtool.engine import fold
from gmtool.engine.journal import entries as e
from gmtool.engine.journal import entry_numbers
from gmtool.engine.journal.state import State
from gmtool.engine.ruleset import compile_rules
from gmtool.store.verify import PostNotRead, verify

# "do" is the GM's own step, and "auto" is one of gmtool's that rests on it and is undone with it.
# A "read" has what the forum showed, and outlasts the undoing of other steps. A "fact" has what gmtool did there.
Move = Literal["do", "undo", "redo", "auto", "read", "fact"]
# The authors of steps.
THE_GM = "GM"
GMTOOL = "gmtool"


@dataclass(eq=False)
class Step:
    """What one command did. An undo or a redo is a step too, so nothing is ever erased."""

    id: int
    at: datetime
    by: str
    # For the GM's history. Nothing reads it back.
    did: str
    move: Move
    entries: list[e.Entry]
    # By id, the steps that an undo or a redo takes back, and those that a redo brings back.
    takes_back: tuple[int, ...] = ()
    brings_back: tuple[int, ...] = ()


@dataclass
class Journal:
    state: State
    steps: list[Step] = field(default_factory=list)
    # Those that have not been undone, the facts aside.
    standing: list[Step] = field(default_factory=list)
    # What each undo that can still be redone took back, the latest last. Each begins with the GM's own step.
    undone: list[list[Step]] = field(default_factory=list)
    highest_id: int = 0
    # It has an entry or a step that its file lacks.
    is_unsaved: bool = False
    # The serial of each standing step's last entry.
    _last_serials: list[int] = field(default_factory=list)

    def apply(self, entry: e.Entry, move: Move = "do") -> e.Entry:
        """Gives it back with its number or id. A step that leaves redo open must not take a number from there."""
        self.is_unsaved = True
        verify(self.state, entry)
        set_aside = [] if move == "do" else [step.entries for steps in self.undone for step in steps]
        entry = entry_numbers.given(self.state, entry, set_aside)
        fold.apply(self.state, entry)
        return entry

    def add(self, step: Step) -> None:
        """A step whose entries have been applied."""
        self.is_unsaved = True
        self.stack(step)
        if step.takes_back or step.brings_back:
            self.state = self.blank()
            for each in self.in_force():
                for place in range(len(each.entries)):
                    self.replay(each, place)

    def replay(self, step: Step, place: int) -> None:
        """Applies one entry of a step that is in force."""
        try:
            step.entries[place] = self.apply(step.entries[place])
        except PostNotRead:
            # The post came from a paste that is now undone. The next reading of the forum brings it in again.
            if step.move != "read":
                raise
            self.state.serial += 1

    def stack(self, step: Step) -> None:
        """Notes which steps stand after this one, and leaves the state as it is."""
        self.steps.append(step)
        self.highest_id = max(self.highest_id, step.id)
        if step.move in ("undo", "redo"):
            self._step_back_or_forth(step)
        elif step.move != "fact":
            self.standing.append(step)
        if step.move == "do":
            self.undone.clear()

    def _step_back_or_forth(self, step: Step) -> None:
        if step.move == "undo":
            # A step that was deleted by hand leaves nothing to take back.
            if taken := [each for each in self.standing if each.id in step.takes_back]:
                self.undone.append(taken)
        else:
            self.undone = [steps for steps in self.undone if steps[0].id not in step.brings_back]
        ids = {each.id for each in self.standing}.difference(step.takes_back).union(step.brings_back)
        self.standing = [each for each in self.steps if each.id in ids]
        self._last_serials = []

    def in_force(self) -> list[Step]:
        standing = set(self.standing)
        return [step for step in self.steps if step in standing or step.move == "fact"]

    def step_of(self, serial: int) -> Step | None:
        """The one that holds that entry. None if it has yet to be added."""
        last = self._last_serials
        for step in self.standing[len(last) :]:
            last.append((last[-1] if last else 0) + len(step.entries))
        place = bisect_left(last, serial)
        return self.standing[place] if place < len(last) else None

    def replayed(self, more: list[e.Entry]) -> "Journal":
        """A copy of the state to try things on, with `more` entries than the steps hold."""
        copy = Journal(self.blank())
        for entry in (*(entry for step in self.in_force() for entry in step.entries), *more):
            fold.apply(copy.state, entry)
        return copy

    def blank(self) -> State:
        old = self.state
        return State(old.name, old.seed, old.created, old.first_table, compile_rules(old.first_table, {}))
