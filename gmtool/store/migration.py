"""Reads formats 1 and 2, in which steps had no ids, numbers were counted, and reasons were sentences."""

import re

from pydantic import AwareDatetime

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.reasons import ReadingReason
from gmtool.store import old_reasons
from gmtool.store.journal import GMTOOL, THE_GM, Journal, Move, Step
from gmtool.values import Value

# Strings are matched only so that nothing inside one is taken for a comment or a heading.
PIECE = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\\n])*"'
    r"|'''.*?'{3,5}|'[^'\n]*'"
    r"|(?P<comment>#[^\n]*)"
    r"|(?P<step>^[ \t]*\[\[[ \t]*step[ \t]*\]\])"
    r"|(?P<end>^[ \t]*\[[ \t]*end[ \t]*\])",
    re.DOTALL | re.MULTILINE,
)


class OldStep(Value):
    at: AwareDatetime
    did: str
    move: Move = "do"
    entry: tuple[object, ...] = ()


class OldSteps:
    """Makes each step of an old file a step of today's, in the file's order."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        # The players so far. An old reason lists names, and any of them may have a comma or an "and" in it.
        self.names: set[str] = set()
        # How many undos could be redone. In those formats an auto step, too, ended that.
        self.redoable = 0

    def reason_of(self, sentence: str, names: tuple[str, ...]) -> ReadingReason:
        return old_reasons.recognise(sentence, self.names)

    def note(self, entry: e.Entry) -> None:
        if isinstance(entry, e.Joined | e.Renamed | e.Replaced):
            self.names.add(entry.name)

    def step(self, old: OldStep) -> Step:
        """Without its entries. An undo took back the GM's last step, with any auto steps since."""
        journal = self.journal
        step = Step(journal.highest_id + 1, old.at, _author(old.move), old.did, old.move, [])
        if old.move == "undo":
            last = max(place for place, each in enumerate(journal.standing) if each.move == "do")
            step.takes_back = tuple(each.id for each in journal.standing[last:])
            self.redoable += 1
        elif old.move == "redo":
            step.brings_back = tuple(each.id for each in journal.undone[-1])
            self.redoable -= 1
        elif old.move != "fact":
            self.redoable = 0
        return step

    def number_what_is_undone(self) -> None:
        """As they would have been numbered once redone. The steps that stand were numbered as they were applied."""
        if not self.redoable:
            return
        copy = self.journal.replayed([])
        for steps in reversed(self.journal.undone[-self.redoable :]):
            for step in steps:
                for place in range(len(step.entries)):
                    copy.replay(step, place)


def _author(move: Move) -> str:
    return GMTOOL if move in ("auto", "fact") else THE_GM


def comments(text: str) -> list[list[str]]:
    """Those of the header, and then those of each step. Any after the last line are left there."""
    found: list[list[str]] = [[]]
    for piece in PIECE.finditer(text):
        if piece["end"]:
            break
        if piece["step"]:
            found.append([])
        elif piece["comment"]:
            found[-1].append(piece["comment"])
    return found
