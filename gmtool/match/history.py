"""The journal as the GM reads it, and stepping back and forth in it."""

from collections.abc import Iterator

from gmtool.engine import entries as e
from gmtool.engine.state import State, phase_title
from gmtool.errors import Refusal
from gmtool.match.sitting import Sitting
from gmtool.publish import rulebook
from gmtool.publish.rulebook import View
from gmtool.publish.times import stated, zone
from gmtool.store.journal import Step
from gmtool.text import listing, plural


def undo(sitting: Sitting) -> None:
    standing, state = sitting.journal.standing, sitting.state
    if len(standing) < 2:
        raise Refusal("There is nothing to undo.", f"To be rid of the match itself, delete {sitting.path}.")
    step = standing[-1]
    sitting.move = "undo"
    sitting.done(f"Undone: {step.did}")
    if posts := [entry.kind for entry in step.entry if isinstance(entry, e.Posted)]:
        sitting.tell(f"If you have published its post ({listing(posts)}), that cannot be unseen: tell the players.")
    queued = [entry for entry in step.entry if isinstance(entry, e.Queued)]
    if seen := [entry.seat for entry in queued if entry.seat in _sent_since(sitting, step)]:
        sitting.tell(
            f"Its PMs to {listing(dict.fromkeys(state.names_of(seen)))} were already sent, and cannot be unseen."
        )
    elif queued:
        sitting.tell("Its PMs leave the outbox. Any that you already sent cannot be unseen.")
    if sent := [entry.seat for entry in step.entry if isinstance(entry, e.Sent)]:
        sitting.tell(
            f"The PMs to {listing(state.names_of(sent))} are back in the outbox. Those you sent cannot be unseen."
        )


def _sent_since(sitting: Sitting, step: Step) -> set[str]:
    steps = sitting.journal.steps
    later = steps[next(at for at, each in enumerate(steps) if each is step) :]
    return {entry.seat for each in later for entry in each.entry if isinstance(entry, e.Sent)}


def redo(sitting: Sitting) -> None:
    if not sitting.journal.undone:
        raise Refusal("There is nothing to redo.", "A step can be redone only straight after gmtool undo.")
    sitting.move = "redo"
    sitting.done(f"Redone: {sitting.journal.undone[-1].did}")


def log(sitting: Sitting, secrets: bool) -> list[View]:
    state, rows = sitting.state, []
    standing = set(map(id, sitting.journal.standing))
    for step in sitting.journal.steps if secrets else sitting.journal.standing:
        at = f"{step.at.astimezone(zone(state)):%Y-%m-%d %H:%M}"
        if secrets:
            story = [line for entry in step.entry if isinstance(entry, e.Explained) for line in entry.story]
            rows.append(
                {"at": at, "text": step.did, "story": story, "undone": step.move == "do" and id(step) not in standing}
            )
        else:
            rows += [{"at": at, "text": text, "story": [], "undone": False} for text in in_public(state, step)]
    return rows


def in_public(state: State, step: Step) -> Iterator[str]:
    """An allow-list of entries, so that not even the number of steps shows what happened in secret."""
    if joined := [entry.name for entry in step.entry if isinstance(entry, e.Joined)]:
        yield f"Signed up: {', '.join(joined)}."
    if read := sum(len(entry.posts) for entry in step.entry if isinstance(entry, e.Noted)):
        yield f"Read {plural(read, 'post')}."
    if out := sorted(state.name_of(entry.seat) for entry in step.entry if isinstance(entry, e.Removed)):
        yield f"Out: {', '.join(out)}."
    yield from filter(None, (_said(state, entry) for entry in step.entry))


def _said(state: State, entry: e.Entry) -> str:
    match entry:
        case e.Set() if not (entry.key in state.rules.settings and state.rules.settings[entry.key].secret):
            return f"Set {entry.key} to {rulebook.shown(entry.value)}."
        case e.Withdrew():
            return f"{entry.seat} withdrew."
        case e.Aliased():
            return f'"{entry.alias}" means {state.name_of(entry.seat)}.'
        case e.Replaced():
            return f"{entry.name} took over the seat of {entry.seat}."
        case e.Opened():
            return f"Opened: {phase_title(entry.phase, entry.number)}."
        case e.Rescheduled():
            return f"Moved the deadline to {stated(state, entry.deadline)}."
        case e.Entered():
            return f"Entered by hand: {state.name_of(entry.seat)} → {state.name_of(entry.target)}."
        case e.Ruled():
            return f"Ruled on post {entry.post}: {entry.ruling} {state.name_of(entry.target)}".strip() + "."
        case e.Cleared():
            return f"{state.name_of(entry.seat)} was cleared."
        case e.Returned():
            return f"{state.name_of(entry.seat)} came back."
        case e.Appointed():
            return f"{state.rules.offices[entry.office].name}: {state.name_of(entry.seat) or 'nobody'}."
        case e.Ended():
            return "The match ended."
    return ""
