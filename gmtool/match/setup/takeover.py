"""Taking over a match that is already running."""

import re

from gmtool import remedies
from gmtool.engine import turns
from gmtool.engine.journal import entries as e
from gmtool.engine.phases import PhaseId
from gmtool.engine.resolution import backups, departures, outcomes
from gmtool.errors import Refusal
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.setup.signup import AlreadyStarted
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels
from gmtool.text import listing

PHASE = re.compile(r"(?i)\s*(?:(?P<day>d(?:ay)?)|n(?:ight)?)[\s-]*(?P<number>[1-9]\d{0,2})\s*")


class CheckWhatWasAdopted(Note):
    def worded(self, to: Audience) -> str:
        return (
            "Uses and offices are as the list gave them, or else unspent and empty. The deadline counts from now. "
            f"{remedies.overrule(to)} To count votes that were cast already: {remedies.count_from(to, '')}"
        )


class NotAPhase(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.typed}" is not a phase.', 'Write it like "day 3" or "night 2".')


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


class AdoptedMatchIsOver(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("With those players out, the match is already over.", "Check the list's roles and who is out.")


def adopt(match: Match, typed: str) -> Done:
    """Nothing is dealt, posted or sent: the players have all that already."""
    state = match.state
    if state.deal:
        raise AlreadyStarted()
    phase = _phase(typed)
    if not state.seats or any(not seat.role for seat in state.seats.values()):
        raise RolesNeeded([seat.name for seat in state.seats.values() if not seat.role])
    rows = [seat.listed for seat in state.seats.values() if seat.listed]
    gone = [row.name for row in rows if row.out]
    removed = [e.Removed(seat, tag="", shown=departures.shown(state, seat)) for seat in gone]
    match.record(e.Dealt({key: seat.role for key, seat in state.seats.items()}, salt=""), *removed)
    for row in rows:
        match.record(*(e.Granted(row.name, uses.verb, uses.left) for uses in row.uses))
        if row.office and not row.out:
            match.record(e.Appointed(row.office, row.name))
    match.record(*backups.for_those_already_out(state, gone))
    if outcomes.ending(state):
        raise AdoptedMatchIsOver()
    turns.join_at(match, phase, match.now)
    return match.done(f"Took over a running match at {labels.title(phase)}.", CheckWhatWasAdopted())


def _phase(typed: str) -> PhaseId:
    found = PHASE.fullmatch(typed)
    if not found:
        raise NotAPhase(typed)
    return PhaseId("day" if found["day"] else "night", int(found["number"]))
