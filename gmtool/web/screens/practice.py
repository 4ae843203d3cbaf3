"""Beginning and ending the practice game. It is played on the same screens as a real match."""

from http import HTTPStatus

from flask import redirect, url_for
from werkzeug import Response

from gmtool.simulate import practice
from gmtool.store.games import PRACTICE
from gmtool.web import this_request
from gmtool.web.permits import Who, allow
from gmtool.web.registry import routes


@routes.post("/matches/practice")
@allow(Who.OWNER)
def begin_practice() -> Response:
    practice.begin(this_request.sent("zone"))
    this_request.memory().forget(PRACTICE.stem)
    return redirect(url_for("screens.phase", name=PRACTICE.stem), HTTPStatus.SEE_OTHER)


@routes.post("/matches/practice/end")
@allow(Who.OWNER)
def end_practice() -> Response:
    practice.end()
    return redirect(url_for("screens.lobby", _anchor="new"), HTTPStatus.SEE_OTHER)
