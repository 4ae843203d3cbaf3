"""Whether what a form was about has changed since it was shown. A colleague's other work does not spoil it."""

from collections.abc import Callable

from gmtool.engine.dice import sha256
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.match.match import Match
from gmtool.messages import Audience, Message
from gmtool.store.journal import GMTOOL, Step

MARK_CHARS = 8
MOVES_THE_PHASE = e.Dealt | e.Began | e.Opened | e.Closed | e.Narrowed | e.Asked | e.Ended
# None of these changes how a phase comes out.
OF_READING = e.Noted | e.Tallied | e.Located | e.Paged | e.Fetched | e.Synced | e.Received | e.Checked
OF_WRITING = e.Posted | e.Queued | e.Sent | e.Unsent | e.Withdrawn | e.DeliveryEntry
OF_THE_GMS_LISTS = e.Jotted | e.Erased | e.Requested | e.Attended

# Whether an entry touches what the form was about.
Touches = Callable[[State, e.Entry], bool]


class Changed(Refusal):
    # Empty if that is not known.
    by: str = ""

    def message(self, to: Audience) -> Message:
        who = f"{self.by} changed the match" if self.by else "The match changed"
        return Message(f"{who} after that page was shown, so nothing was done.", "Look again first.")


class DoneAlready(Refusal):
    def message(self, to: Audience) -> Message:
        cause = "Just that was done after that page was shown, so it was not done again."
        return Message(cause, "If you do want it twice, send it once more.")


def _mark_of(step: Step) -> str:
    return f"{step.id}-{sha256(step.id, step.at.timestamp())[:MARK_CHARS]}"


def mark(match: Match) -> str:
    """By which a page says how far it had seen."""
    return _mark_of(match.journal.steps[-1]) if match.journal.steps else ""


def since(match: Match, seen: str) -> list[Step]:
    steps, number = match.journal.steps, seen.partition("-")[0]
    place = next((place for place, step in enumerate(steps) if str(step.id) == number), None)
    # With nothing added, the file has been edited by hand or put back.
    if place is None or _mark_of(steps[place]) != seen or place == len(steps) - 1:
        raise Changed()
    return steps[place + 1 :]


def need_untouched(match: Match, steps: list[Step], touches: Touches) -> None:
    for step in steps:
        moved = [each for each in match.journal.steps if each.id in (*step.takes_back, *step.brings_back)]
        if any(touches(match.state, entry) for each in (step, *moved) for entry in each.entries):
            # A player's name would show who acts at night.
            is_a_colleague = step.by not in (match.by, GMTOOL, *(seat.name for seat in match.state.seats.values()))
            raise Changed(step.by if is_a_colleague else "")


def need_no_decision(steps: list[Step]) -> None:
    if any(step.move in ("do", "undo", "redo") for step in steps):
        raise Changed()


def need_to_be_new(match: Match, steps: list[Step]) -> None:
    """After it has been recorded. A form may be sent twice, or two GMs may see to the same thing."""
    if any(step.did == match.did and step.move == "do" for step in steps):
        raise DoneAlready()


def nothing(state: State, entry: e.Entry) -> bool:
    return False


def the_phase(state: State, entry: e.Entry) -> bool:
    return isinstance(entry, MOVES_THE_PHASE)


def the_outcome(state: State, entry: e.Entry) -> bool:
    return not isinstance(entry, OF_READING | OF_WRITING | OF_THE_GMS_LISTS)


def the_deadline(state: State, entry: e.Entry) -> bool:
    return isinstance(entry, e.Rescheduled) or the_phase(state, entry)


def a_post(label: str) -> Touches:
    def touches(state: State, entry: e.Entry) -> bool:
        post = state.ledger.find(label.removeprefix("#"))
        is_of_it = isinstance(entry, e.Ruled | e.Edited | e.Voted) and post is not None and entry.post == post.key
        return is_of_it or the_phase(state, entry)

    return touches


def a_player(name: str) -> Touches:
    def touches(state: State, entry: e.Entry) -> bool:
        if isinstance(entry, e.Entered | e.Ordered | e.Whispered | e.Replaced):
            return name in (entry.seat, state.name_of(entry.seat))
        return the_phase(state, entry)

    return touches
