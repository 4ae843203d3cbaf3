"""Where in the thread a change to the roster takes effect, whenever the GM happened to type it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from gmtool.engine.journal.entries import Placed
from gmtool.engine.journal.posts import Event, Item, Post


class Basis(Enum):
    """What a change is placed by. The first that applies is used."""

    POST = auto()
    NOTICE = auto()
    TIME = auto()
    ALL_READ = auto()


@dataclass
class Change:
    entry: Placed
    events: list[Event]
    thread: int
    # The line by which its notice is known, if it has one.
    notice: str = ""


class Place(NamedTuple):
    # How many of the items come before it.
    after: int
    basis: Basis


def places(items: list[Item], changes: list[Change]) -> list[Place]:
    """`items` has each event where it was typed."""
    found = []
    # The same notice may be given twice, if a player comes back and leaves again.
    given = Counter[str]()
    for change in changes:
        notice = change.notice
        noticed = [place for place, item in enumerate(items, 1) if isinstance(item, Post) and notice in item.notices]
        if change.entry.after:
            found.append(Place(after_label(items, change.entry.after, change.thread), Basis.POST))
        elif given[notice] < len(noticed):
            found.append(Place(noticed[given[notice]], Basis.NOTICE))
        else:
            found.append(_by_time(items, change))
        given[notice] += 1
    return found


def after_label(items: list[Item], label: str, thread: int) -> int:
    """A post that has not been read still has a place among its thread's numbers."""
    posts = [(place, item) for place, item in enumerate(items) if isinstance(item, Post) and item.thread >= thread]
    for place, post in posts:
        if post.thread == thread and label in (str(post.label), post.key):
            return place + 1
    for place, post in posts:
        is_higher = label.isdecimal() and isinstance(post.label, int) and post.label > int(label)
        if is_higher or post.thread > thread:
            return place
    return len(items)


def _by_time(items: list[Item], change: Change) -> Place:
    place = Place(items.index(change.events[0]), Basis.ALL_READ)
    for before, item in enumerate(items):
        if not isinstance(item, Post) or not item.sent:
            continue
        if item.sent > change.entry.at:
            return Place(before, Basis.TIME)
        place = Place(max(place.after, before + 1), Basis.TIME)
    return place


def in_place(items: list[Item], changes: list[Change]) -> list[Item]:
    """The items, with each change's events moved to where it takes effect."""
    if not changes:
        return items
    # Each item that moves, with how many come before it.
    moved: dict[Item, int] = {}
    # A change to a seat cannot overtake an earlier one to the same seat.
    latest: defaultdict[str, int] = defaultdict(int)
    for change, place in zip(changes, places(items, changes), strict=True):
        after = max(place.after, *(latest[event.name] for event in change.events))
        latest.update((event.name, after) for event in change.events)
        moving: list[Item] = [*change.events, *_resting_on(change, items[:after])]
        moved.update(dict.fromkeys(moving, after))
    arriving: defaultdict[int, list[Item]] = defaultdict(list)
    for item in sorted(moved, key=lambda item: item.serial):
        arriving[moved[item]].append(item)
    ordered: list[Item] = []
    for before, item in enumerate(items):
        ordered += arriving.get(before, [])
        if item not in moved:
            ordered.append(item)
    return [*ordered, *arriving[len(items)]]


def _resting_on(change: Change, items: list[Item]) -> list[Post]:
    """The votes by or for a player that were entered by hand since they were brought back."""
    by_hand = [item for item in items if isinstance(item, Post) and item.by_hand]
    return [
        post
        for event in change.events
        for post in by_hand
        if event.kind == "back" and post.serial > event.serial and event.name in (post.author, post.readings[0].target)
    ]
