"""A match's history as anyone may read it.

It is an allow-list of entries, so that not even the number of steps shows what happened in secret.
"""

from collections.abc import Sequence

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.post_labels import BY_ID, post_called
from gmtool.engine.journal.state import State
from gmtool.engine.phases import PhaseId
from gmtool.publish import labels
from gmtool.text import listing, plural, sentences
from gmtool.times import stated

# Even which teams there are is a secret.
OF_ONE_TEAM = ("topic.", "colour.", "name.")


class Log:
    """It is given the steps in order, so that it can name whoever held a seat at the time."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.holders: dict[str, str] = {}

    def name_of(self, target: str) -> str:
        return self.holders.get(target, target)

    def lines(self, step: Sequence[e.Entry]) -> list[str]:
        found = []
        if joined := [entry.name for entry in step if isinstance(entry, e.Joined)]:
            found.append(f"Signed up: {', '.join(joined)}.")
        if read := sum(len(entry.posts) for entry in step if isinstance(entry, e.Noted)):
            found.append(f"Read {plural(read, 'post')}.")
        if out := sorted(self.name_of(entry.seat) for entry in step if isinstance(entry, e.Removed)):
            found.append(f"Out: {', '.join(out)}.")
        return found + [line for entry in step if (line := self._line(entry))]

    def _line(self, entry: e.Entry) -> str:
        state = self.state
        match entry:
            case e.Set() if not entry.key.startswith(OF_ONE_TEAM):
                setting = state.rules.settings.get(entry.key)
                return "" if setting and setting.secret else f"Set {entry.key} to {labels.setting(entry.value)}."
            case e.Withdrew():
                return f"{self.holders.pop(entry.seat, entry.seat)} withdrew."
            case e.Aliased():
                return f'"{entry.alias}" means {self.name_of(entry.seat)}.'
            case e.Replaced():
                old = self.name_of(entry.seat)
                self.holders[entry.seat] = entry.name
                return f"{entry.name} took over the seat of {old}."
            case e.Renamed():
                old = self.name_of(entry.seat)
                self.holders[entry.seat] = entry.name
                return f"{old} is now called {entry.name}."
            case e.Respelt():
                return f"{self.holders.pop(entry.seat, entry.seat)} is now called {entry.name}."
            case e.Switched():
                return "The game was changed."
            case e.Unaliased():
                return f'"{entry.alias}" no longer means {self.name_of(entry.seat)}.'
            case e.Opened():
                return f"Opened: {labels.title(PhaseId(entry.phase, entry.number))}."
            case e.Began():
                return "The roles were confirmed, and the clock started."
            case e.Rescheduled():
                return f"Moved the deadline to {stated(entry.deadline, state.timezone)}."
            case e.Locked():
                return "The votes were locked."
            case e.Narrowed():
                return f"The votes were dropped, and narrowed to {listing(map(self.name_of, entry.between))}."
            case e.Entered():
                return f"Entered by hand: {self.name_of(entry.seat)} → {self.name_of(entry.target)}."
            case e.Ruled():
                post = post_called(entry.post.removeprefix(BY_ID))
                return f"Ruled on {post}: {sentences(entry.ruling, self.name_of(entry.target))}."
            case e.Cleared():
                return f"{self.name_of(entry.seat)} was cleared."
            case e.Confirmed():
                return f"{self.name_of(entry.seat)} was named as {state.rules.teams[entry.team].member}."
            case e.Exposed():
                return f"{self.name_of(entry.seat)} was revealed as {state.rules.roles[entry.role].name}."
            case e.Returned():
                return f"{self.name_of(entry.seat)} came back."
            case e.Appointed():
                return f"{state.rules.offices[entry.office].name}: {self.name_of(entry.seat) or 'nobody'}."
            case e.Ended():
                return "The match ended."
        return ""
