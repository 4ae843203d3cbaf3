"""One GM, one folder and one stand-in forum, which answers in this process and can fail at any request."""

import contextlib
import json
import os
import threading
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from unittest import mock

import httpx
from at_the_console import Console
from on_the_server import Server
from selectolax.lexbor import LexborHTMLParser
from stand_in import server
from stand_in.board import GM as GM_NAME
from stand_in.board import PASSWORD, Board
from stand_in.discourse import KEY, Clock, Discourse
from stand_in.engines import Answer
from table import GM, Said

from gmtool.store import disk

HOME = "http://127.0.0.1:9/"
MAINTENANCE = "<!doctype html><title>Back soon</title><p>The board is closed for maintenance.</p>"
KILLED = 137
FIRST_SENT_PM = 50_000


class Killed(BaseException):
    pass


@dataclass
class Mishap:
    """It strikes once, after `steps` more requests."""

    kind: str
    steps: int
    # It counts only the requests that hand a post or a PM over.
    at_a_text: bool = False
    meanwhile: callable = None


@dataclass
class KeepingBoard(Board):
    """It remembers each text that the GM posted, whatever is edited or joined later."""

    taken: list = field(default_factory=list)
    # By the id of each of their PMs, how many of those texts had been posted by then.
    posted_before: dict = field(default_factory=dict)

    def take_reply(self, text):
        post = super().take_reply(text)
        self.taken.append(text)
        return post

    def take_pm(self, names, subject, text, conversation=None):
        """Its id is from a series of its own, so that twins which send different PMs give their posts the same ids."""
        if names == [GM_NAME]:
            return super().take_pm(names, subject, text, conversation)
        last_id, self.last_id = self.last_id, FIRST_SENT_PM + len(self.posted_before)
        try:
            super().take_pm(names, subject, text, conversation)
            self.posted_before[self.last_id] = len(self.taken)
        finally:
            self.last_id = last_id
        return None


class World:
    # The one whose command is running.
    current = None

    def __init__(self, folder, engine, members):
        self.folder, self.gm = folder, GM()
        folder.mkdir()
        self.board = KeepingBoard(list(members), lambda: self.gm.now)
        self.engine = server.EVERY_ENGINE[engine](self.board)
        self.thread = HOME + self.engine.thread_address
        self.file = folder / self.gm.file
        self.has_keys = isinstance(self.engine, Discourse)
        self.console = self.server = None
        self.visitors = {}
        self.mishap = None
        self.is_down = self.is_closed = False
        # Requests that timed out, and that the forum has yet to finish.
        self.slow = []

    def enter(self):
        World.current = self
        os.chdir(self.folder)
        os.environ["GMTOOL_PASSWORD"] = KEY if self.has_keys else PASSWORD

    def type(self, command, paste=""):
        self.enter()
        if self.has_keys and command.startswith("connect"):
            self.engine.keys.add(KEY)
        try:
            return self.gm.run(command, paste=paste)
        except Killed:
            return Said(KILLED, "", "")

    def json(self, command):
        said = self.type(f"{command} --json")
        return None if said.status else json.loads(said.out)

    def the_console(self):
        self.enter()
        self.console = self.console or Console(self.gm)
        return self.console

    def visitor(self, name, standing):
        """To the shared server."""
        self.enter()
        self.server = self.server or Server(self.gm)
        if name not in self.visitors:
            self.visitors[name] = self.server.guest(name, standing)
        return self.visitors[name]

    def click(self, form, **fields):
        answer = self.the_console().send(form, **fields)
        assert answer.status_code in (200, 409), f"the console fails on {form}"
        told = LexborHTMLParser(answer.text).css(".error, .told")
        return Said(int(answer.status_code != 200), "", " ".join(each.text() for each in told))

    # The forum

    def strikes(self, has_a_text=False):
        mishap = self.mishap
        if not mishap or (mishap.at_a_text and not has_a_text):
            return ""
        mishap.steps -= 1
        if mishap.steps >= 0:
            return ""
        self.mishap = None
        if mishap.meanwhile:
            # In a thread of its own, it shares as little as another program would.
            beside = threading.Thread(target=mishap.meanwhile)
            beside.start()
            beside.join()
        return mishap.kind

    def answer(self, sent):
        request = server.Request.of(sent.method, sent.url.raw_path.decode(), sent.read(), sent.headers)
        if self.is_down:
            raise httpx.ConnectError("Connection refused")
        kind = self.strikes("message" in request.form)
        if kind == "killed before":
            raise Killed
        if kind == "session ends":
            self.board.sessions.clear()
        if kind == "slow":
            self.slow.append(request)
            raise httpx.ReadTimeout("")
        if kind == "server error":
            return httpx.Response(502)
        found = Answer(MAINTENANCE) if self.is_closed else request.answered_by(self.engine)
        if kind == "killed after":
            raise Killed
        if kind == "cut":
            raise httpx.ReadError("Connection reset")
        status, headers, body = server.written(found)
        return httpx.Response(status, headers=headers, stream=httpx.ByteStream(body))

    def finish_what_is_slow(self):
        while self.slow:
            self.slow.pop(0).answered_by(self.engine)

    def heal(self):
        board = self.board
        self.finish_what_is_slow()
        self.is_down = self.is_closed = board.is_locked = board.has_a_captcha = board.holds_posts_for_approval = False
        board.password, board.flood, board.full_inboxes = PASSWORD, 0, set()
        for post in board.unapproved:
            board.posts_made += 1
            post.id, post.number = board.new_id(), board.posts_made
            board.posts.append(post)
        board.unapproved = []


@contextlib.contextmanager
def surroundings():
    """No request leaves the process, and waiting only moves the match's clock."""

    def sleep(seconds):
        World.current.gm.now += timedelta(seconds=round(seconds))

    def save(*given, saving=disk.save):
        mishap = World.current.mishap
        if mishap and mishap.kind == "killed before" and World.current.strikes():
            raise Killed
        saving(*given)

    with (
        contextlib.chdir(Path.cwd()),
        mock.patch.dict(os.environ, GMTOOL_PASSWORD=PASSWORD),
        mock.patch("httpx.HTTPTransport.handle_request", lambda transport, sent: World.current.answer(sent)),
        mock.patch("time.sleep", sleep),
        mock.patch("gmtool.forum.discourse.api.time", Clock(lambda: World.current.gm)),
        mock.patch("os.fsync", lambda handle: None),
        mock.patch("gmtool.store.disk.save", save),
        mock.patch("gmtool.web.jobs.Job.rest", lambda job, seconds: sleep(seconds)),
        mock.patch("gmtool.web.jobs.WORTH_WAITING", None),
    ):
        yield
