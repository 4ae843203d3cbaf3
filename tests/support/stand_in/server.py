"""Serves a board in one engine's pages. A test can step in before or after any request."""

import contextlib
import json
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from stand_in.discourse import Discourse
from stand_in.engines import ENGINES

EVERY_ENGINE = ENGINES | {"discourse": Discourse}
NOT_MODIFIED = 304
REFRESH = '<meta http-equiv="refresh">'


class Cut(Exception):
    """The line goes dead."""


@dataclass
class Request:
    path: str
    form: dict[str, str]
    cookie: str
    method: str
    headers: dict[str, str]
    json: dict

    @classmethod
    def of(cls, method, path, posted, headers):
        """The text of a post is its `message`, however it came."""
        headers = {name.title(): value for name, value in headers.items()}
        given = json.loads(posted) if "json" in headers.get("Content-Type", "") else {}
        form = dict(parse_qsl(posted.decode(), keep_blank_values=True))
        if given:
            form = {"message": given.get("raw") or given["post"]["raw"]}
        return cls(path, form, headers.get("Cookie", ""), method, headers, given)

    def answered_by(self, engine):
        return engine.answer(self)


def written(found, charset="utf-8"):
    """An answer's status, headers and bytes."""
    if REFRESH in found.body:
        found.body = found.body.replace(REFRESH, "").replace("<head>", f"<head>{REFRESH}")
    body = b"" if found.status == NOT_MODIFIED else found.body.encode(charset)
    headers = {"Content-Type": f"text/html; charset={charset}", "Content-Length": str(len(body))} | found.headers
    if found.location:
        headers["Location"] = found.location
    if found.session:
        headers["Set-Cookie"] = f"session={found.session}"
    return 302 if found.location else found.status, headers, body


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(b"")

    def do_POST(self):
        self.answer(self.rfile.read(int(self.headers["Content-Length"])))

    def do_PUT(self):
        self.do_POST()

    def answer(self, posted):
        forum, request = self.server, Request.of(self.command, self.path, posted, self.headers)
        forum.requests.append(request)
        try:
            found = forum.before(request) or request.answered_by(forum.engine)
            forum.after(request)
        except Cut:
            return
        status, headers, body = written(found, forum.charset)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *line):
        """The test has `requests`."""


class Forum(ThreadingHTTPServer):
    def __init__(self, name):
        super().__init__(("127.0.0.1", 0), Handler)
        self.name = name
        self.home = f"http://127.0.0.1:{self.server_port}/"
        self.thread = self.home + EVERY_ENGINE[name].thread_address

    @contextlib.contextmanager
    def serving(self, board):
        """It keeps its address from one board to the next, and nothing else."""
        self.board, self.engine, self.requests = board, EVERY_ENGINE[self.name](board), []
        self.charset = "utf-8"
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
