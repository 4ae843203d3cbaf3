"""Reading the open ballot's posts again from the archive, so that each is judged by the roster that holds at it."""

from collections.abc import Iterable

from gmtool import remedies
from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.post_labels import post_called, starting_a_sentence
from gmtool.engine.journal.posts import Event, Post
from gmtool.engine.journal.state import Phase, State
from gmtool.forum.posts import RawPost
from gmtool.match import notes
from gmtool.match.match import Match
from gmtool.match.notes import PostBy
from gmtool.match.thread import doubts, post_reader
from gmtool.messages import Audience, Note
from gmtool.store import archive
from gmtool.store.refusals import BadArchive

# Who was out at each post.
GoneAt = dict[Post, frozenset[str]]


class DoubtSettled(Note):
    post: int | str

    def worded(self, to: Audience) -> str:
        return f"That settles the doubt on {post_called(self.post)}."


class ReadDifferently(Note):
    post: PostBy

    def worded(self, to: Audience) -> str:
        post, author = self.post
        return f"{starting_a_sentence(post)} by {author} now reads differently. {remedies.see_the_tally(to)}"


def reread(match: Match) -> list[Note]:
    """What the GM has ruled on stays as it is."""
    state, phase = match.state, match.state.open_ballot()
    if not phase or not match.keeps_texts:
        return []
    gone_at = _open_to_rereading(state, phase)
    kept = texts(match, gone_at)
    was_doubted = {fate.post for fate in doubts.open_fates(state)}
    readers = {gone: post_reader.PostReader(state, gone) for gone in set(gone_at.values())}
    changed = [post for post in kept if _read_again(match, readers[gone_at[post]], post, kept[post][0])]
    changed += _settle_by_nicknames(match, lacking_text=set(gone_at) - set(kept))
    is_doubted = _number_doubts(match)
    return [
        DoubtSettled(post.label)
        if post in was_doubted - is_doubted
        else ReadDifferently(PostBy(post.label, post.author))
        for post in changed
        if post.serial <= match.serial_when_opened
    ]


def texts(match: Match, posts: Iterable[Post]) -> dict[Post, list[archive.Version]]:
    """No count depends on the archive, so a command goes on without it."""
    try:
        return archive.versions(match.path, posts, match.versions)
    except BadArchive as refusal:
        if notes.ArchiveUnusable(refusal) not in match.warnings:
            match.warnings.append(notes.ArchiveUnusable(refusal))
        return {}


def _open_to_rereading(state: State, phase: Phase) -> GoneAt:
    items, first = state.ledger.items, ballot.beginning(state, phase)
    gone = frozenset(state.seats) - set(phase.living)
    found = {}
    for place, item in enumerate(items):
        if isinstance(item, Post):
            if place >= first and not (item.by_hand or item.ruling or item.edits):
                found[item] = gone
        elif _is_in(phase, item, "out"):
            gone |= {item.name}
        elif _is_in(phase, item, "back"):
            gone -= {item.name}
    return found


def _is_in(phase: Phase, event: Event, kind: str) -> bool:
    return event.kind == kind and event.phase == phase.start.phase


def roster_has_changed(state: State) -> bool:
    """Whether two posts of the open ballot may have different rosters."""
    phase = state.phase.start.phase
    return any(event.phase == phase for change in state.ledger.changes for event in change.events)


def _read_again(match: Match, reader: post_reader.PostReader, post: Post, version: archive.Version) -> bool:
    """Says whether it now votes differently."""
    seen = reader.see(RawPost(post.author, post.number, post.id, version.body, suspect=version.suspect))
    if not seen or seen.readings == post.readings:
        return False
    differs = _upshot(seen.readings) != _upshot(post.readings)
    match.record(e.Voted(post.key, seen.readings, post.url, seen.excerpt or post.excerpt))
    return differs


def _upshot(readings: tuple[e.Reading, ...]) -> list[tuple[str, e.Trust]]:
    return [(reading.target, reading.trust) for reading in readings if reading.trust != "ignored"]


def _settle_by_nicknames(match: Match, lacking_text: set[Post]) -> list[Post]:
    """With no text to read again, a doubt's own words are still enough for a new name."""
    settled = []
    for fate in doubts.open_fates(match.state) if lacking_text else []:
        post, nickname = fate.post, doubts.nickname(fate.post)
        if post not in lacking_text or not nickname:
            continue
        again = post_reader.targets(match.state).read(fate.doubted_words, nickname, fate.seat)
        if again.trust == "sure":
            readings = tuple(again if reading.words == again.words else reading for reading in post.readings)
            match.record(e.Voted(post.key, readings, post.url, post.excerpt))
            settled.append(post)
    return settled


def _number_doubts(match: Match) -> set[Post]:
    """A sure vote becomes a doubt if it turns out to stand before its author took the seat."""
    doubted = [fate.post for fate in doubts.open_fates(match.state)]
    for post in doubted:
        if not post.doubt_id:
            match.record(e.Voted(post.key, post.readings, post.url, post.readings[-1].words or post_reader.NO_WORDS))
    return set(doubted)
