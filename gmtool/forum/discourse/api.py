"""Requests with a member's key. They go to one origin, follow no redirect, and keep within the key's limits."""

import time
from collections import deque
from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple

from gmtool.forum import links, refusals, wire
from gmtool.forum.discourse import shapes
from gmtool.forum.login import browser
from gmtool.text import shorten

# Discourse's defaults for a key.
REQUESTS_A_MINUTE = 20
REQUESTS_A_DAY = 2880
# In seconds.
MINUTE = 61
LONGEST_WAIT = 90
MOST_TRIES = 3
LONGEST_SAID = 300


class Reply(NamedTuple):
    status: int
    text: str
    # In seconds, if it was turned away as one too many.
    wait: float | None

    @property
    def is_success(self) -> bool:
        return self.status == HTTPStatus.OK

    @property
    def said(self) -> str:
        """Empty unless it is Discourse's own refusal, and not some page in front of it."""
        try:
            return shorten(" ".join(shapes.read(shapes.Outcome, self.text).errors), LONGEST_SAID)
        except refusals.ForumRefuses:
            return ""


class Api:
    def __init__(self, base: str, key: str, plain_http: bool) -> None:
        self.base = base
        self.client = browser.private_client(base, plain_http)
        self.client.headers.update({"User-Api-Key": key, "Accept": "application/json"})
        # By the monotonic clock.
        self.latest: deque[float] = deque(maxlen=REQUESTS_A_MINUTE)
        self.spent = timedelta()

    def ask(self, path: str) -> Reply:
        """Reading changes nothing, so a short limit is waited out."""
        for _ in range(MOST_TRIES):
            reply = self.send("GET", path)
            if reply.wait is None:
                return reply
            if reply.wait > LONGEST_WAIT:
                break
            time.sleep(reply.wait)
        raise refusals.LongWait(reply.wait or MINUTE)

    def make_room(self) -> None:
        if len(self.latest) == REQUESTS_A_MINUTE:
            time.sleep(max(self.latest.popleft() + MINUTE - time.monotonic(), 0))

    def send(self, method: str, path: str, body: dict[str, object] | None = None) -> Reply:
        self.make_room()
        self.latest.append(time.monotonic())
        self.spent += timedelta(days=1) / REQUESTS_A_DAY
        reply, text = wire.exchange(
            self.client, self.client.build_request(method, self.base + path, json=body), self.base
        )
        if reply.is_server_error:
            raise refusals.NoAnswer(self.base, f"it answered {reply.status_code}")
        if reply.next_request:
            raise refusals.LeavesTheForum(self.base, links.public_link(str(reply.next_request.url)))
        is_one_too_many = reply.status_code == HTTPStatus.TOO_MANY_REQUESTS
        return Reply(reply.status_code, text, max(wire.retry_after(reply) or MINUTE, 1) if is_one_too_many else None)
