"""The list of matches, and a new one."""

import contextlib
from http import HTTPStatus
from pathlib import Path

from flask import abort, current_app, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from gmtool.errors import Refusal
from gmtool.forum.markup import dialects
from gmtool.match import access, put_away, requests
from gmtool.match.delivery import watch_state
from gmtool.match.setup import new_match, rulesets
from gmtool.match.sharing import handover, invitations
from gmtool.match.status import Status, status_of
from gmtool.match.thread import doubts
from gmtool.store import games
from gmtool.store.server.people import Person
from gmtool.values import Value
from gmtool.web import main_button, pastes, permits, this_request
from gmtool.web.news import News
from gmtool.web.permits import Who, allow
from gmtool.web.registry import public, routes
from gmtool.web.screens import signup
from gmtool.web.this_request import sent
from gmtool.web.wording import worded

# By the part of a match's screen. Its own words there say to paste "here".
WAITS_FOR = {"read": "Open it to paste the thread's new posts."}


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
    state, console = match.state, this_request.console_state(name)
    step = main_button.main_button(match, False, console, watch_state.of(path))
    asked = len(requests.waiting(state, secrets=False))
    about = WAITS_FOR.get(step.part or "", step.about)
    if console.line.watch_ended_at:
        about = "Its watch has ended by a fault."
    return Summary(name, status_of(match), about, len(doubts.open_fates(state)), asked)


@routes.get("/")
@allow(Who.VISITORS)
def home() -> Response:
    if not permits.is_the_owner():
        doors = [_door(each) for each in _invitations()]
        return redirect(doors[0] if len(doors) == 1 else url_for("screens.lobby"))
    try:
        path = current_app.config["MATCH"] or games.find()
    except Refusal:
        return redirect(this_request.link("screens.lobby"))
    return redirect(this_request.link("screens.phase", name=path.stem))


@routes.get("/matches")
@allow(Who.VISITORS)
def lobby() -> str:
    seen = [(name, path) for name, path in this_request.matches().items() if path != games.PRACTICE]
    matches = [summary(name, path) for name, path in seen if permits.pass_for(Who.READERS, name)]
    playing = {each.match: _door(each) for each in _invitations() if each.seat}
    is_the_owner = permits.is_the_owner()
    return render_template(
        "lobby.html",
        matches=matches,
        playing=playing,
        games=rulesets.all_bundled(),
        forums=list(dialects.all_dialects()),
        notes=this_request.news("").notes if is_the_owner else [],
        put_away=put_away.names() if is_the_owner else [],
        practice=games.PRACTICE.stem if games.PRACTICE.is_file() else "",
        folder=games.GAMES.resolve(),
    )


def _invitations() -> list[Person]:
    """A player who has been replaced has none."""
    found, matches = [], this_request.matches()
    for person in permits.passes():
        with contextlib.suppress(Refusal):
            path = matches.get(person.match)
            if path and (not person.seat or invitations.still_stands(access.look(path), person)):
                found.append(person)
    return found


def _door(person: Person) -> str:
    return url_for("shared.own_page" if person.seat else "screens.phase", name=person.match)


@routes.post("/matches/import")
@allow(Who.OWNER)
def import_match() -> ResponseReturnValue:
    file = request.files.get("file")
    try:
        path, done = handover.imported(file.read() if file else b"", sent("name"))
    except Refusal as refusal:
        g.error = refusal
        return lobby(), HTTPStatus.CONFLICT
    return _to_the_phase(path.stem, public(done.notes))


@routes.post("/matches")
@allow(Who.OWNER)
def create() -> ResponseReturnValue:
    chosen = {key: sent(key) for key in ("forum", "gm", "timezone", "thread", "title") if sent(key)}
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


@routes.post("/matches/quit")
@allow(Who.OWNER)
def quit_the_program() -> Response:
    closed = make_response(render_template("closed.html"))
    closed.call_on_close(current_app.config["QUIT"] or abort(HTTPStatus.NOT_FOUND))
    return closed


@routes.post("/match/<name>/restore")
@allow(Who.GMS)
def restore(name: str) -> ResponseReturnValue:
    return _to_the_phase(name, public(access.restore(this_request.path_of(name)).notes))


def _to_the_phase(name: str, news: News) -> ResponseReturnValue:
    return redirect(
        this_request.link("screens.phase", name=name, news=this_request.keep(news, name)), HTTPStatus.SEE_OTHER
    )
