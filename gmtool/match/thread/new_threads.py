"""Tells one thread from another, since a match may have a new one each day."""

from collections.abc import Sequence
from enum import Enum, auto

from gmtool.engine.journal.entries import Heading
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import State
from gmtool.match.thread.post_reader import Seen
from gmtool.text import account

# Forums number a thread's first post either way.
FIRST_NUMBERS = (0, 1)


class Thread(Enum):
    PRESENT = auto()
    EARLIER = auto()
    # Another, in which the GM opens a phase.
    NEW = auto()
    # Another, with nothing to show that it is the match's.
    STRANGE = auto()


def of(state: State, posts: Sequence[Seen], topic: str) -> Thread:
    """`topic` is the forum's id for the posts' thread, if it shows one."""
    if _is_earlier(state, posts):
        return Thread.EARLIER
    if topic and state.topics and topic not in state.topics:
        return Thread.NEW if _opens_a_phase(state, posts) else Thread.STRANGE
    if _opens_a_phase(state, posts) and _is_numbered_afresh(state, posts):
        return Thread.NEW
    return Thread.PRESENT


def _is_earlier(state: State, posts: Sequence[Seen]) -> bool:
    """With no ids to go by, its posts would be taken for edits of the present thread's."""
    ledger = state.ledger
    if ledger.thread == 1:
        return False
    here = {(seen.heading.number, seen.heading.checksum) for seen in posts if seen.heading.id is None}
    same = [post for post in ledger.posts() if post.number is not None and (post.number, post.checksum) in here]
    earlier = [post for post in same if post.thread < ledger.thread]
    return len(earlier) > max(1, len(same) - len(earlier), len(posts) // 2)


def _opens_a_phase(state: State, posts: Sequence[Seen]) -> bool:
    """One that no post has opened yet."""
    lines = [boundary for seen in posts for boundary in seen.boundaries]
    return any(line.side == "from" and line not in state.boundary_posts for line in lines)


def _is_numbered_afresh(state: State, posts: Sequence[Seen]) -> bool:
    """It has a first post, and every number that it shares is another post's."""
    shared = []
    for heading in (seen.heading for seen in posts if seen.heading.number is not None):
        if known := state.ledger.same_as(heading._replace(id=None)):
            shared.append((heading, known))
    has_its_first_post = any(heading.number in FIRST_NUMBERS for heading, _ in shared)
    return has_its_first_post and not any(_may_be_one_post(heading, known) for heading, known in shared)


def _may_be_one_post(heading: Heading, known: Post) -> bool:
    if heading.id is not None and known.id is not None:
        return heading.id == known.id
    if heading.plain != known.plain:
        return account(heading.author) == account(known.author)
    return heading.checksum == known.checksum
