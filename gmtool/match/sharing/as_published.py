"""A match as far as the players have been told of it. Their pages are built from nothing else."""

from gmtool.engine import fold
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.match.match import Match
from gmtool.match.outbox import published
from gmtool.store.journal import Step
from gmtool.store.verify import PostNotRead, verify


def state_of(match: Match) -> State:
    """It stops short of the step that made the first post that is not out yet. Do not change what it gives."""
    state, journal = match.state, match.journal
    serials = [each.serial for each in published.unpublished(state)[:1]]
    if state.phases and not state.over and not state.phase.is_ballot and state.phase.closed_serial:
        # That a night has stopped at a question is a secret.
        serials.append(state.phase.closed_serial)
    first_untold = journal.step_of(min(serials)) if serials else None
    steps = journal.in_force()
    if first_untold:
        steps = steps[: steps.index(first_untold)]
    hidden = _secret_votes_of_the_open_ballot(steps)
    if not (first_untold or hidden):
        return state
    earlier = journal.blank()
    for entry in (entry for step in steps for entry in step.entries):
        if id(entry) in hidden or not _can_be_applied(earlier, entry):
            earlier.serial += 1
        else:
            fold.apply(earlier, entry)
    return earlier


def _can_be_applied(state: State, entry: e.Entry) -> bool:
    try:
        verify(state, entry)
    except PostNotRead:
        return False
    return True


def _secret_votes_of_the_open_ballot(steps: list[Step]) -> set[int]:
    """They come by PM, so a total that moved at once would show when."""
    found: set[int] = set()
    for entry in (entry for step in reversed(steps) for entry in reversed(step.entries)):
        if isinstance(entry, e.Opened | e.Closed):
            break
        if isinstance(entry, e.Whispered):
            found.add(id(entry))
    return found
