"""Why the open ballot's count may not be the whole truth."""

from gmtool import remedies
from gmtool.engine.ballot import ballot
from gmtool.engine.ballot.ballot import Count
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.reasons import AuthorReplaced, Barred, IsOut
from gmtool.engine.journal.roster_timing import Basis
from gmtool.engine.journal.state import State
from gmtool.engine.phases import PhaseId
from gmtool.match.thread import unread
from gmtool.match.thread.unread import PostsUnread
from gmtool.messages import Audience, Note, some
from gmtool.publish import labels


class ClosedByOwnPost(Note):
    post: int | str

    def worded(self, to: Audience) -> str:
        how = to.either(
            terminal=f"{to.gmtool} read --to none", console="set its last post to none, under “Correct the count”."
        )
        remedy = how
        return f"Your post {self.post} closes this ballot, so later votes do not count. If they should: {remedy}"


class PlaceIsAGuess(Note):
    def worded(self, to: Audience) -> str:
        return (
            "A vote is ignored because of a change to the roster whose notice has not been read. "
            f"If the vote came first, read the notice, or {remedies.enter_the_vote(to)}"
        )


class PlaceNotReached(Note):
    post: str

    def worded(self, to: Audience) -> str:
        return f"A change to the roster waits for post {self.post}, which has not been read."


class BoundNotReached(Note):
    post: str

    def worded(self, to: Audience) -> str:
        cause = f"This ballot begins at post {self.post}, which is past all that was read, so no vote counts yet."
        return f"{cause} {remedies.move_the_bounds(to)}"


class VotesReadAhead(Note):
    phase: PhaseId
    posts: list[int | str]

    def worded(self, to: Audience) -> str:
        return (
            f"These votes came before {labels.title(self.phase)} opened here, and no post of yours shows where it "
            f"began: {some(map(labels.post_label, self.posts))}. "
            f"If they count in it: {remedies.count_from(to, self.posts[0])}"
        )


def unread_or_shut_out(state: State, count: Count, gaps: list[unread.Gap]) -> list[Note]:
    """For the open ballot."""
    phase = state.phase
    found: list[Note] = []
    if gaps:
        found.append(PostsUnread(gaps))
    dated_early = [fate.post for fate in count.fates if Barred.DATED_EARLY in fate.ignored]
    if ahead := unread.read_ahead(state) + dated_early:
        found.append(VotesReadAhead(phase.id, [post.label for post in ahead]))
    found += _unsure_places(state, count)
    if label := phase.bounds.get("from"):
        following = state.ledger.items[ballot.beginning(state, phase) :]
        if not any(isinstance(item, Post) for item in following):
            found.append(BoundNotReached(label))
    # After an undo, a Final Vote may stand in the thread of a ballot that is open again.
    final_vote = state.boundary_posts.get(phase.boundary("to"))
    if final_vote and "to" not in phase.bounds and any(Barred.AFTER_THE_BALLOT in fate.ignored for fate in count.fates):
        found.append(ClosedByOwnPost(final_vote.label))
    return found


def _unsure_places(state: State, count: Count) -> list[Note]:
    ledger = state.ledger
    found: list[Note] = []
    turns_on_the_roster = any(isinstance(why, AuthorReplaced | IsOut) for fate in count.fates for why in fate.ignored)
    for change, basis in zip(ledger.changes, ledger.bases(), strict=True):
        if change.events[0].phase != state.phase.start.phase:
            continue
        following = ledger.items[ledger.items.index(change.events[0]) :]
        is_last = not any(isinstance(item, Post) for item in following)
        is_of_the_roster = change.events[0].kind not in ("locked", "narrowed")
        if basis is Basis.POST and is_last and not ledger.find(change.entry.after):
            found.append(PlaceNotReached(change.entry.after))
        elif basis is Basis.ALL_READ and is_of_the_roster and turns_on_the_roster and PlaceIsAGuess() not in found:
            found.append(PlaceIsAGuess())
    return found
