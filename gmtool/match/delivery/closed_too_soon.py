"""Whether a phase was closed while a vote or an order lay unread on the forum."""

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import Publication
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import Phase, State
from gmtool.forum.posts import Source
from gmtool.match.delivery import post_ids
from gmtool.match.match import Match
from gmtool.match.thread import post_reader, post_times
from gmtool.text import account


def check(match: Match, publication: Publication, pages: list[Source], senders: list[str]) -> None:
    """Whether the phase that a post closes was closed with a vote or an order unread."""
    post, state = publication.post, match.state
    kind = "night" if post.kind == "morning" else "election" if post.election else "day"
    closed = [phase for phase in state.phases if (phase.kind, phase.number) == (kind, post.day)]
    if post.kind == "final" and closed:
        match.record(e.Checked(publication.id, _has_missed_votes(state, closed[-1], pages)))
    elif post.kind == "morning" and closed:
        seats = {state.accounts().get(account(name)) for name in senders}
        match.record(e.Checked(publication.id, not seats.isdisjoint(closed[-1].living)))


def _has_missed_votes(state: State, phase: Phase, pages: list[Source]) -> bool:
    assert phase.closed
    if phase.closed.majority:
        return False
    ended = phase.closed.at or phase.deadline
    if not state.rules.ballot(phase.kind).late_votes:
        ended = min(ended, phase.deadline)
    reader = post_reader.PostReader(state, gone=set(state.seats) - set(phase.living))
    for post in post_ids.posts_on(pages):
        if state.ledger.same_as(Post(post.author, id=post.id)) or (post_times.time_of(state, post) or ended) > ended:
            continue
        if (seen := reader.see(post)) and any(reading.trust != "ignored" for reading in seen.readings):
            return True
    return False
