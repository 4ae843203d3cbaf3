"""Fetches public pages, politely: one request at a time, on one host, with a pause between."""

import contextlib
import time
from collections.abc import Iterator
from http import HTTPStatus

import httpx

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.forum import links, wire
from gmtool.forum.posts import Context, Source
from gmtool.forum.refusals import LongWait, NoAnswer
from gmtool.forum.sources import notes, refusals, sources
from gmtool.forum.sources.kept_pages import KeptPages

# In seconds.
PAUSE = 1.0
LONGEST_WAIT = 60

MOST_TRIES = 6
BUSY = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE)
SHUT_OUT = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, *BUSY)


class Guest:
    """It has no login, and says what it is."""

    def __init__(self, home: str, kept: KeptPages | None = None) -> None:
        try:
            self.client = wire.client(uses_a_proxy=not wire.is_local(wire.address(home)))
        except NoAnswer as refusal:
            raise refusals.Unreachable(home, refusal) from None
        self.kept = kept or KeptPages()

    def close(self) -> None:
        self.client.close()

    def pages(self, url: str, most: int = limits.PAGES_FETCHED) -> Iterator[Source]:
        """From that one on. A failure after the first page ends the run with a note."""
        return self.pages_from(self.page(url), most)

    def pages_from(self, page: Source, most: int = limits.PAGES_FETCHED) -> Iterator[Source]:
        seen: set[str] = set()
        while True:
            seen.add(page.name)
            yield page
            url = links.join(page.name, page.next_page).partition("#")[0] if page.next_page else ""
            if not url or url in seen:
                return
            if len(seen) >= most:
                yield Source("", [], [notes.PageLimitReached()], next_page=url)
                return
            if not _same_host(url, page.name):
                yield Source("", [], [notes.NextPageElsewhere()], next_page=url)
                return
            time.sleep(PAUSE)
            try:
                page = self.page(url)
            except Refusal as refusal:
                yield Source("", [], [notes.FetchCutShort(refusal)], next_page=url)
                return
            if page.name in seen:
                return

    def page(self, url: str) -> Source:
        """Its `name` is its address."""
        url, text = self.get(url)
        text = text.removeprefix("\ufeff").replace("\r\n", "\n")
        try:
            if text.lstrip().startswith("<"):
                return sources.from_html(text, url, Context(), address=url)
            # With some name known, a line such as "Error: not found" is not taken for a post.
            return sources.from_text(text, url, Context(known=[url]))
        except Refusal:
            raise refusals.NoPostsThere(url) from None

    def get(self, url: str) -> tuple[str, str]:
        """Where the address led, and the text there."""
        for _ in range(MOST_TRIES):
            reply, text = self._ask(url)
            if reply.status_code == HTTPStatus.NOT_MODIFIED and url in self.kept.pages:
                return url, self.kept.pages[url].text
            if reply.is_success:
                self.kept.keep(url, reply, text)
                return url, text
            if reply.next_request:
                moved = str(reply.next_request.url).partition("#")[0]
                if not _same_host(moved, url):
                    raise refusals.LeadsElsewhere(url, moved)
                url = moved
            elif reply.status_code in BUSY and "Retry-After" in reply.headers:
                if (wait := wire.retry_after(reply) or PAUSE) > LONGEST_WAIT:
                    raise LongWait(wait)
                time.sleep(max(wait, PAUSE))
            elif reply.status_code in SHUT_OUT:
                raise refusals.TurnedAway(url, reply.status_code)
            else:
                raise refusals.BadStatus(url, reply.status_code)
        raise refusals.PutOff(url)

    def _ask(self, url: str) -> tuple[httpx.Response, str]:
        try:
            request = self.client.build_request("GET", wire.address(url), headers=self.kept.conditions(url))
            return wire.exchange(self.client, request, url)
        except NoAnswer as refusal:
            raise refusals.Unreachable(url, refusal) from None


def thread(url: str, most: int = limits.PAGES_FETCHED) -> Iterator[Source]:
    with contextlib.closing(Guest(url)) as guest:
        yield from guest.pages(links.whole_thread(url), most)


def _same_host(new: str, old: str) -> bool:
    try:
        there, here = httpx.URL(new), httpx.URL(old)
    except httpx.InvalidURL:
        return False
    return there.scheme in ("http", "https") and (there.host, there.port) == (here.host, here.port)
