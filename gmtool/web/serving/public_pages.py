"""The pages that anyone may see. Each is rendered only when its match's file has changed."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

from flask import abort, current_app, render_template, request
from werkzeug import Response

from gmtool.errors import Refusal
from gmtool.match import access
from gmtool.match.match import Match
from gmtool.match.sharing import public_page
from gmtool.web import this_request
from gmtool.web.permits import Who, allow
from gmtool.web.serving.site import routes, sender, site

MOST_KEPT = 300


class Rendered(NamedTuple):
    path: Path
    # Of the file, which is replaced whenever it is saved.
    signature: tuple[int, int, int]
    # Empty if there is no such page.
    page: bytes
    # Of the page alone, or it would show that an order had come in.
    tag: str


@dataclass
class Shelf:
    pages: dict[tuple[str, ...], Rendered] = field(default_factory=dict)
    rendering: threading.Lock = field(default_factory=threading.Lock)


def _signature(path: Path) -> tuple[int, int, int]:
    try:
        found = path.stat()
    except OSError:
        return 0, 0, 0
    return found.st_ino, found.st_size, found.st_mtime_ns


def _current(shelf: Shelf, key: tuple[str, ...]) -> Rendered | None:
    kept = shelf.pages.get(key)
    return kept if kept and kept.signature == _signature(kept.path) else None


def _rendered(shelf: Shelf, key: tuple[str, ...], render: Callable[[Match], str]) -> Rendered:
    path = this_request.path_of(key[0])
    signature = _signature(path)
    try:
        page = render(access.look(path)).encode()
    except Refusal:
        # An error would show that there is such a match.
        page = b""
    kept = Rendered(path, signature, page, hashlib.sha256(page).hexdigest())
    shelf.pages.pop(key, None)
    # Or anyone could push the real pages out by asking for names that nobody has.
    if page or len(key) == 1:
        shelf.pages[key] = kept
    if len(shelf.pages) > MOST_KEPT:
        del shelf.pages[next(iter(shelf.pages))]
    return kept


def _answer(key: tuple[str, ...], render: Callable[[Match], str]) -> Response:
    shelf: Shelf = current_app.config["SHELF"]
    if not (kept := _current(shelf, key)):
        with shelf.rendering:
            kept = _current(shelf, key) or _rendered(shelf, key, render)
    if not kept.page:
        abort(HTTPStatus.NOT_FOUND)
    response = Response(kept.page, mimetype="text/html", headers={"Cache-Control": "no-cache"})
    response.set_etag(kept.tag)
    return response.make_conditional(request)


@routes.get("/public/<name>")
@allow(Who.ANYONE)
def public(name: str) -> Response:
    def render(match: Match) -> str:
        if not public_page.is_on(match.state):
            return ""
        return render_template("public.html", name=name, page=public_page.of(match))

    return _answer((name,), render)


@routes.get("/public/<name>/posts")
@allow(Who.ANYONE)
def public_posts(name: str) -> Response:
    if not site().searches.allows(sender()):
        abort(HTTPStatus.TOO_MANY_REQUESTS)
    by, number = this_request.asked("by"), request.args.get("page", 1, type=int)

    def render(match: Match) -> str:
        found = public_page.posts_by(match, by, number)
        return render_template("public_posts.html", name=name, found=found) if found else ""

    return _answer((name, by, str(number)), render)
