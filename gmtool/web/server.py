"""Puts the console together, and listens on this computer only."""

import importlib
import mimetypes
import pkgutil
import secrets
import socket
from functools import partial
from pathlib import Path

from flask import Flask
from jinja2 import StrictUndefined
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from gmtool import limits
from gmtool.engine.journal import post_labels
from gmtool.errors import Worded
from gmtool.match.delivery.outgoing import BehindAPost
from gmtool.match.thread import browse
from gmtool.publish import labels
from gmtool.store import match_cache
from gmtool.text import listing, plural
from gmtool.times import spelt_out
from gmtool.web import cards, forms, frame, guard, help_pages, permits, screens, this_request, wording
from gmtool.web.console_state import Memory
from gmtool.web.registry import SCREENS, routes
from gmtool.wording import board, views

LOOPBACK = "127.0.0.1"
KEY_BYTES = 32

# Each adds its own screen and forms.
for module in pkgutil.iter_modules(screens.__path__, f"{screens.__name__}."):
    importlib.import_module(module.name)


def console(key: str, port: int, match: Path | None = None) -> Flask:
    app = unguarded(match, is_shared=False)
    guard.protect(app, key, port)
    return app


def unguarded(match: Path | None, is_shared: bool) -> Flask:
    # Windows may list another type for it, and a browser then refuses the script.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__, template_folder="pages")
    app.url_map.strict_slashes = False
    app.config.update(
        MAX_CONTENT_LENGTH=limits.SOURCE_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.SOURCE_BYTES,
        MATCH=match,
        MEMORY=Memory(),
        IS_SHARED=is_shared,
        # Set by the program that has no terminal in which to press Ctrl+C.
        QUIT=None,
    )
    pages = app.jinja_env
    pages.undefined, pages.trim_blocks, pages.lstrip_blocks = StrictUndefined, True, True
    pages.filters.update(listing=listing, plural=plural, shown=labels.setting)
    pages.filters.update(worded=wording.worded, cause=wording.cause)
    pages.filters.update(spelt_out=spelt_out, tuple=tuple)
    pages.tests.update(
        change=lambda row: isinstance(row, browse.Change), gap=lambda row: isinstance(row, browse.Unread)
    )
    pages.tests.update(behind_a_post=lambda hold: isinstance(hold, BehindAPost))
    pages.globals.update(
        link=this_request.link,
        typed=this_request.typed,
        asked=this_request.asked,
        what_is_asked=this_request.what_is_asked,
    )
    pages.globals.update(may_act=permits.may_act, is_the_owner=permits.is_the_owner, passes=permits.passes)
    pages.globals.update(has_a_console=permits.has_a_console)
    pages.tests.update(gmtools_own=post_labels.is_gmtools_own)
    pages.globals.update(
        as_shown=cards.shown,
        help_for=help_pages.for_a_screen,
        post_called=post_labels.post_called,
        say=views,
        of_the_board=board,
    )
    app.teardown_request(lambda fault: match_cache.hand_on())
    app.register_blueprint(routes)
    app.add_url_rule("/match/<name>/do/<what>", "screens.do", forms.do, methods=["POST"])
    for name, screen in SCREENS.items():
        view = permits.allow(screen.who)(partial(frame.show, name))
        app.add_url_rule(f"/match/<name>/{screen.address}", f"screens.{name}", view)
    return app


class _Quiet(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A log would show the key."""


def listen(port: int, match: Path | None, may_quit: bool = False) -> tuple[BaseWSGIServer, str]:
    """The server, and the one address that opens it."""
    try:
        # Bound here, because Werkzeug ends the program when a port is taken.
        bound = socket.create_server((LOOPBACK, port))
    except OSError:
        raise Worded(f"Port {port} is in use, or is not allowed.", "Choose another, or leave --port out.") from None
    with bound:
        key, port = secrets.token_urlsafe(KEY_BYTES), bound.getsockname()[1]
        app = console(key, port, match)
        server = make_server(LOOPBACK, port, app, threaded=True, request_handler=_Quiet, fd=bound.fileno())
    if may_quit:
        app.config["QUIT"] = server.shutdown
    return server, f"http://{LOOPBACK}:{port}/?key={key}"
