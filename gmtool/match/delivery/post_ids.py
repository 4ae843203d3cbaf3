"""Places in the forum's thread, and whether a text stands there."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from gmtool import limits
from gmtool.engine.journal.posts import Item, Post
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.forum.posts import RawPost, Source
from gmtool.forum.protocol import Forum
from gmtool.messages import Audience, Message
from gmtool.text import account

# How many earlier posts are tried, if the one to begin at has been deleted.
LANDMARKS = 3


class Place(NamedTuple):
    """A post's id, and which part of it, where a forum joins posts. Ids rise with time."""

    post: int = 0
    part: int = 1

    def __str__(self) -> str:
        return f"{self.post}.{self.part}"


class ThreadTooLong(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(terminal=f"Read on: {to.gmtool} sync", console="Read the forum again.")
        return Message(f"More than {limits.PAGES_FETCHED} pages of the thread are unread.", how)


def of(post_id: int | str | None) -> Place:
    """Before every post, if that is no forum's id."""
    if isinstance(post_id, int):
        return Place(post_id)
    post, _, part = str(post_id).partition(".")
    return Place(int(post), int(part or 1)) if post.isdecimal() and (part or "1").isdecimal() else Place()


def from_the_last(items: Sequence[Item]) -> Iterator[tuple[Place, Post]]:
    """Those that have ids. The thread's order is theirs, so a search for the latest need not go far."""
    for item in reversed(items):
        if isinstance(item, Post) and (place := of(item.id)).post:
            yield place, item


def landmarks(items: Sequence[Item], before: int = 0) -> list[int]:
    """The ids of the last few, the last first."""
    found: list[int] = []
    for place, _ in from_the_last(items):
        if place.post not in found and (not before or place.post < before):
            found.append(place.post)
        if len(found) == LANDMARKS:
            break
    return found


def posts_on(pages: list[Source]) -> list[RawPost]:
    return [part for page in pages for post in page.posts for part in post.as_sent()]


def to_the_end(forum: Forum, landmarks: list[int]) -> list[RawPost]:
    pages = forum.thread(landmarks)
    if pages[-1].next_page:
        raise ThreadTooLong()
    return posts_on(pages)


def own_after(posts: list[RawPost], author: str, mark: Place, known: Collection[Place] = ()) -> dict[Place, str]:
    """The author's texts past the mark and not at a `known` place, by where each ends.

    Where a forum joins posts, a text may have several parts. So each part is given with those just before it.
    """
    found: dict[Place, str] = {}
    for post in posts:
        place = of(post.id)
        if place > mark and place not in known and account(post.author) == account(author):
            found[place] = found.get(Place(place.post, place.part - 1), "") + "\n" + post.body.text
    return found


def known_up_to(state: State) -> Place:
    return next((place for place, _ in from_the_last(state.ledger.items)), Place())
