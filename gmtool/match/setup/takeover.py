"""Taking over a match that is already running."""

from gmtool import remedies
from gmtool.engine import casting, turns
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import backups, departures, outcomes
from gmtool.errors import Refusal
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.setup import gm_notes
from gmtool.match.setup.signup import AlreadyStarted
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels
from gmtool.text import listing


class CheckWhatWasAdopted(Note):
    def worded(self, to: Audience) -> str:
        return (
            "Uses and offices are as the list gave them, or else unspent and empty. The deadline counts from now. "
            f"{remedies.overrule(to)} To count votes that were cast already: {remedies.count_from(to, '')}"
        )


class RolesNeeded(Refusal):
    names: list[str]

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal="Create the match from a list with the columns name, role and out.",
            console="Give each their role under “Who gets which role”.",
        )
        lacking = f" These have none: {listing(self.names)}." if self.names else ""
        cause = f"To take over a running match, gmtool needs each player and their role.{lacking}"
        return Message(cause, how)


class OfficeHeldTwice(Refusal):
    office: str
    names: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f"Only one player can be {self.office}, and the list has {listing(self.names)}.", "Choose one.")


class AdoptedMatchIsOver(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("With those players out, the match is already over.", "Check the list's roles and who is out.")


def adopt(match: Match, typed: str) -> Done:
    """Nothing is dealt, posted or sent: the players have all that already."""
    state = match.state
    if state.deal:
        raise AlreadyStarted()
    phase = gm_notes.phase_named(typed)
    dealt = _as_it_was_dealt(state)
    rows = [seat.listed for seat in state.seats.values() if seat.listed]
    _check_the_offices(state, rows)
    gone = [row.name for row in rows if row.out]
    match.record(dealt)
    match.record(*casting.first_items(state), *(departures.removal(state, seat, tag="") for seat in gone))
    for row in rows:
        match.record(*(e.Granted(row.name, uses.verb, uses.left) for uses in row.uses))
        if row.office and not row.out:
            match.record(e.Appointed(row.office, row.name))
    match.record(*backups.for_those_already_out(state, gone))
    if outcomes.ending(state):
        raise AdoptedMatchIsOver()
    turns.join_at(match, phase, match.now)
    gm_notes.bring_up_those_due(match)
    return match.done(f"Took over a running match at {labels.title(phase)}.", CheckWhatWasAdopted())


def _check_the_offices(state: State, rows: list[e.Joined]) -> None:
    for key, office in state.rules.offices.items():
        holders = [row.name for row in rows if row.office == key and not row.out]
        if len(holders) > 1:
            raise OfficeHeldTwice(office.name, state.names_of(holders))


def _as_it_was_dealt(state: State) -> e.Dealt:
    """With a cast, its player column says who has which row."""
    cast_as = {casting.seat_named(state, row.player) for row in state.cast if row.player}
    lacking = [seat.name for key, seat in state.seats.items() if not (key in cast_as if state.cast else seat.role)]
    if lacking or not state.seats:
        raise RolesNeeded(lacking)
    if not state.cast:
        return e.Dealt({key: seat.role for key, seat in state.seats.items()}, salt="")
    rows = casting.rows_dealt(state, state.seed)
    return e.Dealt({key: state.cast[row].role for key, row in zip(state.seats, rows, strict=True)}, "", rows)
