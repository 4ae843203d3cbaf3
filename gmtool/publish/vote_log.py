"""The history of a ballot's votes, as a post."""

from gmtool.engine.ballot import ballot
from gmtool.engine.journal.state import Phase, State
from gmtool.publish import labels, public, vote_history
from gmtool.publish.public_views import Move, Tally, VoteLog


def of(state: State, phase: Phase) -> VoteLog:
    count = ballot.result(state, phase)
    links = {labels.post_number(vote.post): vote.url for vote in count.history}
    moves = [
        Move(
            step.voter,
            step.target,
            step.totals.get(step.target, 0),
            step.post,
            links.get(step.post, ""),
            step.left,
            step.is_a_fresh_start,
        )
        for step in vote_history.of(state, phase, count)
        if step.voter or step.left or step.is_a_fresh_start
    ]
    return VoteLog(**vars(public.votes(Tally, state, phase, count)), moves=moves)
