"""Counting a thread with no match file, as a match of one endless day that is never saved."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.posts import Item, Post
from gmtool.engine.journal.state import GM_SEPARATOR, State
from gmtool.engine.phases import Boundary
from gmtool.errors import Refusal
from gmtool.forum.markup import dialects
from gmtool.forum.posts import Source
from gmtool.language.setup.signups import Signup
from gmtool.match import clock
from gmtool.match.match import Match
from gmtool.match.setup import custom_roles, rulesets
from gmtool.match.thread import import_posts
from gmtool.match.thread.read_report import ReadReport
from gmtool.match.votes import tallies
from gmtool.match.votes.tallies import Standing
from gmtool.messages import Audience, Message
from gmtool.store.journal import Journal

LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)
NEVER = datetime(9000, 1, 1, tzinfo=UTC)
TITLE = "this day"


class ListedTwice(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} is on the list twice.", "Remove one of the two lines.")


class NoPlayers(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("A count needs the living players, and the list has none.", "Give one name a line.")


def open_day(rules: str, signups: Sequence[Signup], gms: Sequence[str], forum: str) -> Match:
    if not signups:
        raise NoPlayers()
    dialect = dialects.find(forum)
    state = State("count", "", LONG_AGO, *rulesets.load(rules))
    match = Match(Journal(state), Path(), clock.now(), keeps_texts=False)
    match.record(e.Set("gm", GM_SEPARATOR.join(gms)), e.Set("forum", dialect))
    cast = custom_roles.of(state)
    roles = {signup.name: cast.role(signup.role) for signup in signups if signup.role}
    cast.record(match)
    for signup in [signup for signup in signups if not signup.out]:
        if signup.name in state.seats:
            raise ListedTwice(signup.name)
        _join(match, signup, roles.get(signup.name, ""))
    # Someone who is out may have come back in another seat, and it is that seat which their name means.
    gone = []
    for signup in signups:
        if signup.name not in state.seats:
            _join(match, signup, roles.get(signup.name, ""))
            gone.append(e.Removed(signup.name, tag=""))
    match.record(e.Dealt({key: seat.role for key, seat in state.seats.items()}, salt=""))
    match.record(*gone)
    match.record(e.Opened("day", 1, LONG_AGO, NEVER))
    return match


def _join(match: Match, signup: Signup, role: str) -> None:
    match.record(e.Joined(signup.name, role, signup.aliases, signup.replaces, character=signup.character))


def count(match: Match, sources: Iterable[Source], first: str | None, last: str | None) -> tuple[Standing, ReadReport]:
    read = read_the_day(match, sources, first, last)
    assert read.count
    standing = tallies.standing(match.state, match.state.phase, read.count)
    shown = replace(standing.public.ballot, title=TITLE, deadline="")
    return replace(standing, public=replace(standing.public, ballot=shown, count_number=0)), read.report


def read_the_day(match: Match, sources: Iterable[Source], first: str | None, last: str | None) -> import_posts.Read:
    return import_posts.read(match, sources, first, last, once_read=lambda: _bound_by_the_gms_lines(match))


def _bound_by_the_gms_lines(match: Match) -> None:
    """The posts may be of any day, and may begin with the end of the one before. The GM's own bounds stand."""
    state, phase = match.state, match.state.phase
    if not state.boundary_posts:
        return
    items = state.ledger.items
    lines = sorted((items.index(post), line) for line, post in state.boundary_posts.items())
    votes = [
        place
        for place, item in enumerate(items)
        if isinstance(item, Post) and any(each.target for each in item.readings)
    ]
    if "to" in phase.bounds and (last := ballot.bound(state, phase, "to")) is not None:
        votes = [place for place in votes if place <= last]
    if "from" not in phase.bounds:
        openings = [place for place, line in lines if line.side == "from" and line.phase.kind != "night"]
        voted_in = [
            place for place in openings if any(place < vote < _next_line(lines, place, len(items)) for vote in votes)
        ]
        before = [place for place, _ in lines if votes and place < votes[0]]
        match.record(e.Bounded("from", _label(items, next(iter(voted_in or before[-1:]), None))))
    if "to" not in phase.bounds:
        match.record(e.Bounded("to", _label(items, _next_line(lines, ballot.beginning(state, phase), len(items)))))


def _next_line(lines: list[tuple[int, Boundary]], after: int, end: int) -> int:
    return next((place for place, _ in lines if place > after), end)


def _label(items: list[Item], place: int | None) -> str:
    post = items[place] if place is not None and place < len(items) else None
    return str(post.label) if isinstance(post, Post) else ""
