"""Coming in by a link, and logging out."""

from datetime import timedelta
from http import HTTPStatus

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from gmtool.match import access, clock
from gmtool.match.outbox.player_links import JOIN
from gmtool.match.sharing import invitations
from gmtool.store.games import GAMES
from gmtool.store.server import people
from gmtool.store.server.people import Person
from gmtool.web import this_request
from gmtool.web.permits import Who, allow
from gmtool.web.serving.site import routes, sender, site

# The server ends a session long before this, unless it is used.
COOKIE_LASTS = timedelta(days=365)


@routes.route(f"{JOIN}<key>", methods=["GET", "POST"])
@allow(Who.ANYONE)
def join(key: str) -> ResponseReturnValue:
    """Opening it changes and tells nothing, since chat programs open links to preview them."""
    # Or the images in a forum post could use up the tries of everyone who reads it.
    if request.headers.get("Sec-Fetch-Dest", "document") != "document":
        abort(HTTPStatus.NOT_FOUND)
    if site().wrong_links.is_spent(sender()):
        abort(HTTPStatus.TOO_MANY_REQUESTS)
    person = people.invited(GAMES, key, clock.now())
    if person and _still_stands(person):
        if request.method != "POST":
            return render_template("join.html", is_good=True, is_a_player=bool(person.seat))
        if session := people.let_in(GAMES, key, request.cookies.get(site().cookie, ""), clock.now()):
            return _with_the_cookie(redirect(_first_page(person), HTTPStatus.SEE_OTHER), session, COOKIE_LASTS)
    site().wrong_links.count(sender())
    return render_template("join.html", is_good=False), HTTPStatus.NOT_FOUND


def _still_stands(person: Person) -> bool:
    if not person.match:
        return True
    path = this_request.matches().get(person.match)
    return path is not None and (not person.seat or invitations.still_stands(access.look(path), person))


def _first_page(person: Person) -> str:
    if not person.match:
        return url_for("screens.lobby")
    return url_for("shared.own_page" if person.seat else "screens.phase", name=person.match)


def _with_the_cookie(response: Response, session: str, lasts: timedelta) -> Response:
    # Were it strict, a link in a notification would find nobody logged in.
    response.set_cookie(site().cookie, session, lasts, secure=site().is_encrypted, httponly=True, samesite="Lax")
    return response


@routes.post("/log-out")
@allow(Who.ANYONE)
def log_out() -> Response:
    people.log_out(GAMES, request.cookies.get(site().cookie, ""))
    response = _with_the_cookie(redirect(url_for("screens.lobby"), HTTPStatus.SEE_OTHER), "", timedelta())
    response.headers["Clear-Site-Data"] = '"storage"'
    return response
