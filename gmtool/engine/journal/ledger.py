"""Every post that was read, in the thread's own order, among the events that votes depend on."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import pairwise

from gmtool.engine.journal import roster_timing
from gmtool.engine.journal.entries import Heading, Placed
from gmtool.engine.journal.post_labels import BY_HAND, PASTED
from gmtool.engine.journal.posts import Event, Item, Post, key_of, number_key

# What a post can be put in order by, if it has one.
Rank = Callable[[Post], int | None]


def _by_id(post: Post) -> int | None:
    """A part that the forum joined on, such as 501.2, ranks with its post."""
    if not isinstance(post.id, str):
        return post.id
    whole, point, part = post.id.partition(".")
    return int(whole) if point and whole.isdecimal() and part.isdecimal() else None


def _by_number(post: Post) -> int | None:
    return post.number


class Ledger:
    def __init__(self) -> None:
        # Here each event is where it was typed.
        self._items: list[Item] = []
        self._in_place: list[Item] | None = None
        self.changes: list[roster_timing.Change] = []
        self.by_key: dict[str, Post] = {}
        self._highest: dict[Rank, int] = {_by_id: -1, _by_number: -1}
        self._last_labels = {BY_HAND: 0, PASTED: 0}
        self.thread = 1

    @property
    def items(self) -> list[Item]:
        if self._in_place is None:
            self._in_place = roster_timing.in_place(self._items, self.changes)
        return self._in_place

    def add_event(self, event: Event) -> None:
        self._items.append(event)
        self._in_place = None

    def drop_event(self, event: Event) -> None:
        self._items.remove(event)
        self._in_place = None

    def begin_thread(self) -> None:
        self.thread += 1
        self._highest[_by_number] = -1

    def place(self, entry: Placed, since: int) -> None:
        """Makes one change of the events from the serial `since` on."""
        events = [item for item in self._items if isinstance(item, Event) and item.serial >= since]
        if events:
            self.changes.append(roster_timing.Change(entry, events, self.thread))
            self._in_place = None

    def announce(self, notice: str) -> None:
        self.changes[-1].notice = notice

    def date(self, post: Post, sent: datetime | None) -> None:
        post.sent = sent
        self._in_place = None

    def give_notice(self, post: Post, notice: str) -> None:
        post.notices = (*post.notices, notice)
        self._in_place = None

    def bases(self) -> list[roster_timing.Basis]:
        """What each change is placed by."""
        return [place.basis for place in roster_timing.places(self._items, self.changes)]

    def posts(self) -> list[Post]:
        return [item for item in self._items if isinstance(item, Post)]

    def same_as(self, post: Post | Heading) -> Post | None:
        """A post is known by its id, else by its number: numbers shift when a post is deleted."""
        if post.id is not None and (known := self.by_key.get(key_of(post))):
            return known
        known = self.by_key.get(number_key(post.number, self.thread))
        if known and (known.id is None or post.id is None):
            return known
        return None

    def precedes(self, post: Post, other: Post) -> bool:
        return post is not other and self._items.index(post) < self._items.index(other)

    def find(self, label: str) -> Post | None:
        """A number means the latest thread's post, if that has one."""
        latest = self.by_key.get(number_key(label, self.thread))
        return latest or self.by_key.get(label) or self.by_key.get(f"id {label}")

    def add(self, posts: Iterable[Post], before: Post | None = None, label: int = 0) -> None:
        """`label` is the number for the first that has none of the forum's."""
        self._in_place = None
        new = []
        for post in posts:
            if known := self.same_as(post):
                self._complete(known, post)
                continue
            if post.number is None and post.id is None:
                self._give_label(post, label or self.next_label(post.by_hand))
                label = 0
            post.thread = self.thread
            self._index(post)
            new.append(post)
        self._place(_in_thread_order(new), before)
        self._raise_highest(new)

    def _complete(self, known: Post, again: Post) -> None:
        """A second reading may bring the number, the id, the time or the bold that the first one lacked."""
        if known.number is None:
            known.number = again.number
        if known.id is None:
            known.id = again.id
        if known.sent is None:
            known.sent = again.sent
        if known.wall is None:
            known.wall = again.wall
        if known.plain:
            known.checksum, known.plain = again.checksum, again.plain
        self._index(known)
        self._raise_highest([known])

    def next_label(self, by_hand: bool) -> int:
        return self._last_labels[_letter(by_hand)] + 1

    def _give_label(self, post: Post, number: int) -> None:
        letter = _letter(post.by_hand)
        self._last_labels[letter] = number
        post.own_label = f"{letter}{number}"

    def _index(self, post: Post) -> None:
        self.by_key[post.key] = post
        if post.id is not None and post.number is not None:
            self.by_key[post.key_by_number] = post

    def _raise_highest(self, posts: list[Post]) -> None:
        for rank, highest in self._highest.items():
            self._highest[rank] = max([highest, *_values(rank, posts)])

    def _place(self, new: list[Post], before: Post | None) -> None:
        """Each post goes just ahead of the first one known to follow it, else ahead of `before`, else at the end."""
        # Most posts come after all that are known, and then nothing needs to be looked up.
        overtaken = [rank for rank, highest in self._highest.items() if any(v < highest for v in _values(rank, new))]
        if not overtaken and not before:
            self._items += new
            return
        known = {rank: self._places_by(rank) for rank in overtaken}
        ahead_of: defaultdict[Item | None, list[Post]] = defaultdict(list)
        for post in new:
            ahead_of[self._first_after(post, known) or before].append(post)
        merged: list[Item] = []
        for item in self._items:
            merged += ahead_of.get(item, [])
            merged.append(item)
        self._items = merged + ahead_of[None]

    def _places_by(self, rank: Rank) -> list[tuple[int, int]]:
        """Each known post's rank and its place among the items, lowest rank first."""
        places = []
        for place, item in enumerate(self._items):
            if not isinstance(item, Post) or (rank is _by_number and item.thread != self.thread):
                continue
            if (value := rank(item)) is not None:
                places.append((value, place))
        return sorted(places)

    def _first_after(self, post: Post, known: dict[Rank, list[tuple[int, int]]]) -> Item | None:
        places = []
        for rank, ranked in known.items():
            value = rank(post)
            if value is None:
                continue
            next_up = bisect_right(ranked, (value, len(self._items)))
            if next_up == len(ranked):
                continue
            _, place = ranked[next_up]
            follower = self._items[place]
            both_have_ids = _by_id(post) is not None and isinstance(follower, Post) and follower.id is not None
            if rank is _by_id or not both_have_ids:
                places.append(place)
        return self._items[min(places)] if places else None

    def gaps(self, since: int = 0) -> list[tuple[int, int]]:
        """Runs of numbers that were never read, from the item at `since` on."""
        earlier, later = self._numbers(self.items[:since]), self._numbers(self.items[since:])
        numbers = sorted({*earlier[-1:], *later})
        return [(low + 1, high - 1) for low, high in pairwise(numbers) if high - low > 1]

    def _numbers(self, items: list[Item]) -> list[int]:
        return _values(_by_number, [item for item in items if isinstance(item, Post) and item.thread == self.thread])


def _values(rank: Rank, posts: list[Post]) -> list[int]:
    return [value for value in map(rank, posts) if value is not None]


def _in_thread_order(posts: list[Post]) -> list[Post]:
    for rank in (_by_id, _by_number):
        if all(rank(post) is not None for post in posts):
            return sorted(posts, key=lambda post: rank(post) or 0)
    # A mixed batch: the posts that can be compared swap places among themselves.
    for rank in (_by_number, _by_id):
        comparable = [post for post in posts if rank(post) is not None]
        ordered = iter(sorted(comparable, key=lambda post: rank(post) or 0))
        posts = [post if rank(post) is None else next(ordered) for post in posts]
    return posts


def _letter(by_hand: bool) -> str:
    return BY_HAND if by_hand else PASTED
