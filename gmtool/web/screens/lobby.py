"""The list of matches, and a new one."""

from http import HTTPStatus
from pathlib import Path

from flask import current_app, g, redirect, render_template
from flask.typing import ResponseReturnValue
from werkzeug import Response

from gmtool.errors import Refusal
from gmtool.forum.markup import dialects
from gmtool.match import access, requests
from gmtool.match.delivery import watch_state
from gmtool.match.setup import new_match, rulesets
from gmtool.match.status import Status, status_of
from gmtool.match.thread import doubts
from gmtool.store import games
from gmtool.values import Value
from gmtool.web import main_button, pastes, this_request
from gmtool.web.news import News
from gmtool.web.registry import public, routes
from gmtool.web.screens import signup
from gmtool.web.this_request import sent
from gmtool.web.wording import worded


class Summary(Value):
    """A match in the lobby."""

    name: str
    # None if its file cannot be opened.
    facts: Status | None
    step: str = ""
    doubts: int = 0
    requests: int = 0


def summary(name: str, path: Path) -> Summary:
    """Public."""
    try:
        match = access.look(path)
    except Refusal:
        return Summary(name, None)
    state = match.state
    step = main_button.main_button(match, False, this_request.console_state(name), watch_state.of(path))
    asked = len(requests.waiting(state, secrets=False))
    return Summary(name, status_of(match), step.about, len(doubts.open_fates(state)), asked)


@routes.get("/")
def home() -> Response:
    try:
        path = current_app.config["MATCH"] or games.find()
    except Refusal:
        return redirect(this_request.link("screens.lobby"))
    return redirect(this_request.link("screens.phase", name=path.stem))


@routes.get("/matches")
def lobby() -> str:
    forums = list(dialects.all_dialects())
    matches = [summary(name, path) for name, path in this_request.matches().items()]
    return render_template("lobby.html", matches=matches, games=rulesets.all_bundled(), forums=forums)


@routes.post("/matches")
def create() -> ResponseReturnValue:
    chosen = {key: sent(key) for key in ("forum", "gm", "timezone", "thread") if sent(key)}
    try:
        listed = pastes.players()
        model = this_request.path_of(sent("like")) if sent("like") else None
        plan = new_match.Plan(sent("own") or sent("rules"), listed, chosen, like=model)
        match, done = new_match.new(sent("name"), plan, seed=None)
    except Refusal as refusal:
        g.error = refusal
        return lobby(), HTTPStatus.CONFLICT
    news = signup.of_a_list(done.notes, listed)
    this_request.console_state(match.path.stem).unseen.extend(map(worded, news.secret_notes))
    return _to_the_phase(match.path.stem, news)


@routes.post("/match/<name>/restore")
def restore(name: str) -> ResponseReturnValue:
    return _to_the_phase(name, public(access.restore(this_request.path_of(name)).notes))


def _to_the_phase(name: str, news: News) -> ResponseReturnValue:
    return redirect(this_request.link("screens.phase", name=name, news=this_request.keep(news)), HTTPStatus.SEE_OTHER)
