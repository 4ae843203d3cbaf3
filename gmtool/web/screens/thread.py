"""The thread, a page at a time."""

from dataclasses import field

from flask import request

from gmtool.errors import Refusal
from gmtool.match.match import Match
from gmtool.match.thread import browse, unread
from gmtool.match.thread.browse import Page
from gmtool.match.thread.unread import PostsUnread
from gmtool.match.votes import tallies
from gmtool.messages import Note
from gmtool.web.registry import View, screen
from gmtool.web.this_request import asked


class Thread(View):
    days: list[int]
    page: Page | None = None
    targets: list[str] = field(default_factory=list)
    unread: Note | None = None
    problem: Refusal | None = None


@screen("thread")
def thread_screen(match: Match, secrets: bool) -> Thread:
    state = match.state
    days = [each.number for each in state.ballots() if each.kind == "day"]
    try:
        day, number = request.args.get("day", type=int), request.args.get("page", 0, type=int)
        page = browse.page(match, asked("by"), asked("search"), day, number, asked("post"))
    except Refusal as refusal:
        return Thread(days, problem=refusal)
    if not state.open_ballot():
        return Thread(days, page)
    gaps = unread.gaps(state)
    return Thread(days, page, tallies.targets(state), PostsUnread(gaps) if gaps else None)
