"""Where a paste with no post numbers overlaps what was read before."""

from collections.abc import Sequence
from typing import NamedTuple

from gmtool.engine.journal.entries import Heading
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import State
from gmtool.text import account

MOST_TRIES = 200
# An overlap is looked for from each of a paste's first posts, in case the very first was edited.
FIRST_POSTS = 3
# In a run by the same authors, a post that differs was edited if this many are the same for each such one.
SAME_FOR_EACH_EDIT = 3


class _Print(NamedTuple):
    author: str
    checksum: str
    plain: bool


def repeats(state: State, headings: Sequence[Heading]) -> dict[int, Post]:
    """The known post that each unnumbered one repeats, by its place among the headings."""
    places = [place for place, heading in enumerate(headings) if heading.number is None and heading.id is None]
    if not places:
        return {}
    none_is_numbered = len(places) == len(headings)
    known = [post for post in state.ledger.posts() if not post.by_hand and (post.own_label or none_is_numbered)]
    aligned = _align(known, [headings[place] for place in places], phase=len(state.phases) - 1)
    if len(aligned) == 1 and _voted_by_hand_since(state, *aligned.values()):
        return {}
    return {places[among_unnumbered]: post for among_unnumbered, post in aligned.items()}


def _prints(posts: Sequence[Post | Heading]) -> list[_Print]:
    return [_Print(account(post.author), post.checksum, post.plain) for post in posts]


def _align(known: Sequence[Post], pasted: Sequence[Heading], phase: int) -> dict[int, Post]:
    """The longest overlap. A shift is how far along the known posts the paste begins."""
    if not known:
        return {}
    old, new = _prints(known), _prints(pasted)
    best: dict[int, Post] = {}
    for shift in _likely_shifts(old, new):
        places = range(max(0, -shift), min(len(new), len(old) - shift))
        if len(places) <= len(best) or not _are_alike([(old[place + shift], new[place]) for place in places]):
            continue
        if len(places) > 1 or _still_stands(known, places[0] + shift, phase):
            best = {place: known[place + shift] for place in places}
    return best


def _likely_shifts(old: list[_Print], new: list[_Print]) -> list[int]:
    shifts = {-place for place, each in enumerate(new) if each == old[0]}
    for place, early in enumerate(new[:FIRST_POSTS]):
        shifts |= {known_place - place for known_place, each in enumerate(old) if each == early}
    return sorted(shifts, reverse=True)[:MOST_TRIES]


def _are_alike(pairs: list[tuple[_Print, _Print]]) -> bool:
    if any(old.author != new.author for old, new in pairs):
        return False
    edited = len([old for old, new in pairs if old != new])
    return len(pairs) - edited >= SAME_FOR_EACH_EDIT * edited


def _still_stands(known: Sequence[Post], place: int, phase: int) -> bool:
    """One post alone is a repeat only if its author has said nothing since. Otherwise it is a return to that vote."""
    post, later = known[place], known[place + 1 :]
    return post.phase == phase and all(account(each.author) != account(post.author) for each in later)


def _voted_by_hand_since(state: State, post: Post) -> bool:
    seat = state.accounts().get(account(post.author))
    return any(each.by_hand and each.author == seat and each.serial > post.serial for each in state.ledger.posts())
