"""One command's work on a match: it records entries, and gathers what to tell the GM."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Literal

from gmtool.engine import entries as e
from gmtool.engine.fold import apply
from gmtool.engine.state import State
from gmtool.errors import Refusal
from gmtool.forum import dialects
from gmtool.publish import private, public
from gmtool.publish.rulebook import View
from gmtool.store.journal import Journal
from gmtool.text import account, clean, fold, listing, shorten, tidy


@dataclass(eq=False, repr=False)
class Sitting:
    journal: Journal
    path: Path
    now: datetime
    did: str = ""
    move: Literal["do", "undo", "redo"] = "do"
    entries: list[e.Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def state(self) -> State:
        return self.journal.state

    @property
    def posted(self) -> list[e.Posted]:
        return [entry for entry in self.entries if isinstance(entry, e.Posted)]

    def record(self, *entries: e.Entry) -> None:
        for entry in entries:
            apply(self.state, entry)
            self.entries.append(entry)

    def tell(self, *notes: str) -> None:
        self.notes += notes

    def done(self, did: str) -> None:
        """Names this step for the history, and tells the GM."""
        self.did = did
        self.notes.append(did)

    def render(self, template: str, view: View) -> str:
        from gmtool.publish.render import render

        folder = str(self.state.settings.get("templates", ""))
        own = (self.path.parent / folder).resolve() if folder else None
        return render(template, public.common(self.state) | view, own)

    def publish(self, kind: str, view: View, mark: str = "", day: int = 0, election: bool = False) -> None:
        text = self.render(kind, view)
        # The thread's boundaries hang on this line, so a GM's own template cannot leave it out.
        self.record(e.Posted(kind, text if mark in text else f"{text}\n\n{mark}", day, election))

    def compose(self, seat: str, kind: str, view: View | None = None) -> str:
        return self.render(f"pm/{kind}", private.player(self.state, seat) | (view or {}))

    def queue(self, seat: str, kind: str, view: View | None = None) -> None:
        if not self.state.seats[seat].left:
            self.record(e.Queued(seat, kind, self.compose(seat, kind, view)))

    def written(self, text: str, pm: bool = False) -> list[str]:
        """A post or PM in the forum's own markup, in as many parts as its limit needs."""
        dialect = dialects.all_dialects()[dialects.find(str(self.state.settings.get("forum", "phpbb")))]
        most = self.state.settings.get("max_length", 0)
        return dialect.parts(clean(text), most if isinstance(most, int) else 0, pm)

    def seat(self, typed: str) -> str:
        """The seat of a player whom the GM names, or shortens. A near miss could hand out another's secrets."""
        seat = self.state.seats[self.target(typed)]
        own = any(fold(typed) in fold(name) for name in (seat.name, *seat.aliases))
        if account(typed) in map(account, (*seat.earlier, *seat.old_accounts)):
            raise Refusal(f"{tidy(typed)} has been replaced.", f"The seat is now {seat.name}'s.")
        if not own:
            raise Refusal(f'No player is clearly called "{shorten(tidy(typed), 60)}".', f"Did you mean {seat.name}?")
        return seat.id

    def target(self, typed: str) -> str:
        """The seat that some words clearly mean, as they would in a vote."""
        state = self.state
        if exact := [key for key, seat in state.seats.items() if seat.name == typed]:
            return exact[0]
        from gmtool.language.names import Roster, split_words

        match = Roster(state.known_as(), state.gone()).match(tidy(typed))
        if match.trust == "sure" and match.length >= len(split_words(typed)):
            return match.seats[0]
        close = state.names_of(match.seats)
        remedy = f"Did you mean {listing(close, 'or')}?" if close else f"The players: {', '.join(names(state))}."
        raise Refusal(f'No player is clearly called "{shorten(tidy(typed), 60)}".', remedy)

    def living_seat(self, typed: str) -> str:
        seat = self.seat(typed)
        if self.state.seats[seat].out:
            raise Refusal(f"{self.state.name_of(seat)} is out of the game.", "gmtool status lists those who are in.")
        return seat

    def need_dealt(self) -> None:
        if not self.state.deal:
            raise Refusal("The match has not started.", "Deal the roles first: gmtool start")

    def need_play(self) -> None:
        self.need_dealt()
        if self.state.over:
            raise Refusal("The match is over.", "See gmtool post ending, or take the last step back: gmtool undo")


def names(state: State) -> list[str]:
    return [seat.name for seat in state.seats.values()]
