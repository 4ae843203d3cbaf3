"""Every post that was read, in the thread's own order, among the events that votes depend on."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Literal

from gmtool.engine.entries import Edited, Reading, Ruled

EventKind = Literal["open", "out", "back", "retired", "seated", "weighed"]
PLAIN = "~"


@dataclass(slots=True, eq=False)
class Post:
    author: str
    number: int | None = None
    id: int | str | None = None
    time: str = ""
    digest: str = ""
    given: str = ""
    # Which journal entry brought it in, and during which phase.
    serial: int = 0
    phase: int = -1
    readings: tuple[Reading, ...] = ()
    url: str = ""
    excerpt: str = ""
    edits: tuple[Edited, ...] = ()
    edit_unseen: bool = False
    ruling: Ruled | None = None
    doubt: int = 0
    by_hand: bool = False

    @property
    def label(self) -> int | str:
        """What the GM calls it."""
        return self.number if self.number is not None else self.id if self.id is not None else self.given

    @property
    def key(self) -> str:
        """What the journal calls it."""
        return f"id {self.id}" if self.id is not None else str(self.label)

    @property
    def plain(self) -> bool:
        """Whether it was read from a paste that had lost its bold."""
        return self.digest.startswith(PLAIN)

    @property
    def sent(self) -> datetime | None:
        return datetime.fromisoformat(self.time) if self.time else None

    def note(self) -> str:
        return "|".join(
            "" if x is None else str(x) for x in (self.number, self.id, self.time, self.digest, self.author)
        )


def from_note(note: str) -> Post:
    number, post_id, time, digest, author = note.split("|", 4)
    if time and datetime.fromisoformat(time).tzinfo is None:
        raise ValueError(f"{time} has no time zone")
    known_id = int(post_id) if post_id.isdecimal() else post_id or None
    return Post(author, int(number) if number else None, known_id, time, digest)


@dataclass(slots=True, eq=False)
class Event:
    kind: EventKind
    phase: int
    serial: int
    name: str = ""
    weight: int = 0


def _id_rank(post: Post) -> int | None:
    return post.id if isinstance(post.id, int) else None


def _number_rank(post: Post) -> int | None:
    return post.number


class Ledger:
    def __init__(self) -> None:
        self.items: list[Post | Event] = []
        self.by_key: dict[str, Post] = {}
        self._highest: dict[Callable[[Post], int | None], int] = {_id_rank: -1, _number_rank: -1}
        self._given: defaultdict[str, int] = defaultdict(int)

    def posts(self) -> list[Post]:
        return [item for item in self.items if isinstance(item, Post)]

    def same_as(self, post: Post) -> Post | None:
        """A post is known by its id, else by its number: numbers shift when a post is deleted."""
        if post.id is not None and (known := self.by_key.get(post.key)):
            return known
        known = self.by_key.get(str(post.number))
        return known if known and (known.id is None or post.id is None) else None

    def find(self, label: str) -> Post | None:
        return self.by_key.get(label) or self.by_key.get(f"id {label}")

    def add(self, posts: Iterable[Post], before: Post | None = None) -> None:
        new = []
        for post in posts:
            if known := self.same_as(post):
                known.number = post.number if known.number is None else known.number
                known.id = post.id if known.id is None else known.id
                known.digest = post.digest if known.plain else known.digest
                self._index(known)
                self._raise_highest(known)
                continue
            if post.number is None and post.id is None:
                letter = "h" if post.by_hand else "p"
                self._given[letter] += 1
                post.given = f"{letter}{self._given[letter]}"
            self._index(post)
            new.append(post)
        self._place(_in_thread_order(new), before)

    def _index(self, post: Post) -> None:
        self.by_key[post.key] = post
        if post.number is not None:
            self.by_key[str(post.number)] = post

    def _raise_highest(self, post: Post) -> None:
        for rank, highest in self._highest.items():
            if (value := rank(post)) is not None and value > highest:
                self._highest[rank] = value

    def _place(self, new: list[Post], before: Post | None) -> None:
        """Each post goes just ahead of the first one known to follow it, or else at the end."""
        ranked: dict[object, list[tuple[int, int]]] = {}
        ahead_of: defaultdict[Post | Event | None, list[Post]] = defaultdict(list)
        for post in new:
            places = []
            for rank, highest in self._highest.items():
                value = rank(post)
                if value is not None and value < highest:
                    if rank not in ranked:
                        ranked[rank] = self._ranked(rank)
                    if later := ranked[rank][(at := bisect_right(ranked[rank], (value, len(self.items)))) : at + 1]:
                        place = self.items[later[0][1]]
                        # Where both have ids, the ids have already spoken.
                        if rank is _id_rank or _id_rank(post) is None or (isinstance(place, Post) and place.id is None):
                            places.append(later[0][1])
            ahead_of[self.items[min(places)] if places else before].append(post)
        for post in new:
            self._raise_highest(post)
        last = ahead_of.pop(None, [])
        if ahead_of:
            self.items = [each for item in self.items for each in (*ahead_of.get(item, ()), item)]
        self.items += last

    def _ranked(self, rank: Callable[[Post], int | None]) -> list[tuple[int, int]]:
        return sorted(
            (value, at)
            for at, item in enumerate(self.items)
            if isinstance(item, Post) and (value := rank(item)) is not None
        )

    def gaps(self, since: int = 0) -> list[tuple[int, int]]:
        """Runs of numbers that were never read, from the item at `since` on."""
        earlier = [p.number for p in self.items[:since] if isinstance(p, Post) and p.number is not None]
        later = [p.number for p in self.items[since:] if isinstance(p, Post) and p.number is not None]
        numbers = sorted({*earlier[-1:], *later})
        return [(a + 1, b - 1) for a, b in pairwise(numbers) if b - a > 1]


def _in_thread_order(posts: list[Post]) -> list[Post]:
    for rank in (_id_rank, _number_rank):
        if all(rank(post) is not None for post in posts):
            return sorted(posts, key=lambda post: rank(post) or 0)
    # A mixed batch: the posts that can be compared swap places among themselves.
    for rank in (_number_rank, _id_rank):
        ordered = iter(sorted((p for p in posts if rank(p) is not None), key=lambda post: rank(post) or 0))
        posts = [post if rank(post) is None else next(ordered) for post in posts]
    return posts
