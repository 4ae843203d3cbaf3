"""The lobby's forms for a match that the GM has finished with."""

from collections.abc import Callable
from http import HTTPStatus

from flask import current_app, g, redirect, url_for
from flask.typing import ResponseReturnValue

from gmtool.errors import Refusal
from gmtool.match import put_away
from gmtool.match.notes import Done
from gmtool.web import this_request
from gmtool.web.permits import Who, allow
from gmtool.web.registry import public, routes
from gmtool.web.screens.lobby import lobby
from gmtool.web.this_request import sent, ticked


def _back_to_the_lobby(work: Callable[[str], Done]) -> ResponseReturnValue:
    try:
        done = work(sent("match"))
    except Refusal as refusal:
        g.error = refusal
        return lobby(), HTTPStatus.CONFLICT
    this_request.memory().forget(sent("match"))
    if (named := current_app.config["MATCH"]) and not named.exists():
        current_app.config["MATCH"] = None
    return redirect(url_for("screens.lobby", news=this_request.keep(public(done.notes), "")), HTTPStatus.SEE_OTHER)


@routes.post("/matches/put-away")
@allow(Who.OWNER)
def put_a_match_away() -> ResponseReturnValue:
    return _back_to_the_lobby(put_away.put_away)


@routes.post("/matches/bring-back")
@allow(Who.OWNER)
def bring_a_match_back() -> ResponseReturnValue:
    return _back_to_the_lobby(put_away.bring_back)


@routes.post("/matches/delete")
@allow(Who.OWNER)
def delete_a_match() -> ResponseReturnValue:
    return _back_to_the_lobby(lambda name: put_away.delete(name, ticked("sure")))
