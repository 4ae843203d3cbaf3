"""Checking the counts that the GM published against gmtool's own."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from gmtool.engine.ballot import ballot
from gmtool.engine.ballot.ballot import Count
from gmtool.engine.journal import roster_timing
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import Phase, State
from gmtool.forum.posts import Source
from gmtool.language.styled import CODE, NOT_SAID, Body
from gmtool.language.votes.published_counts import TallyReader
from gmtool.match import lookups
from gmtool.match.match import Match
from gmtool.match.thread.search import TextNotKept
from gmtool.match.votes import one_day
from gmtool.messages import Note
from gmtool.store import archive
from gmtool.text import account
from gmtool.values import Value


class Difference(Value):
    voter: str
    # None is no vote.
    published: str | None
    counted: str | None
    # The voter's post that explains it, if they have one.
    post: int | str | None


class AuditedCount(Value):
    post: int | str
    published: dict[str, str]
    differences: list[Difference]


class Audit(Value):
    counts: list[AuditedCount]
    notes: list[Note]


def of_the_match(match: Match, first: str | None = None, last: str | None = None) -> Audit:
    match.need_dealt()
    posts = _between(match.state, match.state.posts_by_the_gm(), first, last)
    kept = archive.versions(match.path, posts)
    counts = _audited(match.state, {post: versions[-1].body for post, versions in kept.items()})
    lacking = [post.label for post in posts if post not in kept]
    return Audit(counts, [TextNotKept(lacking)] if lacking else [])


def of_a_day(day: Match, sources: Iterable[Source], first: str | None = None, last: str | None = None) -> Audit:
    """`day` is a match with no file."""
    whole = [replace(source, posts=list(source.posts)) for source in sources]
    texts = {(account(post.author), post.body.checksum()): post.body for source in whole for post in source.posts}
    report = one_day.read_the_day(day, whole, first, last).report
    posts = _between(
        day.state, day.state.posts_by_the_gm(), day.state.phase.bounds.get("from"), day.state.phase.bounds.get("to")
    )
    bodies = {post: body for post in posts if (body := texts.get((account(post.author), post.checksum)))}
    return Audit(_audited(day.state, bodies), report.notes)


def _between(state: State, posts: list[Post], first: str | None, last: str | None) -> list[Post]:
    """A bound need not be a post that was read."""
    ledger = state.ledger
    start, end = 0, len(ledger.items)
    if first and first.lower() != "none":
        label = lookups.label_of(state, first)
        post = ledger.find(label)
        start = ledger.items.index(post) if post else roster_timing.after_label(ledger.items, label, ledger.thread)
    if last and last.lower() != "none":
        end = roster_timing.after_label(ledger.items, lookups.label_of(state, last), ledger.thread)
    inside = set(ledger.items[start:end])
    return [post for post in posts if post in inside]


def _audited(state: State, bodies: Mapping[Post, Body]) -> list[AuditedCount]:
    reader = TallyReader(state.known_as(), state.rules.words.abstain)
    found = []
    for post, body in bodies.items():
        # A code box lines a count up, so it is the GM's own words here.
        published = reader.read(body.only(lacking=NOT_SAID & ~CODE))
        phase = _ballot_at(state, post) if published is not None else None
        if phase and published is not None:
            differences = _differences(state, published, ballot.count(state, phase, until=post))
            names = {state.name_of(voter): state.name_of(target) for voter, target in published.items()}
            found.append(AuditedCount(post.label, names, differences))
    return found


def _ballot_at(state: State, post: Post) -> Phase | None:
    """The last that had begun. A post that closes one and opens the next is about the one that it closes."""
    place = state.ledger.items.index(post)
    begun = [phase for phase in state.ballots() if ballot.beginning(state, phase) < place]
    return begun[-1] if begun else None


def _differences(state: State, published: dict[str, str], count: Count) -> list[Difference]:
    found = []
    for seat in state.seats:
        theirs = published.get(seat)
        ours = count.votes[seat].target if seat in count.votes else None
        if theirs != ours:
            published_name, counted_name = (state.name_of(target) if target else None for target in (theirs, ours))
            found.append(Difference(state.name_of(seat), published_name, counted_name, _explains(count, seat, theirs)))
    return found


def _explains(count: Count, seat: str, published: str | None) -> int | str | None:
    """Their last post that counted, unless the GM went by a later one that did not."""
    fates = [fate for fate in count.fates if fate.seat == seat]
    for fate in reversed(fates):
        if fate.counted or fate.doubt or any(reading.target == published for reading in fate.post.readings):
            return fate.post.label
    return fates[-1].post.label if fates else None
