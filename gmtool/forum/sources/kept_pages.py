"""The last few public pages, kept so that a forum need not send one again while it is unchanged."""

import contextlib
import json
from pathlib import Path
from typing import NamedTuple

import httpx

from gmtool.forum import wire

MOST_KEPT = 4


class Kept(NamedTuple):
    text: str
    # The headers that ask for it only if it has changed.
    conditions: dict[str, str]


class KeptPages:
    """Its file may be lost or spoilt at no cost."""

    def __init__(self, file: Path | None = None) -> None:
        self.file = file
        self.pages: dict[str, Kept] = {}
        if file:
            with contextlib.suppress(OSError, ValueError, TypeError):
                self.pages = {url: Kept(*kept) for url, kept in json.loads(file.read_bytes())}

    def conditions(self, url: str) -> dict[str, str]:
        return self.pages[url].conditions if url in self.pages else {}

    def keep(self, url: str, reply: httpx.Response, text: str) -> None:
        conditions = {}
        if (tag := reply.headers.get("ETag", "")) and tag.isascii():
            conditions["If-None-Match"] = tag
        changed, now = wire.time_in(reply, "Last-Modified"), wire.time_in(reply, "Date")
        # A page may change again within the second in which it was sent.
        if changed and now and changed < now:
            conditions["If-Modified-Since"] = reply.headers["Last-Modified"]
        if not (self.pages.pop(url, None) or conditions):
            return
        if conditions:
            self.pages[url] = Kept(text, conditions)
        self.pages = dict(list(self.pages.items())[-MOST_KEPT:])
        if self.file:
            with contextlib.suppress(OSError):
                self.file.write_text(json.dumps(list(self.pages.items())), encoding="ascii")
