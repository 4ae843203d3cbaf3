"""Puts the console together, and listens on this computer only."""

import secrets
import socket
from pathlib import Path

from flask import Flask
from jinja2 import StrictUndefined
from werkzeug.serving import BaseWSGIServer, WSGIRequestHandler, make_server

from gmtool import limits
from gmtool.errors import Worded
from gmtool.publish import labels
from gmtool.text import listing, plural
from gmtool.web import actions, guard, screens, visit, wording
from gmtool.wording import reasons, views

LOOPBACK = "127.0.0.1"
KEY_BYTES = 32


def console(key: str, port: int, match: Path | None = None) -> Flask:
    app = Flask(__name__, template_folder="pages")
    app.config.update(
        MAX_CONTENT_LENGTH=limits.SOURCE_BYTES, MAX_FORM_MEMORY_SIZE=limits.SOURCE_BYTES, MATCH=match, NEWS={}
    )
    pages = app.jinja_env
    pages.undefined, pages.trim_blocks, pages.lstrip_blocks = StrictUndefined, True, True
    pages.filters.update(listing=listing, plural=plural, shown=labels.setting)
    pages.filters.update(worded=wording.worded, cause=wording.cause, reason=reasons.worded)
    pages.globals.update(link=visit.link, typed=visit.typed, say=views)
    guard.protect(app, key, port)
    app.register_blueprint(screens.routes)
    app.register_blueprint(actions.routes)
    return app


class _Quiet(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        """A log would show the key."""


def listen(port: int, match: Path | None) -> tuple[BaseWSGIServer, str]:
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
    return server, f"http://{LOOPBACK}:{port}/?key={key}"
