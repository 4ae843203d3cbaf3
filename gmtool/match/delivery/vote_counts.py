"""Vote counts for the thread. Each knows what it was made from, so that none goes out stale or twice."""

from datetime import datetime, timedelta

from gmtool.engine.ballot import ballot
from gmtool.engine.dice import sha256
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import ID_CHARS, Publication
from gmtool.engine.journal.state import State
from gmtool.engine.turns import DoubtsOpen
from gmtool.match import lookups, requests
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox import outbox
from gmtool.match.votes import tallies
from gmtool.messages import Audience, Note
from gmtool.text import is_among

# It states the time that is left.
KEEPS_FOR = timedelta(minutes=10)


class CountIsCurrent(Note):
    def worded(self, to: Audience) -> str:
        return "Nothing has changed since the last count, so there is no new one."


def _basis(state: State) -> str:
    count = ballot.count(state, state.phase)
    others = [post.key for post in state.ledger.posts() if not is_among(post.author, state.gms)]
    votes = [(seat, vote.target) for seat, vote in count.votes.items()]
    made_from = (state.phase.id, state.phase.deadline, others[-1:], votes, state.names_of(count.living))
    unusual = [*sorted(count.secret_votes.values()), *count.only_targets, *(["locked"] if count.locked else [])]
    return sha256(*made_from, *unusual)[: 2 * ID_CHARS]


def _of_this_ballot(state: State) -> list[Publication]:
    counts = [each for each in state.publications if each.post.kind == "tally" and not each.withdrawn]
    return [each for each in counts if each.serial > state.phase.start.serial]


def is_current(state: State) -> bool:
    return any(each.post.basis == _basis(state) for each in _of_this_ballot(state)[-1:])


def last_at(match: Match) -> datetime | None:
    """When this ballot was last counted, by gmtool or by the GM in the thread."""
    state = match.state
    serials = [each.serial for each in _of_this_ballot(state)] + [post.serial for post in state.tallies]
    return max((match.time_of(each) for each in serials if each > state.phase.start.serial), default=None)


def queue(match: Match) -> Done:
    state = match.state
    phase = lookups.need_ballot(match)
    standing = tallies.standing(state, phase, ballot.count(state, phase))
    if standing.doubts:
        raise DoubtsOpen(len(standing.doubts))
    requests.close_those_for_a_count(match)
    match.did = "Made a vote count."
    withdraw_stale(match)
    if is_current(state):
        return Done([CountIsCurrent()])
    text = match.post_text(standing.public)
    match.record(e.Posted("tally", text, phase.number, phase.kind == "election", basis=_basis(state)))
    return Done([])


def withdraw_stale(match: Match) -> bool:
    """Whether a count of the open ballot was among them."""
    state, was_current = match.state, False
    for each in outbox.posts_waiting(state):
        if each.post.kind != "tally" or each.id in state.delivery.handed:
            continue
        is_open = state.open_ballot() is not None and each.serial > state.phase.start.serial
        if not is_open or each.post.basis != _basis(state) or match.now - match.time_of(each.serial) > KEEPS_FOR:
            match.record(e.Withdrawn(each.id))
            match.did = match.did or "Withdrew a vote count that was out of date."
            was_current = was_current or is_open
    return was_current
