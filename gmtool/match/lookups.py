"""The ballot or the post that the GM means."""

from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import Phase, State
from gmtool.engine.phases import PhaseId
from gmtool.errors import Refusal
from gmtool.language.numbers import post_number
from gmtool.match.match import Match
from gmtool.messages import Audience, Message
from gmtool.publish import labels
from gmtool.text import listing


class NoOpenBallot(Refusal):
    at_night: bool

    def message(self, to: Audience) -> Message:
        reopen = to.either(terminal=f"{to.gmtool} undo reopens it.", console="To reopen it, see History.")
        enter_orders = to.either(
            terminal=f"Night orders go through {to.gmtool} act.", console="Night orders go on the night board."
        )
        return Message("No public ballot is open.", enter_orders if self.at_night else reopen)


class NoSuchBallot(Refusal):
    held: list[PhaseId]

    def message(self, to: Audience) -> Message:
        held = []
        for phase in self.held:
            flags = f"--day {phase.number} --election" if phase.kind == "election" else f"--day {phase.number}"
            held.append(to.either(terminal=flags, console=labels.title(phase)))
        return Message("There has been no such ballot.", f"So far: {listing(held) if held else 'none'}.")


class NoSuchPost(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        remedy = "Use the number that the forum shows, or read its page first."
        return Message(f'No post "{self.typed}" has been read.', remedy)


def need_ballot(match: Match) -> Phase:
    match.need_begun()
    phase = match.state.open_ballot()
    if not phase:
        raise NoOpenBallot(at_night=match.state.progress == "night")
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
        raise NoSuchBallot([phase.id for phase in ballots])
    return found[-1]


def find_post(state: State, typed: str) -> Post:
    number = post_number(typed)
    post = state.ledger.find(typed.strip().removeprefix("#") if number is None else str(number))
    if not post:
        raise NoSuchPost(typed)
    return post


def label_of(state: State, typed: str) -> str:
    """A number need not have been read yet."""
    number = post_number(typed)
    return str(find_post(state, typed).label if number is None else number)
