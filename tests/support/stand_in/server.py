"""Serves a board in one engine's pages. A test can step in before or after any request."""

import contextlib
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from stand_in.engines import ENGINES

REFRESH = '<meta http-equiv="refresh">'


class Cut(Exception):
    """The line goes dead."""


@dataclass
class Request:
    path: str
    form: dict[str, str]
    cookie: str


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer({})

    def do_POST(self):
        posted = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.answer(dict(parse_qsl(posted, keep_blank_values=True)))

    def answer(self, form):
        forum, address = self.server, urlsplit(self.path)
        request = Request(self.path, form, self.headers.get("Cookie", ""))
        forum.requests.append(request)
        query = dict(parse_qsl(address.query.replace(";", "&")))
        try:
            found = forum.before(request)
            found = found or forum.engine.answer(address.path[1:], query, form, request.cookie.partition("=")[2])
            forum.after(request)
        except Cut:
            return
        if REFRESH in found.body:
            found.body = found.body.replace(REFRESH, "").replace("<head>", f"<head>{REFRESH}")
        self.send_response(302 if found.location else found.status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(found.body.encode())))
        if found.location:
            self.send_header("Location", found.location)
        if found.session:
            self.send_header("Set-Cookie", f"session={found.session}")
        self.end_headers()
        self.wfile.write(found.body.encode())

    def log_message(self, *line):
        """The test has `requests`."""


class Forum(ThreadingHTTPServer):
    def __init__(self, name):
        super().__init__(("127.0.0.1", 0), Handler)
        self.name = name
        self.home = f"http://127.0.0.1:{self.server_port}/"
        self.thread = self.home + ENGINES[name].thread_address

    @contextlib.contextmanager
    def serving(self, board):
        """It keeps its address from one board to the next, and nothing else."""
        self.board, self.engine, self.requests = board, ENGINES[self.name](board), []
        self.behave()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        yield self
        self.shutdown()

    def behave(self):
        """`before` may give the answer itself, and either may raise `Cut`."""
        self.before = self.after = lambda request: None


@contextlib.contextmanager
def running(name, board):
    with Forum(name) as forum, forum.serving(board):
        yield forum
