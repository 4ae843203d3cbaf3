"""Follows a thread's pages, politely: one request at a time, on one host, with a pause between."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from importlib.metadata import version

import httpx

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.files import decode, within
from gmtool.forum import links
from gmtool.forum.posts import Context, Source
from gmtool.forum.sources import notes, refusals, sources

# In seconds.
PAUSE = 1.0
LONGEST_WAIT = 60
TIMEOUT = 20
LONGEST_DOWNLOAD = 60

MOST_TRIES = 6
BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
SHUT_OUT = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, *BUSY)


def thread(url: str, most: int = limits.PAGES_FETCHED) -> Iterator[Source]:
    """Each page's `name` is its address. A failure after the first page ends the run with a note."""
    agent = f"gmtool/{version('gmtool')} (a Mafia game master's vote counter)"
    url = links.whole_thread(url)
    seen: set[str] = set()
    fetched = 0
    with httpx.Client(headers={"User-Agent": agent}, timeout=TIMEOUT) as client:
        while True:
            try:
                page = _page(client, url)
            except Refusal as refusal:
                if not fetched:
                    raise
                yield Source("", [], [notes.FetchCutShort(refusal)])
                return
            seen |= {url, page.name}
            fetched += 1
            yield page
            url = links.join(page.name, page.next_page).partition("#")[0] if page.next_page else ""
            if not url or url in seen:
                return
            if fetched >= most:
                yield Source("", [], [notes.PageLimitReached()])
                return
            if not _same_host(url, page.name):
                yield Source("", [], [notes.NextPageElsewhere()])
                return
            time.sleep(PAUSE)


def _same_host(new: str, old: str) -> bool:
    try:
        there, here = httpx.URL(new), httpx.URL(old)
    except httpx.InvalidURL:
        return False
    return there.scheme in ("http", "https") and (there.host, there.port) == (here.host, here.port)


def _page(client: httpx.Client, url: str) -> Source:
    for _ in range(MOST_TRIES):
        try:
            with client.stream("GET", url) as reply:
                if reply.is_success:
                    return _read(download(reply, url), url)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as fault:
            raise refusals.Unreachable(url, str(fault)) from None
        if reply.next_request:
            moved = str(reply.next_request.url).partition("#")[0]
            if not _same_host(moved, url):
                raise refusals.LeadsElsewhere(url, moved)
            url = moved
        elif reply.status_code in BUSY and "Retry-After" in reply.headers:
            time.sleep(_wait(reply.headers["Retry-After"]))
        elif reply.status_code in SHUT_OUT:
            raise refusals.TurnedAway(url, reply.status_code)
        else:
            raise refusals.BadStatus(url, reply.status_code)
    raise refusals.PutOff(url)


def download(reply: httpx.Response, url: str) -> bytes:
    data, began = bytearray(), time.monotonic()
    for chunk in reply.iter_bytes():
        data += chunk
        if time.monotonic() - began > LONGEST_DOWNLOAD:
            raise refusals.TooSlow(url)
        if len(data) > limits.PAGE_CHARS:
            break
    return within(bytes(data), limits.PAGE_CHARS, url)


def _read(data: bytes, url: str) -> Source:
    text = decode(data)
    try:
        if text.lstrip().startswith("<"):
            return sources.from_html(text, url, Context(), address=url)
        # With some name known, a line such as "Error: not found" is not taken for a post.
        return sources.from_text(text, url, Context(known=[url]))
    except Refusal:
        raise refusals.NoPostsThere(url) from None


def _wait(retry_after: str) -> float:
    """The header gives either seconds or a date."""
    wait: float
    try:
        if retry_after.isdecimal():
            wait = int(retry_after)
        else:
            wait = (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        wait = PAUSE
    if wait > LONGEST_WAIT:
        raise refusals.LongWait(minutes=round(wait / 60))
    return max(wait, PAUSE)
