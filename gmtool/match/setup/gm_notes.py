"""The GM's own notes. All are secret, and one that is for a phase becomes a request when that opens."""

import re

from gmtool import limits, remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.phases import PhaseId
from gmtool.errors import Refusal
from gmtool.match import seats
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.messages import Audience, Message, Note, quoted
from gmtool.publish import labels
from gmtool.text import clean, sentences
from gmtool.values import Value

PHASE = re.compile(r"(?i)\s*(?:(?P<day>d(?:ay)?)|n(?:ight)?)[\s-]*(?P<number>[1-9]\d{0,2})\s*")


class GmNote(Value):
    id: int
    text: str
    player: str | None
    on: str | None


class NoteIsDue(Note):
    text: str

    def worded(self, to: Audience) -> str:
        return f"{self.text} It waits as a request. {remedies.see_the_secret_requests(to)}"


class NotAPhase(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(f"{quoted(self.typed)} is not a phase.", 'Write it like "day 3" or "night 2".')


class PhaseIsPast(Refusal):
    phase: PhaseId

    def message(self, to: Audience) -> Message:
        cause = f"{labels.title(self.phase)} is over, or is never played, so the note would not come up."
        return Message(cause, "Name a later phase, or none.")


class BadNote(Refusal):
    def message(self, to: Audience) -> Message:
        return Message(f"A note has from 1 to {limits.STORY_CHARS:,} characters.", "Nothing was kept.")


class NoSuchNote(Refusal):
    id: int

    def message(self, to: Audience) -> Message:
        how = to.either(terminal=f"{to.gmtool} note lists them.", console="It may have been deleted already.")
        return Message(f"There is no note {self.id}.", how)


def phase_named(typed: str) -> PhaseId:
    found = PHASE.fullmatch(typed)
    if not found:
        raise NotAPhase(typed)
    return PhaseId("day" if found["day"] else "night", int(found["number"]))


def listed(state: State, player: str = "") -> list[GmNote]:
    seat = seats.named(state, player) if player else ""
    return [
        GmNote(number, note.text, state.name_of(note.seat) or None, _title(note))
        for number, note in state.notes.items()
        if seat in ("", note.seat)
    ]


def _phase_of(note: e.Jotted) -> PhaseId | None:
    return PhaseId(note.phase, note.phase_number) if note.phase else None


def _title(note: e.Jotted) -> str | None:
    phase = _phase_of(note)
    return labels.title(phase) if phase else None


def keep(match: Match, typed: str, player: str = "", on: str = "") -> Done:
    state, text = match.state, clean(typed).strip()
    if not text or len(text) > limits.STORY_CHARS:
        raise BadNote()
    seat = seats.named(state, player) if player else ""
    if not on.strip():
        match.record(e.Jotted(text, seat))
        return match.done("Kept a note.")
    phase = phase_named(on)
    if _is_past(state, phase):
        raise PhaseIsPast(phase)
    note = e.Jotted(text, seat, *phase)
    match.record(note)
    if state.phases and state.phase.id == phase:
        _bring_up(match, note)
    return match.done(f"Kept a note for {labels.title(phase)}.")


def _is_past(state: State, phase: PhaseId) -> bool:
    if state.over or (phase.kind == "night" and state.rules.night.skipped):
        return True
    played = [each.id for each in state.phases if each.kind != "election"]
    if not played or phase == state.phase.id:
        return False
    latest = played[-1]
    comes_second = phase.kind != state.rules.first_phase and latest.kind == state.rules.first_phase
    return phase.number < latest.number or (phase.number == latest.number and not comes_second)


def erase(match: Match, number: int) -> Done:
    if number not in match.state.notes:
        raise NoSuchNote(number)
    match.record(e.Erased(number))
    return match.done(f"Deleted note {number}.")


def bring_up_those_due(match: Match) -> None:
    """A phase has just opened."""
    state = match.state
    for note in [note for note in state.notes.values() if _phase_of(note) == state.phase.id and not state.over]:
        _bring_up(match, note)


def _bring_up(match: Match, note: e.Jotted) -> None:
    about = f"about {match.state.name_of(note.seat)}" if note.seat else ""
    text = f"{sentences(f'Your note for {_title(note)}', about)}: {note.text}"
    match.record(e.Requested("note", "", text))
    match.warnings.append(NoteIsDue(text))
