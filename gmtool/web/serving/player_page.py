"""A player's own page, and its forms."""

from http import HTTPStatus

from flask import abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from gmtool.engine.journal.entries import Does
from gmtool.match import access
from gmtool.match.match import Match
from gmtool.match.sharing import as_published, invitations, public_page
from gmtool.match.sharing import own_page as own
from gmtool.web import permits, this_request
from gmtool.web.news import News
from gmtool.web.permits import Who, allow
from gmtool.web.serving.site import routes, site
from gmtool.web.this_request import sent

BUTTONS: dict[str, Does] = {"pass": "pass", "cancel": "cancel"}


def _seat(match: Match) -> str:
    if not invitations.still_stands(match, permits.asker()):
        abort(HTTPStatus.NOT_FOUND)
    return permits.asker().seat


@routes.get("/play/<name>")
@allow(Who.PLAYERS)
def own_page(name: str) -> str:
    return _page(name, this_request.wants_secrets(), " ".join(this_request.news().notes), is_refused=False)


def _page(name: str, secrets: bool, reply: str, is_refused: bool) -> str:
    match = access.look(this_request.path_of(name))
    seat, told = _seat(match), as_published.state_of(match)
    return render_template(
        "own_page.html",
        name=name,
        player=match.state.name_of(seat),
        page=public_page.of(match, told),
        own=own.of(match, seat, told) if secrets and seat in told.seats else None,
        secrets=secrets,
        reply=reply if secrets else "",
        is_refused=is_refused,
    )


@routes.post("/play/<name>")
@allow(Who.PLAYERS)
def send_an_order(name: str) -> ResponseReturnValue:
    path, who = this_request.path_of(name), permits.asker().id
    if not (site().orders_a_minute.allows(who) and site().orders_a_day.allows(who)):
        abort(HTTPStatus.TOO_MANY_REQUESTS)
    form = own.Form(
        phase=sent("phase"),
        does=BUTTONS.get(sent("does"), "order"),
        verb=sent("verb"),
        names=request.form.getlist("target"),
        text=sent("text"),
        item=sent("item"),
        copies=request.form.get("copies", 1, type=int),
    )
    try:
        with access.change(path) as match:
            reply = own.send(match, _seat(match), form)
    except own.TurnedDown as refusal:
        return _page(name, True, refusal.reply, is_refused=True), HTTPStatus.CONFLICT
    address = this_request.link("shared.own_page", True, news=this_request.keep(News([reply])))
    return redirect(address, HTTPStatus.SEE_OTHER)
