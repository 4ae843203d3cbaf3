"""The addresses that show something. None of them changes the match."""

from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

from flask import Blueprint, current_app, g, redirect, render_template, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from gmtool.errors import Refusal, Worded
from gmtool.forum.markup import dialects
from gmtool.match import access
from gmtool.match.delivery import watching
from gmtool.match.match import Match
from gmtool.match.setup import rulesets
from gmtool.match.status import status_of
from gmtool.match.thread import search
from gmtool.publish import public
from gmtool.publish.report import page, votes_csv
from gmtool.store import disk, games
from gmtool.store.refusals import Damaged
from gmtool.web import views, visit
from gmtool.web.building import mail, phase, records, setting_up, steps, thread

routes = Blueprint("screens", __name__)
BYTE_ORDER_MARK = "\ufeff"
HTTP_FAULTS: dict[int, str] = {
    HTTPStatus.NOT_FOUND: "There is no such page or match.",
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: "That is too much at once. Paste or drop less.",
}


class Screen(NamedTuple):
    address: str
    build: Callable[[Match, bool], views.Screen]


# By the name of each one's template.
SCREENS = {
    "phase": Screen("", phase.phase),
    "preview": Screen("preview", phase.preview),
    "thread": Screen("thread", thread.thread),
    "counts": Screen("counts", thread.counts),
    "posts": Screen("posts", mail.posts),
    "outbox": Screen("outbox", mail.outbox_screen),
    "forum": Screen("forum", mail.forum),
    "players": Screen("players", records.players),
    "history": Screen("history", records.history_screen),
    "settings": Screen("settings", setting_up.settings_screen),
}


def show(screen: str, name: str) -> str:
    path, secrets, desk = visit.path_of(name), visit.wants_secrets(), visit.desk()
    # Asked first, so that a page which says that a job is done also shows what it did.
    busy = desk.busy_with
    text = disk.text_of(path)
    match = access.look(path, text)
    state = match.state
    is_watched = state.wire.connection is not None and (desk.is_watching or watching.is_watched(path))
    if secrets and not busy:
        steps.note_what_is_seen(state, desk)
    if "error" not in g and not busy and (trouble := desk.take_trouble()):
        g.trouble = trouble
    frame = views.Frame(
        screen=screen,
        secrets=secrets,
        stamp=visit.stamp(text),
        facts=status_of(match),
        step=steps.main_button(match, secrets, desk, is_watched),
        forum=match.forum,
        zone=match.zone,
        news=(None if busy else desk.take_outcome()) or visit.news(),
        secret_notes=desk.take_unseen() if secrets and not busy else [],
        not_sent=desk.take_unsent() if secrets and not busy else [],
        busy=busy,
        is_connected=state.wire.connection is not None,
        is_watched=is_watched,
        address_of=partial(search.address_of, state),
    )
    view = SCREENS[screen].build(match, secrets)
    return render_template(f"{screen}.html", **vars(public.common(state)), **vars(frame), **vars(view))


for screen, (address, _) in SCREENS.items():
    routes.add_url_rule(f"/match/<name>/{address}", screen, partial(show, screen))


@routes.get("/")
def home() -> Response:
    try:
        path = current_app.config["MATCH"] or games.find()
    except Refusal:
        return redirect(visit.link("screens.lobby"))
    return redirect(visit.link("screens.phase", name=path.stem))


@routes.get("/matches")
def lobby() -> str:
    forums = list(dialects.all_dialects())
    matches = [setting_up.summary(name, path) for name, path in visit.matches().items()]
    return render_template("lobby.html", matches=matches, games=rulesets.all_bundled(), forums=forums)


@routes.get("/match/<name>/stamp")
def stamp(name: str) -> Response:
    return Response(visit.stamp(disk.text_of(visit.path_of(name))), mimetype="text/plain")


@routes.get("/match/<name>/report")
def report(name: str) -> Response:
    match = access.look(visit.path_of(name))
    match.need_dealt()
    if request.args.get("format") == "csv":
        return download(BYTE_ORDER_MARK + votes_csv(match.state), "text/csv", "votes.csv")
    return download(page(match.state, visit.wants_secrets()), "text/html", "report.html")


def download(text: str, kind: str, name: str) -> Response:
    response = Response(text, mimetype=kind)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@routes.app_errorhandler(Refusal)
def refused(refusal: Refusal) -> tuple[str, int]:
    """The screen itself cannot be shown, most often because the match file is broken."""
    g.pop("error", None)
    restorable = isinstance(refusal, Damaged) and "name" in (request.view_args or {})
    return render_template("trouble.html", trouble=refusal, restorable=restorable), HTTPStatus.CONFLICT


@routes.app_errorhandler(HTTPException)
def failed(fault: HTTPException) -> tuple[str, int]:
    status = fault.code or HTTPStatus.INTERNAL_SERVER_ERROR
    trouble = Worded(HTTP_FAULTS.get(status, "The console could not do that."), "Go back, and try again.")
    return render_template("trouble.html", trouble=trouble, restorable=False), status
