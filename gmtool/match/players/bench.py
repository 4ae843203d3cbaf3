"""Those who have no seat: spectators and reserves."""

from collections.abc import Sequence

from gmtool import limits
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import OUT, State
from gmtool.errors import Refusal
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox import private_topics
from gmtool.match.players.names import StandsForAnother, new_name
from gmtool.messages import Audience, Message, Note, PublicNote
from gmtool.text import account, listing, tidy


class HasSeenTooMuch(PublicNote):
    name: str

    def worded(self, to: Audience) -> str:
        return f"{self.name} was a spectator, and may have read what the players who are out have said."


class BenchIsFull(Refusal):
    def message(self, to: Audience) -> Message:
        return Message(f"A match has at most {limits.PLAYERS} spectators and reserves.", "Remove some first.")


def find(state: State, typed: str) -> str:
    """Empty if nobody of that name is a spectator or a reserve."""
    return next((name for name in state.bench if account(name) == account(typed)), "")


def add(match: Match, typed: Sequence[str], place: e.Bench) -> Done:
    names = [seat_them(match, each, place) for each in typed]
    return match.done(f"{'Spectating' if place == 'spectator' else 'In reserve'}: {listing(names)}.")


def seat_them(match: Match, typed: str, place: e.Bench) -> str:
    state = match.state
    if len(state.bench) >= limits.PLAYERS:
        raise BenchIsFull()
    try:
        name = new_name(state, typed)
    except StandsForAnother:
        # One who was replaced may go on watching.
        if not any(account(typed) == account(old) for seat in state.seats.values() for old in seat.earlier):
            raise
        name = tidy(typed).removeprefix("@")
    if state.bench.get(find(state, name)) != place:
        match.record(e.Benched(name, place))
        if place == "spectator" and state.deal and state.topic(OUT):
            private_topics.tell_a_spectator(match, name)
    return name


def remove(match: Match, name: str) -> Done:
    match.record(e.Benched(name, "none"))
    return match.done(f"Removed {name}, who had no seat.")


def of_a_substitute(state: State, typed: str) -> list[Note]:
    name = find(state, typed)
    return [HasSeenTooMuch(name)] if name in state.spectators and state.deal and state.topic(OUT) else []
