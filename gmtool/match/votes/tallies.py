"""How a ballot stands, and why that may not be the whole truth."""

from dataclasses import replace
from datetime import timedelta

from gmtool.engine.ballot import ballot
from gmtool.engine.ballot.ballot import Count
from gmtool.engine.journal.entries import ABSTAIN, UNVOTE
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import Phase, State
from gmtool.engine.phases import PhaseId
from gmtool.match import clock
from gmtool.match.lookups import find_ballot, find_post
from gmtool.match.thread import doubts, unread
from gmtool.match.thread.doubts import Doubt
from gmtool.match.thread.warnings import unread_or_shut_out
from gmtool.messages import Audience, Note
from gmtool.publish import public
from gmtool.publish.public_views import Majority, Tally
from gmtool.text import plural
from gmtool.times import spelt_out
from gmtool.values import Value


class Standing(Value):
    """A ballot as the GM sees it. Players go by their present names, and abstaining by ABSTAIN."""

    phase: PhaseId
    living: list[str]
    votes: dict[str, str]
    totals: dict[str, int]
    not_voting: list[str]
    majority: Majority | None
    doubts: list[Doubt]
    gaps: list[unread.Gap]
    warnings: list[Note]
    # What may be posted of it.
    public: Tally


class DoubtsMayChangeIt(Note):
    count: int

    def worded(self, to: Audience) -> str:
        return f"{plural(self.count, 'doubt')} may change this count."


class PostsHadNoBold(Note):
    count: int

    def worded(self, to: Audience) -> str:
        return f"{plural(self.count, 'post')} came with no bold or other markup, so votes may be missing."


def tally(state: State, day: int | None = None, election: bool = False, until: str = "") -> Standing | None:
    """None if there has been no ballot."""
    phase = find_ballot(state, day, election)
    if not phase:
        return None
    return standing(state, phase, ballot.result(state, phase, _find_post_of(state, phase, until) if until else None))


def _find_post_of(state: State, phase: Phase, typed: str) -> Post:
    """A later thread may have a post of the same number."""
    latest = find_post(state, typed)
    since = state.ledger.items[ballot.beginning(state, phase) :]
    return next((item for item in since if isinstance(item, Post) and item.label == latest.label), latest)


def standing(state: State, phase: Phase, count: Count) -> Standing:
    majority = count.majority
    is_open = phase is state.open_ballot()
    gaps = unread.gaps(state) if is_open else []
    view = public.votes(Tally, state, phase, count)
    if is_open:
        left = phase.deadline - clock.now()
        time_left = spelt_out(left) if left > timedelta() else ""
        view = replace(view, count_number=_counts_so_far(state, phase) + 1, time_left=time_left)
    return Standing(
        phase=phase.id,
        living=state.names_of(count.living),
        votes={state.name_of(seat): state.name_of(vote.target) for seat, vote in count.votes.items()},
        totals={state.name_of(target): total for target, total in count.totals.most_common() if total},
        not_voting=state.names_of(count.not_voting),
        majority=Majority(state.name_of(majority.target), majority.post) if majority else None,
        doubts=doubts.of_count(state, count),
        gaps=gaps,
        warnings=_warnings(state, phase, count, gaps) if is_open else [],
        public=view,
    )


def _counts_so_far(state: State, phase: Phase) -> int:
    if not state.tallies:
        return 0
    since = state.ledger.items[ballot.beginning(state, phase) :]
    numbers = [state.tallies[item] for item in since if isinstance(item, Post) and item in state.tallies]
    return max([len(numbers), *numbers])


def _warnings(state: State, phase: Phase, count: Count, gaps: list[unread.Gap]) -> list[Note]:
    found: list[Note] = []
    if count.doubts:
        found.append(DoubtsMayChangeIt(len(count.doubts)))
    if plain := [post for post in state.ledger.posts() if post.plain and post.phase == phase.start.phase]:
        found.append(PostsHadNoBold(len(plain)))
    return found + unread_or_shut_out(state, count, gaps)


def targets(state: State) -> list[str]:
    """Of a vote in the present ballot."""
    rules, found = state.rules.ballot(state.phase.kind), state.names_of(state.living())
    if rules.abstain:
        found.append(ABSTAIN)
    found = [target for target in state.names_of(state.phase.only_targets) if target in found] or found
    if rules.unvotes:
        found.append(UNVOTE)
    return found
