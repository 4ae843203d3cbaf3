"""What is around every screen of a match, and the page for when a screen cannot be shown."""

from collections.abc import Callable
from datetime import datetime, tzinfo
from functools import partial
from http import HTTPStatus

from flask import g, render_template, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from gmtool.errors import Refusal, Worded
from gmtool.match import access, meanwhile
from gmtool.match.delivery import watch_state
from gmtool.match.delivery.watch_state import WatchState
from gmtool.match.outbox import published
from gmtool.match.status import Status, status_of
from gmtool.match.thread import browse
from gmtool.publish import public
from gmtool.simulate import practice
from gmtool.simulate.practice import Turn
from gmtool.store import disk
from gmtool.store.refusals import Damaged
from gmtool.values import Value
from gmtool.web import main_button, permits, this_request
from gmtool.web.console_state import Line
from gmtool.web.news import News
from gmtool.web.permits import Who, allow
from gmtool.web.registry import SCREENS, routes
from gmtool.web.step_buttons import MainButton

TRY_AGAIN = "Go back, and try again."
HTTP_FAULTS: dict[int, tuple[str, str]] = {
    HTTPStatus.FORBIDDEN: ("You may read this match, and may not change it.", "Ask one of its GMs."),
    HTTPStatus.NOT_FOUND: ("There is no such page or match.", TRY_AGAIN),
    HTTPStatus.REQUEST_ENTITY_TOO_LARGE: ("That is too much at once. Paste or drop less.", TRY_AGAIN),
    HTTPStatus.TOO_MANY_REQUESTS: ("That was too many tries, so nothing was done.", "Wait a while, and try again."),
}


class Frame(Value):
    """On every screen of a match, beside what is common to all posts."""

    screen: str
    secrets: bool
    stamp: str
    # How far this page has seen.
    seen: str
    facts: Status
    step: MainButton
    forum: str
    zone: tzinfo
    news: News
    secret_notes: list[str]
    not_sent: list[str]
    # What the console is in the middle of, if anything.
    busy: str
    is_connected: bool
    watch: WatchState | None
    watch_stamp: str
    # Since when the watch has failed, and why it ended if it has.
    watch_failed_at: datetime | None
    watch_trouble: Refusal | None
    # The posts for which the players' pages wait.
    unpublished: list[str]
    is_shared: bool
    # None in a real match.
    practice: Turn | None
    address_of: Callable[[int | str], str]


def show(screen: str, name: str) -> str:
    path, secrets, console = this_request.path_of(name), this_request.wants_secrets(), this_request.console_state()
    # Asked first, so that a page which says that a job is done also shows what it did.
    busy = console.busy_with
    match = access.look(path)
    state, line = match.state, console.line
    match.shows_links = permits.may_act()
    watch = watch_state.of(path)
    if secrets and not busy and permits.may_act():
        main_button.note_what_is_seen(state, console)
    if "error" not in g and not busy and (trouble := console.take_trouble()):
        g.trouble = trouble
    turn = practice.turn(match, secrets)
    frame = Frame(
        screen=screen,
        secrets=secrets,
        stamp=this_request.stamp(match.data),
        seen=meanwhile.mark(match),
        facts=status_of(match),
        step=main_button.in_practice(main_button.main_button(match, secrets, console, watch), turn),
        forum=match.forum,
        zone=match.zone,
        news=(None if busy else console.take_outcome()) or this_request.news(),
        secret_notes=console.take_unseen() if secrets and not busy else [],
        not_sent=console.take_unsent() if secrets and not busy else [],
        busy=busy,
        is_connected=state.delivery.connection is not None,
        watch=watch,
        watch_stamp=_watch_stamp(watch, line),
        watch_failed_at=watch.failing_since if watch else line.watch_ended_at,
        watch_trouble=line.watcher.trouble if line.watcher and not watch else None,
        unpublished=[each.id for each in published.due(match)] if published.holds_up_the_pages(match) else [],
        is_shared=this_request.is_shared(),
        practice=turn,
        address_of=partial(browse.address_of, state),
    )
    view = SCREENS[screen].build(match, secrets)
    return render_template(f"{screen}.html", **vars(public.common(state)), **vars(frame), **vars(view))


def _watch_stamp(watch: WatchState | None, line: Line) -> str:
    """A page is shown afresh when this changes, as a watch can fail or end with no change to the match."""
    if not watch:
        return "ended" if line.watch_ended_at else "none"
    return "failing" if watch.is_failing else "well"


@routes.get("/match/<name>/stamp")
@allow(Who.READERS)
def stamp(name: str) -> Response:
    path = this_request.path_of(name)
    headers = {"X-Watch": _watch_stamp(watch_state.of(path), this_request.console_state().line)}
    return Response(this_request.stamp(disk.bytes_of(path)), mimetype="text/plain", headers=headers)


@routes.get("/match/<name>/job")
@allow(Who.READERS)
def job_in_a_match(name: str) -> Response:
    """Empty once it is done."""
    return Response(this_request.console_state().busy_with, mimetype="text/plain")


@routes.app_errorhandler(Refusal)
def refused(refusal: Refusal) -> tuple[str, int]:
    """The screen itself cannot be shown, most often because the match file is broken."""
    g.pop("error", None)
    if not permits.pass_for(Who.READERS, (request.view_args or {}).get("name")):
        # It may quote the match file.
        refusal = Worded("This page cannot be shown just now.", "Try again later, and tell your GM if it lasts.")
    restorable = isinstance(refusal, Damaged) and "name" in (request.view_args or {}) and permits.may_act()
    return render_template("trouble.html", trouble=refusal, restorable=restorable), HTTPStatus.CONFLICT


@routes.app_errorhandler(HTTPException)
def failed(fault: HTTPException) -> tuple[str, int]:
    status = fault.code or HTTPStatus.INTERNAL_SERVER_ERROR
    trouble = Worded(*HTTP_FAULTS.get(status, ("The console could not do that.", TRY_AGAIN)))
    if status == HTTPStatus.NOT_FOUND and this_request.is_shared():
        trouble = Worded(
            trouble.cause,
            "If you were invited, open this page in the browser that you came in with, or ask your GM for a new link.",
        )
    return render_template("trouble.html", trouble=trouble, restorable=False), status
