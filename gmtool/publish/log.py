"""A match's history as anyone may read it.

It is an allow-list of entries, so that not even the number of steps shows what happened in secret.
"""

from collections.abc import Sequence

from gmtool.engine import entries as e
from gmtool.engine.phases import PhaseId
from gmtool.engine.state import State
from gmtool.publish import labels
from gmtool.publish.times import stated
from gmtool.text import plural, sentences


def lines(state: State, step: Sequence[e.Entry]) -> list[str]:
    found = []
    if joined := [entry.name for entry in step if isinstance(entry, e.Joined)]:
        found.append(f"Signed up: {', '.join(joined)}.")
    if read := sum(len(entry.posts) for entry in step if isinstance(entry, e.Noted)):
        found.append(f"Read {plural(read, 'post')}.")
    if out := sorted(state.name_of(entry.seat) for entry in step if isinstance(entry, e.Removed)):
        found.append(f"Out: {', '.join(out)}.")
    return found + [line for entry in step if (line := _line(state, entry))]


def _line(state: State, entry: e.Entry) -> str:
    match entry:
        case e.Set():
            setting = state.rules.settings.get(entry.key)
            return "" if setting and setting.secret else f"Set {entry.key} to {labels.setting(entry.value)}."
        case e.Withdrew():
            return f"{entry.seat} withdrew."
        case e.Aliased():
            return f'"{entry.alias}" means {state.name_of(entry.seat)}.'
        case e.Replaced():
            return f"{entry.name} took over the seat of {entry.seat}."
        case e.Opened():
            return f"Opened: {labels.title(PhaseId(entry.phase, entry.number))}."
        case e.Rescheduled():
            return f"Moved the deadline to {stated(entry.deadline, state.timezone)}."
        case e.Entered():
            return f"Entered by hand: {state.name_of(entry.seat)} → {state.name_of(entry.target)}."
        case e.Ruled():
            return f"Ruled on post {entry.post}: {sentences(entry.ruling, state.name_of(entry.target))}."
        case e.Cleared():
            return f"{state.name_of(entry.seat)} was cleared."
        case e.Returned():
            return f"{state.name_of(entry.seat)} came back."
        case e.Appointed():
            return f"{state.rules.offices[entry.office].name}: {state.name_of(entry.seat) or 'nobody'}."
        case e.Ended():
            return "The match ended."
    return ""
