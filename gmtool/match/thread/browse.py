"""The thread a page at a time: each post with what became of it, among the changes to the roster."""

import math
from datetime import datetime

from gmtool.engine.ballot import ballot
from gmtool.engine.journal.posts import Event, EventKind, Item, Post
from gmtool.engine.journal.state import State
from gmtool.forum import links, sites
from gmtool.match import lookups
from gmtool.match.match import Match
from gmtool.match.thread import why
from gmtool.match.thread.search import ThreadPost, posts_that_fit, texts
from gmtool.match.thread.why import Verdict
from gmtool.messages import Note
from gmtool.text import account
from gmtool.values import Value

POSTS_A_PAGE = 50


class Shown(Value):
    post: ThreadPost
    key: str
    sent: datetime | None
    # None if nothing in it looked like a vote.
    verdict: Verdict | None
    can_be_ruled_on: bool
    is_by_a_player: bool
    # Whose vote it is or would be. Empty for a stranger's post that has not been ruled on.
    voter: str


class Change(Value):
    kind: EventKind
    name: str


class Unread(Value):
    first: int
    last: int


class Page(Value):
    rows: list[Shown | Change | Unread]
    number: int
    pages: int
    posts: int
    notes: list[Note]


def page(match: Match, by: str, search: str, day: int | None, number: int, post: str) -> Page:
    """The one of that number, else the one with that post, else the last."""
    state = match.state
    found, notes = posts_that_fit(match, by, search, day)
    pages = max(1, math.ceil(len(found) / POSTS_A_PAGE))
    wanted = lookups.find_post(state, post) if post else None
    if not number:
        number = found.index(wanted) // POSTS_A_PAGE + 1 if wanted and wanted in found else pages
    number = min(max(number, 1), pages)
    posts = found[(number - 1) * POSTS_A_PAGE :][:POSTS_A_PAGE]
    shown = _shown(match, posts)
    is_unbroken = not (by or search.strip())
    rows = _among_the_changes(state, shown) if shown and is_unbroken else list(shown.values())
    return Page(list(rows), number, pages, len(found), notes)


def _shown(match: Match, posts: list[Post]) -> dict[Post, Shown]:
    state, accounts = match.state, match.state.accounts()
    verdicts, inside = why.verdicts(state, posts), set(_in_the_open_ballot(state))
    return {
        post: Shown(
            post=text,
            key=post.key,
            sent=post.sent,
            verdict=verdicts.get(post),
            can_be_ruled_on=post in inside and not (state.gms and state.may_be_the_gm(post.author)),
            is_by_a_player=account(post.author) in accounts,
            voter=state.name_of(ballot.voter_seat(post, accounts)),
        )
        for post, text in zip(posts, texts(match, posts), strict=True)
    }


def _in_the_open_ballot(state: State) -> list[Item]:
    phase = state.open_ballot()
    if not phase:
        return []
    last = ballot.bound(state, phase, "to")
    return state.ledger.items[ballot.beginning(state, phase) : None if last is None else last + 1]


def _among_the_changes(state: State, shown: dict[Post, Shown]) -> list[Shown | Change | Unread]:
    """A change is on the page of the post that it follows."""
    items = state.ledger.items
    placed = {event for change in state.ledger.changes for event in change.events}
    gaps = {last + 1: Unread(first, last) for first, last in state.ledger.gaps()}
    names = {account(name): name for seat in state.seats.values() for name in seat.names}
    rows: list[Shown | Change | Unread] = []
    for item in items[items.index(next(iter(shown))) :]:
        if isinstance(item, Event):
            # A weight may be a secret.
            if item in placed and item.kind in ("out", "back", "seated"):
                name = names.get(item.name, item.name) if item.kind == "seated" else state.name_of(item.name)
                rows.append(Change(item.kind, name))
        elif item in shown:
            if item.number in gaps and item.thread == state.ledger.thread:
                rows.append(gaps[item.number])
            rows.append(shown[item])
        elif not item.by_hand:
            break
    return rows


def address_of(state: State, label: int | str) -> str:
    """Where a post is on the forum. Empty if that is not known."""
    post, site = state.ledger.find(str(label).removeprefix("#")), sites.of(state.thread)
    if not post:
        return ""
    whole = str(post.id).partition(".")[0]
    is_in_that_thread = site is not None and state.topics[-1:] in ([], [site.topic])
    if site and is_in_that_thread and not post.url and whole.isdecimal():
        return links.public_link(site.post_link(int(whole)))
    return links.public_link(post.url)


def entered_by_hand(state: State) -> list[Verdict]:
    """In the open ballot."""
    posts = [post for post in state.ledger.posts() if post.by_hand and post.phase == state.phase.start.phase]
    return list(why.verdicts(state, posts).values()) if posts else []
