"""What anyone may see of a match, if its GM allows that."""

import math
from datetime import datetime

from gmtool.engine.ballot import ballot
from gmtool.engine.journal.state import State
from gmtool.match.match import Match
from gmtool.match.sharing import as_published
from gmtool.match.thread import search
from gmtool.match.thread.search import ThreadPost
from gmtool.publish import labels, public, report
from gmtool.publish.public_views import Common
from gmtool.publish.report import Report
from gmtool.text import account
from gmtool.values import Value

POSTS_A_PAGE = 50


class PublicPage(Value):
    heading: str
    common: Common
    report: Report
    deadline: datetime | None
    # The votes of the open ballot that wait for the GM's ruling.
    doubts: int
    thread: str
    shows_posts: bool


class PlayersPosts(Value):
    title: str
    name: str
    posts: list[ThreadPost]
    page: int
    pages: int


def is_on(state: State, setting: str = "public_page") -> bool:
    return state.settings.get(setting) == "on"


def of(match: Match, state: State | None = None) -> PublicPage:
    """`state` is the match as published, if that is at hand."""
    state = state or as_published.state_of(match)
    open_ballot = state.open_ballot() if state.deal else None
    is_playing = state.progress in ("election", "day", "night") and not (state.phase.is_ballot and state.phase.closed)
    return PublicPage(
        heading=labels.progress(state),
        common=public.common(state),
        report=report.as_published(state),
        deadline=state.phase.deadline if is_playing else None,
        doubts=len(ballot.count(state, open_ballot).doubts) if open_ballot else 0,
        thread=match.state.thread,
        shows_posts=is_on(match.state) and is_on(match.state, "public_posts"),
    )


def posts_by(match: Match, name: str, page: int) -> PlayersPosts | None:
    """The latest first. None if there is no such page, or the GM does not allow it."""
    if not (is_on(match.state) and is_on(match.state, "public_posts")):
        return None
    state = as_published.state_of(match)
    seat = next((seat.id for seat in state.seats.values() if seat.name == name), None)
    accounts = state.accounts()
    theirs = [post for post in state.ledger.posts() if not post.by_hand and accounts.get(account(post.author)) == seat]
    theirs = [post for post in reversed(theirs) if not any(edit.gone for edit in post.edits)]
    pages = max(math.ceil(len(theirs) / POSTS_A_PAGE), 1)
    if seat is None or not 1 <= page <= pages:
        return None
    shown = search.texts(match, theirs[(page - 1) * POSTS_A_PAGE :][:POSTS_A_PAGE])
    return PlayersPosts(state.title, name, shown, page, pages)
