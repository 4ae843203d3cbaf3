"""The phase's own screen: its ballot or its night board, and the players' requests."""

from gmtool.match import meanwhile, overrides, requests
from gmtool.match.match import Match
from gmtool.match.outbox import outbox
from gmtool.match.requests import Request
from gmtool.web import cards, this_request
from gmtool.web.cards import PostCard
from gmtool.web.news import News
from gmtool.web.registry import View, about, action, in_public, public, screen
from gmtool.web.screens import signup
from gmtool.web.screens.ballot import Tally, _tally
from gmtool.web.screens.night import Board, _board
from gmtool.web.screens.signup import SignUp
from gmtool.web.this_request import sent


class Phase(View):
    tally: Tally | None
    board: Board | None
    latest: list[PostCard]
    requests: list[Request]


@screen("phase", address="")
def phase_screen(match: Match, secrets: bool) -> SignUp | Phase:
    state = match.state
    if not state.deal:
        return signup.sign_up(match, secrets)
    tally = _tally(match) if state.progress in ("day", "election") else None
    published = outbox.posts_by_step(match)
    latest = [cards.post_card(match, post) for post in published[0]] if published else []
    board = _board(match) if secrets and not state.over else None
    return Phase(tally, board, latest, requests.waiting(state, secrets))


@action
@about(lambda: meanwhile.nothing)
@in_public
def attend(match: Match) -> News:
    return public(requests.mark_done(match, [this_request.number()]).notes)


@action
@about(lambda: meanwhile.the_deadline)
@in_public
def deadline(match: Match) -> News:
    return public(overrides.deadline(match, sent("when")).notes)
