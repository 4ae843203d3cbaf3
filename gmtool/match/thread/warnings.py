"""Why the open ballot's count may not be the whole truth."""

from gmtool.engine.ballot import ballot
from gmtool.engine.ballot.ballot import Count
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.reasons import AuthorReplaced, Barred, IsOut
from gmtool.engine.journal.roster_timing import Basis
from gmtool.engine.journal.state import State
from gmtool.match import notes
from gmtool.match.thread import unread
from gmtool.values import Note


def unread_or_shut_out(state: State, count: Count, gaps: list[unread.Gap]) -> list[Note]:
    """For the open ballot."""
    phase = state.phase
    found: list[Note] = []
    if gaps:
        found.append(notes.PostsUnread(gaps))
    dated_early = [fate.post for fate in count.fates if Barred.DATED_EARLY in fate.ignored]
    if ahead := unread.read_ahead(state) + dated_early:
        found.append(notes.VotesReadAhead(phase.id, [post.label for post in ahead]))
    found += _unsure_places(state, count)
    if label := phase.bounds.get("from"):
        following = state.ledger.items[ballot.beginning(state, phase) :]
        if not any(isinstance(item, Post) for item in following):
            found.append(notes.BoundNotReached(label))
    # After an undo, a Final Vote may stand in the thread of a ballot that is open again.
    final_vote = state.boundary_posts.get(phase.boundary("to"))
    if final_vote and "to" not in phase.bounds and any(Barred.AFTER_THE_BALLOT in fate.ignored for fate in count.fates):
        found.append(notes.ClosedByOwnPost(final_vote.label))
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
        if basis is Basis.POST and is_last and not ledger.find(change.entry.after):
            found.append(notes.PlaceNotReached(change.entry.after))
        elif basis is Basis.ALL_READ and turns_on_the_roster and notes.PlaceIsAGuess() not in found:
            found.append(notes.PlaceIsAGuess())
    return found
