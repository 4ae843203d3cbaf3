"""The thread, and the counts that were made of it."""

from flask import request

from gmtool.errors import Refusal
from gmtool.match import notes
from gmtool.match.match import Match
from gmtool.match.thread import search, unread
from gmtool.match.votes import audits, tallies
from gmtool.publish import labels
from gmtool.web import views
from gmtool.web.building import phase
from gmtool.web.visit import asked


def thread(match: Match, secrets: bool) -> views.Thread:
    state = match.state
    days = [each.number for each in state.ballots() if each.kind == "day"]
    try:
        day, number = request.args.get("day", type=int), request.args.get("page", 0, type=int)
        page = search.page(match, asked("by"), asked("search"), day, number, asked("post"))
    except Refusal as refusal:
        return views.Thread(days, problem=refusal)
    if not state.open_ballot():
        return views.Thread(days, page)
    gaps = unread.gaps(state)
    return views.Thread(days, page, phase.targets(state), notes.PostsUnread(gaps) if gaps else None)


def counts(match: Match, secrets: bool) -> views.Counts:
    state = match.state
    ballots = {labels.title(each.id): each for each in state.ballots()}
    try:
        audit = audits.of_the_match(match)
        chosen = ballots.get(asked("ballot"))
        standing = tallies.tally(state, chosen.number, chosen.kind == "election", asked("until")) if chosen else None
    except Refusal as refusal:
        return views.Counts(list(ballots), problem=refusal)
    return views.Counts(
        list(ballots), audit, views.paper(match, match.post_text(standing.public)) if standing else None
    )
