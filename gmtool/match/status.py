"""How a match stands, as anyone may know it."""

from datetime import datetime

from gmtool.engine.journal.state import Progress
from gmtool.match.match import Match
from gmtool.publish import labels
from gmtool.times import stated
from gmtool.values import Value


class PlayerStatus(Value):
    name: str
    out: bool
    shown: str


class Status(Value):
    name: str
    game: str
    phase: Progress
    number: int
    title: str
    # That a ballot is closed has been posted. That a night is locked is a secret.
    closed: bool
    deadline: datetime | None
    deadline_text: str
    deadline_passed: bool
    # Only once it is over.
    winners: list[str]
    offices: dict[str, str]
    players: list[PlayerStatus]
    # Those who have yet to confirm their role.
    unconfirmed: list[str]
    spectators: list[str]
    reserves: list[str]


def status_of(match: Match) -> Status:
    state = match.state
    playing = state.phase if state.progress in ("election", "day", "night") else None
    return Status(
        name=state.name,
        game=state.rules.title,
        phase=state.progress,
        number=state.phase.number if state.phases else 0,
        title=labels.progress(state),
        closed=playing is not None and playing.is_ballot and playing.closed is not None,
        deadline=playing.deadline if playing else None,
        deadline_text=stated(playing.deadline, state.timezone) if playing else "",
        deadline_passed=playing is not None and match.now >= playing.deadline,
        winners=list(state.winners) if state.over else [],
        offices={key: state.name_of(seat) for key, seat in state.offices.items()},
        players=[
            PlayerStatus(seat.name, seat.out is not None, seat.out.shown if seat.out else "")
            for seat in state.seats.values()
        ],
        unconfirmed=state.names_of(state.unconfirmed()),
        spectators=state.spectators,
        reserves=state.reserves,
    )
