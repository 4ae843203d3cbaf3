"""What became of the posts that were just read."""

from typing import NamedTuple

from gmtool.engine.ballot import ballot
from gmtool.engine.ballot.ballot import CLOCK_SLACK, Count, Fate
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.reasons import Barred, Reason
from gmtool.engine.journal.state import Phase, State
from gmtool.engine.phases import PhaseId
from gmtool.match import requests
from gmtool.match.notes import PostBy
from gmtool.match.requests import Request
from gmtool.match.thread import doubts, unread, warnings
from gmtool.match.thread.doubts import Doubt
from gmtool.match.thread.merge_posts import Merger
from gmtool.messages import Audience, Note, some
from gmtool.publish import labels
from gmtool.text import account, listing
from gmtool.values import Value

MOST_TALKERS = 40


class Counted(NamedTuple):
    post: int | str
    voter: str
    target: str
    # The vote's words, if they are not the name itself.
    read_from: str
    by_ruling: bool


class Ignored(NamedTuple):
    post: int | str
    author: str
    reason: Reason


class ReadReport(Value):
    new: int
    repeats: int
    counted: list[Counted]
    ignored: list[Ignored]
    # All that are open, new or not.
    doubts: list[Doubt]
    requests: list[Request]
    notes: list[Note]

    def heeded(self) -> set[int | str]:
        """The posts that count or are in doubt, so that whatever of them is ignored is only a part."""
        return {each.post for each in self.counted} | {each.post for each in self.doubts}

    def ignored_by_post(self) -> dict[int | str, list[Ignored]]:
        found: dict[int | str, list[Ignored]] = {}
        for each in self.ignored:
            found.setdefault(each.post, []).append(each)
        return found

    @property
    def wholly_ignored(self) -> int:
        return len({each.post for each in self.ignored} - self.heeded())


class FirstRoundMissed(Note):
    posts: list[PostBy]

    def worded(self, to: Audience) -> str:
        how = to.either(
            terminal="undo back past the gmtool next that began it, and read again.",
            console="undo back past the step that began it, and read again.",
        )
        posts = some(f"{labels.post_label(post)} {author}" for post, author in self.posts)
        cause = f"These votes came before the run-off, so it has dropped them: {posts}."
        return f"{cause} With them there may have been no tie. To count them, {how}"


class VotesMissed(Note):
    phase: PhaseId
    posts: list[PostBy]

    def worded(self, to: Audience) -> str:
        how = to.either(
            terminal="To count them, undo back past the gmtool next that closed it, and read again.",
            console="To count them, undo back past the step that closed it, and read again.",
        )
        posts = some(f"{labels.post_label(post)} {author}" for post, author in self.posts)
        return (
            f"These votes stand above your Final Vote for {labels.title(self.phase)}: {posts}. "
            f"They are not in it. {how}"
        )


class PostedAtNight(Note):
    posts: list[PostBy]

    def worded(self, to: Audience) -> str:
        talkers = [f"{author} ({labels.post_label(post)})" for post, author in self.posts[:MOST_TALKERS]]
        return f"Posted at night, which the rules forbid: {listing(talkers)}."


def report(state: State, merged: Merger, count: Count | None) -> ReadReport:
    fates = _fates([*merged.new, *merged.changed], count)
    remarks = list(merged.notes)
    if count and merged.new:
        remarks += warnings.unread_or_shut_out(state, count, unread.gaps(state))
    remarks += _votes_missed(state, merged.new)
    first_round = [fate.post for fate in fates if fate.counted and fate.dropped_with_all]
    if first_round and state.phase.first_deadline:
        remarks.append(FirstRoundMissed([PostBy(post.label, post.author) for post in first_round]))
    if talkers := posts_at_night(state, merged.new):
        remarks.append(PostedAtNight(talkers))
    return ReadReport(
        new=len(merged.new),
        repeats=merged.repeats,
        counted=[_counted(state, fate) for fate in fates if fate.counted],
        ignored=[Ignored(fate.post.label, fate.post.author, reason) for fate in fates for reason in fate.ignored],
        doubts=doubts.of_count(state, count) if count else [],
        requests=requests.waiting(state, secrets=False),
        notes=remarks,
    )


def _fates(posts: list[Post], count: Count | None) -> list[Fate]:
    """A vote that the count never reached gets a reason too."""
    just_read = set(posts)
    fates = [fate for fate in count.fates if fate.post in just_read] if count else []
    judged = {fate.post for fate in fates}
    reason = Barred.BEFORE_THE_BALLOT if count else Barred.NO_BALLOT
    return fates + [Fate(post, ignored=[reason]) for post in posts if post.readings and post not in judged]


def _counted(state: State, fate: Fate) -> Counted:
    assert fate.counted
    read_from = fate.counted.words if fate.counted.reason else ""
    voter, target = state.name_of(fate.seat), state.name_of(fate.target)
    return Counted(fate.post.label, voter, target, read_from, ballot.is_ruled_in(fate.post))


def _new_during(state: State, phase: Phase, until: Post | None, new: list[Post]) -> list[Post]:
    """In the thread's order."""
    items, just_read = state.ledger.items, set(new)
    opening = state.boundary_posts.get(phase.boundary("from")) or phase.start
    during = items[items.index(opening) : items.index(until) if until else None]
    return [item for item in during if isinstance(item, Post) and item in just_read]


def _votes_missed(state: State, new: list[Post]) -> list[Note]:
    """Votes that were in time, but were read only after their ballot had closed."""
    ran_their_course = [phase for phase in state.ballots() if phase.closed and not phase.closed.majority]
    if not ran_their_course:
        return []
    phase = ran_their_course[-1]
    final_vote = state.boundary_posts.get(phase.boundary("to"))
    if not final_vote:
        return []
    posts = _new_during(state, phase, final_vote, new)
    missed = [PostBy(post.label, post.author) for post in posts if any(reading.target for reading in post.readings)]
    return [VotesMissed(phase.id, missed)] if missed else []


def posts_at_night(state: State, new: list[Post]) -> list[PostBy]:
    nights = [phase for phase in state.phases if phase.kind == "night"]
    if not state.rules.night.silent or not nights:
        return []
    night = nights[-1]
    morning = None if night is state.phase else state.phases[state.phases.index(night) + 1]
    morning_post = state.boundary_posts.get(morning.boundary("from")) if morning else None
    accounts, talkers = state.accounts(), []
    for post in _new_during(state, night, morning_post, new):
        if account(post.author) not in accounts or (post.sent and post.sent < night.opened - CLOCK_SLACK):
            continue
        # With no morning post to end the night, only its time shows that a post came before dawn.
        if not morning or morning_post or (post.sent and post.sent < morning.opened - CLOCK_SLACK):
            talkers.append(PostBy(post.label, post.author))
    return talkers
