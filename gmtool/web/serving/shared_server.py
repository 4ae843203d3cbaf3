"""Puts the shared server together, and runs it on waitress."""

import contextlib
import logging
import socket
import threading
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from flask import Flask, request
from waitress.server import create_server

from gmtool import limits
from gmtool.errors import Worded
from gmtool.publish import report
from gmtool.store import disk
from gmtool.store.games import GAMES
from gmtool.store.server import database
from gmtool.web import server
from gmtool.web.serving import door, gate, keeper, player_page, public_pages, site  # noqa: F401 - they add routes
from gmtool.web.serving.site import Site

THREADS = 8
CONNECTIONS = 500
# In seconds, for a connection on which nothing comes.
PATIENCE = 30
HEADER_BYTES = 32_000


def shared(origins: list[str]) -> Flask:
    app = server.unguarded(None, is_shared=True)
    app.config.update(SITE=Site(origins), SHELF=public_pages.Shelf())
    app.jinja_env.globals.update(chart_of=report.chart_of)
    app.register_blueprint(site.routes)
    gate.protect(app)
    app.log_exception = _log_a_fault  # type: ignore[method-assign]
    database.keep_url(GAMES, origins[0])
    return app


def _log_a_fault(exc_info: Any) -> None:
    """Neither its address nor its words, since either may hold a key or a secret."""
    kind, _, trace = exc_info
    where = "".join(traceback.format_tb(trace))
    logging.getLogger("gmtool").error("%s in %s:\n%s", kind.__name__, request.endpoint, where)


@dataclass
class Server:
    origin: str
    app: Flask
    bound: socket.socket

    def run(self) -> None:
        memory, stop = self.app.config["MEMORY"], threading.Event()
        # It warns whenever a request has to wait its turn.
        logging.getLogger("waitress").setLevel(logging.CRITICAL)
        listener = create_server(
            self.app,
            sockets=[self.bound],
            threads=THREADS,
            connection_limit=CONNECTIONS,
            channel_timeout=PATIENCE,
            max_request_header_size=HEADER_BYTES,
            max_request_body_size=limits.GMS_REQUEST_BYTES,
            asyncore_use_poll=True,
            ident="",
            **self._behind_a_proxy(),
        )
        keeper.bring_the_watches_back(memory)
        threading.Thread(target=keeper.Notifier(memory).keep_on, args=[stop], daemon=True).start()
        try:
            listener.run()
        finally:
            stop.set()

    def _behind_a_proxy(self) -> dict[str, Any]:
        """Only a proxy on this computer is believed about who is asking."""
        if not self.origin.startswith("https:"):
            return {}
        loopback = "::1" if self.bound.family == socket.AF_INET6 else server.LOOPBACK
        return {"url_scheme": "https", "trusted_proxy": loopback, "trusted_proxy_headers": {"x-forwarded-for"}}


@contextlib.contextmanager
def listening(host: str, port: int, url: str, allow_http: bool) -> Iterator[Server]:
    site.check(host, url, allow_http)
    with database.opened(GAMES):
        pass
    with disk.claim(database.file_in(GAMES), "serve") as is_mine:
        if not is_mine:
            raise Worded("gmtool serve is running in this folder already.", "For a link to it: gmtool owner")
        with _bound(host, port) as bound:
            names = [f"[{host}]" if ":" in host else host, server.LOOPBACK, "localhost"]
            here = [f"http://{name}:{bound.getsockname()[1]}" for name in names]
            origins = [site.as_an_origin(each) for each in ([url] if url else here)]
            yield Server(origins[0], shared(origins), bound)


def _bound(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as fault:
        raise Worded(
            f"Cannot listen on {host}, port {port}: {fault.strerror}.", "Choose another with --port."
        ) from None
