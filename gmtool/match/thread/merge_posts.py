"""Brings posts into the journal: new ones, repeats, and those that have changed since they were first read."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from gmtool import remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.ledger import Ledger
from gmtool.engine.journal.posts import Post, key_of
from gmtool.engine.journal.reasons import Flaw, OtherAuthor
from gmtool.engine.phases import Boundary
from gmtool.language.styled import Body
from gmtool.match.match import Match
from gmtool.match.notes import PostBy
from gmtool.match.thread import overlap
from gmtool.match.thread.post_reader import NO_WORDS, Seen
from gmtool.messages import Audience, Note
from gmtool.store.archive import Version
from gmtool.text import account, fold

# Of its checksum, in the id that is made up for a second post under one number.
TWIN_CHARS = 4
POSTS_AT_ONCE = 1000


@dataclass
class Merger:
    """It keeps what all of one command's sources brought in."""

    match: Match
    new: list[Post] = field(default_factory=list)
    # Of the new posts, if the match keeps texts.
    bodies: dict[Post, Body] = field(default_factory=dict)
    changed: list[Post] = field(default_factory=list)
    # Those that were read before, and whose place a notice of deletion now keeps.
    deleted: list[Post] = field(default_factory=list)
    repeats: int = 0
    notes: list[Note] = field(default_factory=list)

    def merge(self, posts: deque[Seen]) -> None:
        """One source's posts. It empties `posts` as it goes, so that a long thread is never held twice."""
        ledger = self.match.state.ledger
        repeated = overlap.repeats(self.match.state, [seen.heading for seen in posts])
        if repeated:
            self.notes.append(TakenAsRepeats(len(repeated)))
        first_repeat = min(repeated, default=None)
        waiting: list[Seen] = []
        keys: set[str] = set()
        for place in range(len(posts)):
            seen = posts.popleft()
            key = key_of(seen.heading)
            if key in keys or place == first_repeat:
                # The same post twice in one source, or the posts that lead up to an overlap.
                self._add(waiting, before=repeated.get(place))
                waiting, keys = [], set()
            if known := repeated.get(place) or ledger.same_as(seen.heading):
                self._again(known, seen)
                continue
            waiting.append(seen)
            if key:
                keys.add(key)
            if len(keys) == len(waiting) == POSTS_AT_ONCE and not repeated:
                self._add(waiting)
                waiting, keys = [], set()
        self._add(waiting)

    def _add(self, posts: list[Seen], before: Post | None = None) -> None:
        if not posts:
            return
        match, state = self.match, self.match.state
        match.record(e.Noted(tuple(seen.heading for seen in posts), before.key if before else ""))
        unnumbered = _unnumbered(state.ledger, state.serial)
        for seen in posts:
            post = state.ledger.same_as(seen.heading) or next(unnumbered)
            self.new.append(post)
            self._keep(post, seen)
            for boundary in seen.boundaries:
                if not self._only_repeats(post, boundary):
                    match.record(e.Marked(post.key, boundary))
            if seen.tally is not None:
                match.record(e.Tallied(post.key, seen.tally))
            if seen.raw:
                self.bodies[post] = seen.raw.body
            if seen.readings:
                match.record(e.Voted(post.key, seen.readings, seen.url, seen.excerpt))
            if seen.has_edit_notice and any(reading.target for reading in seen.readings):
                self.notes.append(ForumSaysEdited(PostBy(post.label, post.author)))

    def _only_repeats(self, post: Post, boundary: Boundary) -> bool:
        """A line that is posted again moves nothing, unless the phase was opened, undone and opened anew."""
        first = self.match.state.boundary_posts.get(boundary)
        if not first or self.match.state.ledger.precedes(post, first):
            return False
        entries = [entry for step in self.match.journal.steps for entry in step.entries]
        opened = [(entry.phase, entry.number) for entry in entries if isinstance(entry, e.Opened)]
        return opened.count(boundary.phase) <= 1

    def _keep(self, post: Post, seen: Seen) -> None:
        """Its text, and any notice that it gives."""
        if seen.raw and not seen.raw.unread:
            version = Version(post.key, post.author, seen.heading.checksum, seen.raw.body, seen.raw.suspect)
            self.match.versions.append(version)
        for notice in seen.notices:
            if notice not in post.notices:
                self.match.record(e.Noticed(post.key, notice))

    def _again(self, known: Post, seen: Seen) -> None:
        match, heading = self.match, seen.heading
        self.repeats += 1
        if seen.is_deleted:
            self.deleted.append(known)
            return
        if account(heading.author) != account(known.author) and not self._was_renamed(known, heading):
            self._under_another_name(known, seen)
            return
        brings_its_bold = known.plain and not heading.plain and not known.own_label
        brings_an_id = known.id is None and heading.id is not None
        brings_a_number = known.number is None and heading.number is not None
        brings_a_time = known.sent is None and (heading.sent, heading.wall) not in ((None, None), (None, known.wall))
        brings_more = brings_its_bold or brings_an_id or brings_a_number or brings_a_time
        if not known.own_label and key_of(heading) and brings_more:
            match.record(e.Noted((heading,)))
        self._keep(known, seen)
        for boundary in seen.boundaries:
            if boundary not in match.state.boundary_posts:
                match.record(e.Marked(known.key, boundary))
        is_unchanged = (heading.checksum, heading.plain) == (known.checksum, known.plain)
        is_still_in_doubt = known.doubt_id and not known.ruling and not known.edits
        if brings_its_bold or (is_still_in_doubt and is_unchanged):
            if seen.readings != known.readings:
                match.record(e.Voted(known.key, seen.readings, seen.url, seen.excerpt))
                self.changed.append(known)
        elif (not is_unchanged or known.edits) and not heading.plain:
            self._edited(known, seen)

    def _was_renamed(self, known: Post, heading: e.Heading) -> bool:
        """A forum shows a member's new name on their old posts too."""
        accounts = self.match.state.accounts()
        seat = accounts.get(account(heading.author))
        is_that_post = heading.id is not None and heading.id == known.id
        return is_that_post and seat is not None and seat == accounts.get(account(known.author))

    def _edited(self, known: Post, seen: Seen) -> None:
        edits = [edit for edit in known.edits if not edit.gone]
        if _gist(seen.readings) != _gist(edits[-1].readings if edits else known.readings):
            self.match.record(e.Edited(known.key, seen.readings, seen.excerpt))
            self.changed.append(known)
        elif known.readings and not known.edits:
            self.notes.append(EditedWithSameVote(PostBy(known.label, known.author)))

    def _under_another_name(self, known: Post, seen: Seen) -> None:
        """One number under two names: the second version is kept beside the first, for the GM to judge."""
        heading = seen.heading._replace(number=None, id=f"{known.label}-{seen.heading.checksum[-TWIN_CHARS:]}")
        if not heading.author or self.match.state.ledger.same_as(heading):
            return
        # It is not kept, so that it is never read again as a sure vote.
        twin = seen._replace(heading=heading, has_edit_notice=False, raw=None)
        if known.author:
            reason = OtherAuthor(str(known.label), known.author)
            votes = [reading for reading in seen.readings if reading.trust != "ignored"]
            doubted = tuple(reading._replace(trust="unclear", reason=reason) for reading in votes)
            twin = twin._replace(readings=doubted, excerpt=seen.excerpt or NO_WORDS)
            self.notes.append(AuthorChanged(PostBy(known.label, known.author), heading.author))
            if known.readings and not known.edits:
                self.match.record(e.Edited(known.key))
                self.changed.append(known)
        else:
            # The first copy had lost its author, so this one takes its place.
            self.match.record(e.Ruled(known.key, "ignore"))
        self._add([twin], before=known)


class TakenAsRepeats(Note):
    count: int

    def worded(self, to: Audience) -> str:
        return (
            f"Posts with no numbers that match earlier ones were taken as repeats ({self.count}). "
            f"If a player did post the same vote again, {remedies.enter_the_vote(to)}"
        )


class ForumSaysEdited(Note):
    post: PostBy

    def worded(self, to: Audience) -> str:
        post, author = self.post
        return f"Post {post} by {author} holds a vote, and the forum says that it was edited."


class EditedWithSameVote(Note):
    post: PostBy

    def worded(self, to: Audience) -> str:
        post, author = self.post
        return f"Post {post} by {author} reads differently now, but its vote is the same."


class AuthorChanged(Note):
    post: PostBy
    now: str

    def worded(self, to: Audience) -> str:
        post, author = self.post
        return f"Post {post} was first read as {author}'s, and now as {self.now}'s."


def _unnumbered(ledger: Ledger, serial: int) -> Iterator[Post]:
    """Those that one entry brought in."""
    yield from (post for post in ledger.posts() if post.serial == serial and post.own_label)


def _gist(readings: Sequence[e.Reading]) -> list[tuple[str, bool]]:
    """The words of each vote, and whether they lack bold."""
    votes = [reading for reading in readings if reading.trust != "ignored"]
    return [(fold(vote.words), vote.reason is Flaw.NOT_BOLD) for vote in votes]
