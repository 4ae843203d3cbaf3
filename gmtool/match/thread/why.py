"""The GM's questions about the thread: what was posted, and why it did or did not count."""

from collections import defaultdict
from typing import Literal

from gmtool.engine.ballot import ballot
from gmtool.engine.ballot.ballot import Fate
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.reasons import Barred, Reason
from gmtool.engine.journal.state import Phase, State
from gmtool.engine.phases import PhaseId
from gmtool.match import lookups, seats
from gmtool.match.match import Match
from gmtool.match.thread.search import posts_by
from gmtool.values import Value


class Verdict(Value):
    """What became of a post that looked like a vote."""

    post: int | str
    author: str
    text: str
    fate: Literal["counted", "ignored", "doubt"]
    target: str | None
    # Why it is in doubt or ignored, or how it was read.
    reasons: list[Reason]
    # Why its other parts are ignored, if one part counts or is in doubt.
    beside: list[Reason]
    by_ruling: bool
    # The player whose leaving dropped it later.
    dropped_with: str
    dropped_with_all: bool
    ballot: PhaseId | None
    can_be_overruled: bool


def why(match: Match, typed: str) -> list[Verdict]:
    """`typed` is a player or a post."""
    match.need_dealt()
    state, label = match.state, typed.strip().removeprefix("#")
    names_a_post = typed.startswith("#") or label[:1].isdecimal() or state.ledger.find(label) is not None
    if names_a_post and (typed.startswith("#") or not seats.is_a_name(state, typed)):
        posts = [lookups.find_post(state, typed)]
    else:
        posts = posts_by(state, typed, state.ledger.posts())
    return list(verdicts(state, posts).values())


def verdicts(state: State, posts: list[Post]) -> dict[Post, Verdict]:
    """Of those that look like a vote."""
    judged: defaultdict[Post, list[tuple[Phase, Fate]]] = defaultdict(list)
    for phase in state.ballots():
        for fate in ballot.count(state, phase).fates:
            judged[fate.post].append((phase, fate))
    return {post: _verdict(state, post, judged[post]) for post in posts if post.readings or post.ruling or post.edits}


def _verdict(state: State, post: Post, judged: list[tuple[Phase, Fate]]) -> Verdict:
    """A post that was read ahead is judged by two ballots, and the later one has it."""
    inside = [(phase, fate) for phase, fate in judged if not fate.is_outside]
    phase: Phase | None = None
    fate = Fate(post, ignored=[Barred.IN_NO_BALLOT])
    if judged:
        phase, fate = (inside or judged)[-1]
    if _is_read_ahead(state, post) and not (fate.counted or fate.doubt):
        phase, fate = None, Fate(post, ignored=[Barred.AHEAD_OF_ITS_BALLOT])
    is_heeded = bool(fate.counted or fate.doubt)
    found = [reason for reason in (fate.doubt, *([] if is_heeded else fate.ignored)) if reason]
    if fate.counted and fate.counted.reason and not fate.doubt:
        found.insert(0, fate.counted.reason)
    is_open = phase is not None and phase is state.open_ballot()
    return Verdict(
        post=post.label,
        author=state.name_of(post.author) if post.by_hand else post.author,
        text="; ".join(reading.words for reading in post.readings),
        fate=_word_for(fate),
        target=state.name_of(fate.target) or None,
        reasons=found,
        beside=fate.ignored if is_heeded else [],
        by_ruling=post.by_hand or ballot.is_ruled_in(post),
        dropped_with=state.name_of(fate.dropped_with),
        dropped_with_all=fate.dropped_with_all,
        ballot=phase.id if phase else None,
        can_be_overruled=is_open and not fate.is_outside,
    )


def _is_read_ahead(state: State, post: Post) -> bool:
    """Whether it follows the GM's line that opens a ballot which has yet to be opened here."""
    opened = {phase.id for phase in state.phases}
    return any(
        line.side == "from"
        and line.phase.kind != "night"
        and line.phase not in opened
        and state.ledger.precedes(gms, post)
        for line, gms in state.boundary_posts.items()
    )


def _word_for(fate: Fate) -> Literal["counted", "ignored", "doubt"]:
    if fate.doubt:
        return "doubt"
    return "counted" if fate.counted else "ignored"
