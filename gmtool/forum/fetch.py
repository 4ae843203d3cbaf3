"""Follows a thread's pages, politely: one request at a time, on one host, with a pause between."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version

import httpx

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.forum import pages, sources
from gmtool.forum.posts import Source
from gmtool.text import decode, within

PAUSE = 1.0
LONGEST_WAIT = 60
TIMEOUT = 20
COPY_INSTEAD = "Open the page in your browser, copy it (Ctrl+A, Ctrl+C), and run: gmtool read"


def thread(url: str, most: int = limits.PAGES_FETCHED) -> Iterator[Source]:
    """Each page's `name` is its address. A failure after the first page ends the run with a note."""
    agent = f"gmtool/{version('gmtool')} (a Mafia game master's vote counter)"
    seen: set[str] = set()
    with httpx.Client(headers={"User-Agent": agent}, timeout=TIMEOUT) as client:
        while True:
            try:
                page = _page(client, url)
            except Refusal as refusal:
                if not seen:
                    raise
                yield Source("", [], [f"The pages so far are kept, but the rest were not read. {refusal}"])
                return
            seen |= {url, page.name}
            url = pages.join(page.name, page.next_page).partition("#")[0] if page.next_page else ""
            yield page
            most -= 1
            if not url or url in seen:
                return
            if not _same_host(url, page.name) or most <= 0:
                why = "It is on another site." if most > 0 else "The page limit is reached: go on with read --thread."
                yield Source("", [], [f"The thread's next page was not read. {why}"])
                return
            time.sleep(PAUSE)


def _same_host(one: str, other: str) -> bool:
    try:
        a, b = httpx.URL(one), httpx.URL(other)
    except httpx.InvalidURL:
        return False
    return a.scheme in ("http", "https") and (a.host, a.port) == (b.host, b.port)


def _page(client: httpx.Client, url: str) -> Source:
    for _ in range(6):
        try:
            with client.stream("GET", url) as reply:
                if reply.is_success:
                    return _read(_download(reply, url), url)
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as fault:
            cause = f"Cannot fetch {url}: {str(fault).rstrip('.') or 'it timed out'}."
            raise Refusal(cause, f"Check the address. {COPY_INSTEAD}") from None
        if reply.next_request:
            moved = str(reply.next_request.url).partition("#")[0]
            if not _same_host(moved, url):
                raise Refusal(f"{url} leads to another site, {moved}.", f"Read that address instead. {COPY_INSTEAD}")
            url = moved
        elif reply.status_code in (429, 503) and "Retry-After" in reply.headers:
            time.sleep(_wait(reply.headers["Retry-After"]))
        elif reply.status_code in (401, 403, 429, 503):
            raise Refusal(f"{url} wants a login, or turns programs away ({reply.status_code}).", COPY_INSTEAD)
        else:
            raise Refusal(f"{url} answered {reply.status_code}.", f"Check the address. {COPY_INSTEAD}")
    raise Refusal(f"{url} keeps putting gmtool off.", COPY_INSTEAD)


def _download(reply: httpx.Response, url: str) -> bytes:
    data, began = bytearray(), time.monotonic()
    for chunk in reply.iter_bytes():
        data += chunk
        if time.monotonic() - began > 3 * TIMEOUT:
            raise Refusal(f"{url} is too slow.", COPY_INSTEAD)
        if len(data) > limits.PAGE_CHARS:
            break
    return within(bytes(data), limits.PAGE_CHARS, url)


def _read(data: bytes, url: str) -> Source:
    text = decode(data)
    try:
        if text.lstrip().startswith("<"):
            return sources.from_html(text, url, address=url)
        return sources.from_text(text, url, [url])
    except Refusal:
        raise Refusal(
            f"{url} shows no posts: it may be a login page, a bot check, or a forum that is new to gmtool.",
            f"{COPY_INSTEAD} (docs/forums.md shows how to add a forum.)",
        ) from None


def _wait(retry_after: str) -> float:
    try:
        seconds = int(retry_after) if retry_after.isdecimal() else None
        wait = (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds() if seconds is None else seconds
    except (ValueError, TypeError):
        wait = PAUSE
    if wait > LONGEST_WAIT:
        raise Refusal(f"The forum asks for a wait of {round(wait / 60)} minutes.", f"Try again then. {COPY_INSTEAD}")
    return max(wait, PAUSE)
