"""Whether a phase was closed while a vote or an order lay unread on the forum."""

from datetime import datetime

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
    phase = closed[-1] if closed else None
    if post.kind == "final" and phase and phase.closed:
        ended = _end_of_voting(state, phase, phase.closed.at or phase.deadline, phase.deadline)
        missed = not phase.closed.majority and _has_missed_votes(state, phase, ended, pages)
        match.record(e.Checked(publication.id, missed))
    elif post.kind == "notice" and phase and phase.first_deadline:
        # Only a run-off's notice names its day.
        ended = _end_of_voting(state, phase, match.time_of(publication.serial), phase.first_deadline)
        match.record(e.Checked(publication.id, _has_missed_votes(state, phase, ended, pages)))
    elif post.kind == "morning" and closed:
        seats = {state.accounts().get(account(name)) for name in senders}
        match.record(e.Checked(publication.id, not seats.isdisjoint(closed[-1].living)))


def _end_of_voting(state: State, phase: Phase, closed_at: datetime, deadline: datetime) -> datetime:
    return closed_at if state.rules.ballot(phase.kind).late_votes else min(closed_at, deadline)


def _has_missed_votes(state: State, phase: Phase, ended: datetime, pages: list[Source]) -> bool:
    reader = post_reader.PostReader(state, gone=set(state.seats) - set(phase.living))
    for post in post_ids.posts_on(pages):
        if state.ledger.same_as(Post(post.author, id=post.id)) or (post_times.time_of(state, post) or ended) > ended:
            continue
        if (seen := reader.see(post)) and any(reading.trust != "ignored" for reading in seen.readings):
            return True
    return False
