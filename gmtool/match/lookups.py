"""The ballot or the post that the GM means."""

from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import Phase, State
from gmtool.language.numbers import post_number
from gmtool.match import refusals
from gmtool.match.match import Match


def need_ballot(match: Match) -> Phase:
    match.need_begun()
    phase = match.state.open_ballot()
    if not phase:
        raise refusals.NoOpenBallot(at_night=match.state.progress == "night")
    return phase


def find_ballot(state: State, day: int | None = None, election: bool = False) -> Phase | None:
    """The latest ballot, or that of a day. None if there has been none."""
    ballots = state.ballots()
    if day is None and not election:
        return ballots[-1] if ballots else None
    of_that_kind = [phase for phase in ballots if phase.kind == ("election" if election else "day")]
    found = [phase for phase in of_that_kind if day in (None, phase.number)]
    if not found and day == 1:
        # The first election comes before Day 1, and people call it Day 1's too.
        found = [phase for phase in of_that_kind if phase.number == 0]
    if not found:
        raise refusals.NoSuchBallot([phase.id for phase in ballots])
    return found[-1]


def find_post(state: State, typed: str) -> Post:
    number = post_number(typed)
    post = state.ledger.find(typed.strip().removeprefix("#") if number is None else str(number))
    if not post:
        raise refusals.NoSuchPost(typed)
    return post


def label_of(state: State, typed: str) -> str:
    """A number need not have been read yet."""
    number = post_number(typed)
    return str(find_post(state, typed).label if number is None else number)
