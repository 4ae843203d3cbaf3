"""The journal as the GM reads it, and stepping back and forth in it."""

from dataclasses import field

from gmtool.engine.journal import entries as e
from gmtool.errors import Refusal
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.messages import Audience, Message, Note
from gmtool.publish import log
from gmtool.store.journal import Step
from gmtool.text import listing, without_repeats
from gmtool.values import Value


class LogLine(Value):
    at: str
    text: str
    story: list[str] = field(default_factory=list)
    undone: bool = False
    # The step's id and its author. In the public log they would show how many secret steps there were.
    id: int | None = None
    by: str | None = None


class PostMayBeSeen(Note):
    kinds: list[str]

    def worded(self, to: Audience) -> str:
        return f"If you have published its post ({listing(self.kinds)}), that cannot be unseen: tell the players."


class PmsWereSeen(Note):
    names: list[str]

    def worded(self, to: Audience) -> str:
        return f"Its PMs to {listing(self.names)} were already sent, and cannot be unseen."


class PmsWithdrawn(Note):
    def worded(self, to: Audience) -> str:
        return "Its PMs leave the outbox. Any that you already sent cannot be unseen."


class PmsBackInOutbox(Note):
    names: list[str]

    def worded(self, to: Audience) -> str:
        return f"The PMs to {listing(self.names)} are back in the outbox. Those you sent cannot be unseen."


class WillBeReadAgain(Note):
    def worded(self, to: Audience) -> str:
        how = to.either(
            terminal=f"If that is not what you meant: {to.gmtool} redo",
            console="If that is not what you meant, press Redo.",
        )
        return f"What gmtool has since read on the forum is undone too, and will be read again. {how}"


class NothingToUndo(Refusal):
    path: str

    def message(self, to: Audience) -> Message:
        return Message("There is nothing to undo.", f"To be rid of the match itself, delete {self.path}.")


class NothingToRedo(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal="A step can be redone only straight after gmtool undo.",
            console="A step can be redone only straight after it is undone.",
        )
        return Message("There is nothing to redo.", how)


def to_undo(match: Match) -> Step | None:
    """The first step made the match, and stays."""
    typed = [step for step in match.journal.standing[1:] if step.move == "do"]
    return typed[-1] if typed else None


def to_redo(match: Match) -> Step | None:
    undone = match.journal.undone
    return undone[-1][0] if undone else None


def undo(match: Match) -> Done:
    step = to_undo(match)
    if not step:
        raise NothingToUndo(str(match.path))
    done = match.done(f"Undone: {step.did}", *_cannot_be_unseen(match, step))
    match.move = "undo"
    match.end_step(takes_back=[step, *_resting_on(match, step)])
    return done


def _resting_on(match: Match, step: Step) -> list[Step]:
    """gmtool's own steps go with the GM's step before them, or else undo could never get past them."""
    steps, standing = match.journal.steps, set(match.journal.standing)
    return [later for later in steps[steps.index(step) :] if later.move == "auto" and later in standing]


def _cannot_be_unseen(match: Match, step: Step) -> list[Note]:
    state, steps = match.state, match.journal.steps
    found: list[Note] = []
    if posts := [entry.kind for entry in step.entries if isinstance(entry, e.Posted)]:
        found.append(PostMayBeSeen(posts))
    since = steps[steps.index(step) :]
    sent_since = {entry.seat for later in since for entry in later.entries if isinstance(entry, e.Sent)}
    sent_since |= {
        pm.seat for pm in state.pms if state.delivery.parts_out(pm.id) and match.journal.step_of(pm.serial) in since
    }
    queued = without_repeats(entry.seat for entry in step.entries if isinstance(entry, e.Queued))
    if seen := [seat for seat in queued if seat in sent_since]:
        found.append(PmsWereSeen(state.names_of(seen)))
    elif queued:
        found.append(PmsWithdrawn())
    if sent := [entry.seat for entry in step.entries if isinstance(entry, e.Sent)]:
        found.append(PmsBackInOutbox(state.names_of(sent)))
    if match.journal.standing[-1] is not step:
        found.append(WillBeReadAgain())
    return found


def redo(match: Match) -> Done:
    step = to_redo(match)
    if not step:
        raise NothingToRedo()
    done = match.done(f"Redone: {step.did}")
    match.move = "redo"
    match.end_step(takes_back=_resting_on(match, step), brings_back=match.journal.undone[-1])
    return done


def public_log(match: Match) -> list[LogLine]:
    return [LogLine(_when(match, step), line) for step, lines in public_lines(match).items() for line in lines]


def public_lines(match: Match) -> dict[Step, list[str]]:
    public = log.Log(match.state)
    return {step: public.lines(step.entries) for step in match.journal.standing}


def secret_log(match: Match) -> list[LogLine]:
    standing, found = set(match.journal.standing), []
    for step in match.journal.steps:
        story = [line for entry in step.entries if isinstance(entry, e.Explained) for line in entry.story]
        is_undone = step.move in ("do", "auto") and step not in standing
        found.append(LogLine(_when(match, step), step.did, story, is_undone, step.id, step.by))
    return found


def _when(match: Match, step: Step) -> str:
    return f"{step.at.astimezone(match.zone):%Y-%m-%d %H:%M}"
