"""Lets a request through only if its route says that this visitor may make it."""

from http import HTTPStatus

from flask import Flask, abort, current_app, g, request
from werkzeug import Response

from gmtool import limits
from gmtool.match import access, clock
from gmtool.store.games import GAMES
from gmtool.store.journal import THE_GM
from gmtool.store.server import people
from gmtool.web import permits
from gmtool.web.guard import HEADERS
from gmtool.web.permits import PERMITS, Who
from gmtool.web.serving.site import site

A_YEAR = "max-age=31536000"


def protect(app: Flask) -> None:
    permits.allow(Who.ANYONE)(app.view_functions["static"])
    app.before_request(_admit)
    app.after_request(_seal)
    app.teardown_request(_forget_the_author)


def _admit() -> Response | None:
    request.max_content_length = request.max_form_memory_size = limits.OTHERS_REQUEST_BYTES
    host, reads = request.headers.get("Host", "").lower(), request.method in ("GET", "HEAD")
    origin = next((each for each in site().origins if each.partition("://")[2] == host), None)
    if not origin or not (reads or request.headers.get("Origin") == origin):
        text = "This server does not answer at that address, or to another site's form.\n"
        return Response(text, HTTPStatus.FORBIDDEN, mimetype="text/plain")
    view = current_app.view_functions.get(request.endpoint or "")
    who = PERMITS.get(view) if view else None
    if not who:
        abort(HTTPStatus.NOT_FOUND)
    if who is Who.ANYONE:
        return None
    if session := request.cookies.get(site().cookie):
        g.passes = people.in_session(GAMES, session, clock.now())
    if who is not Who.VISITORS:
        _need_a_pass(who, reads)
    return None


def _need_a_pass(who: Who, reads: bool) -> None:
    """A match that one may not see answers as one that does not exist."""
    match = (request.view_args or {}).get("name")
    if not (person := permits.pass_for(who, match)):
        is_a_reader = who is Who.GMS and permits.pass_for(Who.READERS, match)
        abort(HTTPStatus.FORBIDDEN if is_a_reader else HTTPStatus.NOT_FOUND)
    if not (reads or site().forms.allows(person.id)):
        abort(HTTPStatus.TOO_MANY_REQUESTS)
    g.asker = person
    access.AUTHOR.set(person.name)
    if who is not Who.PLAYERS:
        request.max_content_length = request.max_form_memory_size = limits.GMS_REQUEST_BYTES


def _forget_the_author(fault: BaseException | None) -> None:
    access.AUTHOR.set(THE_GM)


def _seal(response: Response) -> Response:
    """A route that has set one of these knows better."""
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    response.headers["X-Robots-Tag"] = "noindex"
    if site().is_encrypted:
        response.headers["Strict-Transport-Security"] = A_YEAR
    if request.endpoint == "shared.join":
        # Its address holds a key.
        response.headers["Referrer-Policy"] = "strict-origin"
    return response
