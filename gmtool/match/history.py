"""The journal as the GM reads it, and stepping back and forth in it."""

from dataclasses import field

from gmtool.engine.journal import entries as e
from gmtool.match import notes, refusals
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.publish import log
from gmtool.store.journal import Step
from gmtool.text import without_repeats
from gmtool.values import Note, Value


class LogLine(Value):
    at: str
    text: str
    story: list[str] = field(default_factory=list)
    undone: bool = False


def to_undo(match: Match) -> Step | None:
    """The first step made the match, and stays."""
    typed = [step for step in match.journal.standing[1:] if step.move == "do"]
    return typed[-1] if typed else None


def to_redo(match: Match) -> Step | None:
    undone = match.journal.undone
    return undone[-1] if undone else None


def undo(match: Match) -> Done:
    step = to_undo(match)
    if not step:
        raise refusals.NothingToUndo(str(match.path))
    match.move = "undo"
    return match.done(f"Undone: {step.did}", *_cannot_be_unseen(match, step))


def _cannot_be_unseen(match: Match, step: Step) -> list[Note]:
    state, steps = match.state, match.journal.steps
    found: list[Note] = []
    if posts := [entry.kind for entry in step.entries if isinstance(entry, e.Posted)]:
        found.append(notes.PostMayBeSeen(posts))
    since = steps[steps.index(step) :]
    sent_since = {entry.seat for later in since for entry in later.entries if isinstance(entry, e.Sent)}
    sent_since |= {pm.seat for pm in state.pms if state.delivery.parts_out(pm.id) and match.step_of(pm.serial) in since}
    queued = without_repeats(entry.seat for entry in step.entries if isinstance(entry, e.Queued))
    if seen := [seat for seat in queued if seat in sent_since]:
        found.append(notes.PmsWereSeen(state.names_of(seen)))
    elif queued:
        found.append(notes.PmsWithdrawn())
    if sent := [entry.seat for entry in step.entries if isinstance(entry, e.Sent)]:
        found.append(notes.PmsBackInOutbox(state.names_of(sent)))
    if match.journal.standing[-1] is not step:
        found.append(notes.WillBeReadAgain())
    return found


def redo(match: Match) -> Done:
    step = to_redo(match)
    if not step:
        raise refusals.NothingToRedo()
    match.move = "redo"
    return match.done(f"Redone: {step.did}")


def public_log(match: Match) -> list[LogLine]:
    return [LogLine(_when(match, step), line) for step, lines in public_lines(match).items() for line in lines]


def public_lines(match: Match) -> dict[Step, list[str]]:
    public = log.Log(match.state)
    return {step: public.lines(step.entries) for step in match.journal.standing}


def secret_log(match: Match) -> list[LogLine]:
    standing, found = set(match.journal.standing), []
    for step in match.journal.steps:
        story = [line for entry in step.entries if isinstance(entry, e.Explained) for line in entry.story]
        found.append(
            LogLine(_when(match, step), step.did, story, undone=step.move in ("do", "auto") and step not in standing)
        )
    return found


def _when(match: Match, step: Step) -> str:
    return f"{step.at.astimezone(match.zone):%Y-%m-%d %H:%M}"
