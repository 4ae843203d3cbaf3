"""How a ballot stands, and why that may not be the whole truth."""

from dataclasses import replace
from datetime import timedelta

from gmtool.engine.ballot import ballot
from gmtool.engine.ballot.ballot import Count
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.reasons import AuthorReplaced, Barred, IsOut
from gmtool.engine.journal.roster_timing import Basis
from gmtool.engine.journal.state import Phase, State
from gmtool.engine.phases import PhaseId
from gmtool.language.numbers import post_number
from gmtool.match import clock, notes, refusals
from gmtool.match.match import Match
from gmtool.match.thread import doubts, unread
from gmtool.match.thread.doubts import Doubt
from gmtool.publish import public
from gmtool.publish.public_views import Majority, Tally
from gmtool.publish.times import spelt_out
from gmtool.values import Note, Value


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


def need_ballot(match: Match) -> Phase:
    match.need_begun()
    phase = match.state.open_ballot()
    if not phase:
        raise refusals.NoOpenBallot(at_night=match.state.progress == "night")
    return phase


def find_ballot(state: State, day: int | None = None, election: bool = False) -> Phase | None:
    """The latest ballot, or that of a day. None if there has been none."""
    ballots = state.ballots()
    if day is None and not election:
        return ballots[-1] if ballots else None
    of_that_kind = [phase for phase in ballots if phase.kind == ("election" if election else "day")]
    found = [phase for phase in of_that_kind if day in (None, phase.number)]
    if not found and day == 1:
        # The first election comes before Day 1, and people call it Day 1's too.
        found = [phase for phase in of_that_kind if phase.number == 0]
    if not found:
        raise refusals.NoSuchBallot([phase.id for phase in ballots])
    return found[-1]


def find_post(state: State, typed: str) -> Post:
    number = post_number(typed)
    post = state.ledger.find(typed.strip().removeprefix("#") if number is None else str(number))
    if not post:
        raise refusals.NoSuchPost(typed)
    return post


def label_of(state: State, typed: str) -> str:
    """A number need not have been read yet."""
    number = post_number(typed)
    return str(find_post(state, typed).label if number is None else number)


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
        found.append(notes.DoubtsMayChangeIt(len(count.doubts)))
    if plain := [post for post in state.ledger.posts() if post.plain and post.phase == phase.start.phase]:
        found.append(notes.PostsHadNoBold(len(plain)))
    return found + unread_or_shut_out(state, count, gaps)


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
