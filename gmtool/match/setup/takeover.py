"""Taking over a match that is already running."""

import re

from gmtool.engine import turns
from gmtool.engine.journal import entries as e
from gmtool.engine.phases import PhaseId
from gmtool.engine.resolution import departures, outcomes
from gmtool.match import notes, refusals
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.publish import labels

PHASE = re.compile(r"(?i)\s*(?:(?P<day>d(?:ay)?)|n(?:ight)?)[\s-]*(?P<number>[1-9]\d{0,2})\s*")


def adopt(match: Match, typed: str) -> Done:
    """Nothing is dealt, posted or sent: the players have all that already."""
    state = match.state
    if state.deal:
        raise refusals.AlreadyStarted()
    phase = _phase(typed)
    if not state.seats or any(not seat.role for seat in state.seats.values()):
        raise refusals.RolesNeeded([seat.name for seat in state.seats.values() if not seat.role])
    rows = [seat.listed for seat in state.seats.values() if seat.listed]
    gone = [row.name for row in rows if row.out]
    removed = [e.Removed(seat, tag="", shown=departures.shown(state, seat)) for seat in gone]
    match.record(e.Dealt({key: seat.role for key, seat in state.seats.items()}, salt=""), *removed)
    for row in rows:
        match.record(*(e.Granted(row.name, uses.verb, uses.left) for uses in row.uses))
        if row.office and not row.out:
            match.record(e.Appointed(row.office, row.name))
    if outcomes.ending(state):
        raise refusals.AdoptedMatchIsOver()
    turns.join_at(match, phase, match.now)
    return match.done(f"Took over a running match at {labels.title(phase)}.", notes.CheckWhatWasAdopted())


def _phase(typed: str) -> PhaseId:
    found = PHASE.fullmatch(typed)
    if not found:
        raise refusals.NotAPhase(typed)
    return PhaseId("day" if found["day"] else "night", int(found["number"]))
