"""A browser that never leaves one origin, so that no page or redirect can draw the password or a cookie elsewhere."""

import time
from http import HTTPStatus

import httpx
from selectolax.lexbor import LexborHTMLParser

from gmtool.forum import links, refusals, wire
from gmtool.forum.markup import html
from gmtool.text import tidy
from gmtool.values import Value

MOST_REDIRECTS = 6


class Page(Value):
    url: str
    markup: str
    tree: LexborHTMLParser
    was_redirected: bool
    # By the monotonic clock.
    came_at: float

    def has(self, selector: str) -> bool:
        return bool(selector) and self.tree.css_first(selector) is not None

    def texts(self, selector: str) -> list[str]:
        found = [tidy(node.text(separator=" ")) for node in self.tree.css(selector)] if selector else []
        return [text for text in dict.fromkeys(found) if text]


def is_encrypted_or_local(address: str) -> bool:
    url = wire.address(address)
    return url.scheme == "https" or wire.is_local(url)


def private_client(home: str, plain_http: bool) -> httpx.Client:
    """For requests that carry a password, a cookie or a key."""
    if not (plain_http or is_encrypted_or_local(home)):
        raise refusals.NotEncrypted(home)
    url = wire.address(home)
    is_encrypted = url.scheme == "https"
    # A proxy would see all of a request that is not encrypted.
    return wire.client(uses_a_proxy=is_encrypted and not wire.is_local(url), is_ever_encrypted=is_encrypted)


class Browser:
    def __init__(self, home: str, plain_http: bool) -> None:
        self.home = wire.address(home)
        self.client = private_client(home, plain_http)

    def close(self) -> None:
        self.client.close()

    def get(self, url: str) -> Page:
        return self._follow("GET", url, None)

    def post(self, url: str, fields: dict[str, str]) -> Page:
        return self._follow("POST", url, fields)

    def need_own(self, url: str) -> None:
        try:
            there = httpx.URL(url)
        except (httpx.InvalidURL, UnicodeError):
            raise refusals.LeavesTheForum(str(self.home), "") from None
        if (there.scheme, there.host, there.port) != (self.home.scheme, self.home.host, self.home.port):
            raise refusals.LeavesTheForum(
                str(self.home), links.public_link(f"{there.scheme}://{there.netloc.decode()}")
            )

    def _follow(self, method: str, url: str, fields: dict[str, str] | None) -> Page:
        self.need_own(url)
        request = self.client.build_request(method, url, data=fields)
        for redirects in range(MOST_REDIRECTS):
            reply, markup = self._exchange(request, is_the_first=not redirects)
            if reply.next_request:
                request = reply.next_request
                self.need_own(str(request.url))
            elif reply.is_server_error or reply.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                raise refusals.NoAnswer(str(self.home), f"it answered {reply.status_code}")
            else:
                # A forum refuses with any status, so only the page tells.
                return Page(str(request.url), markup, html.parse_exactly(markup), redirects > 0, time.monotonic())
        raise refusals.NoAnswer(str(self.home), "it redirects in a circle")

    def _exchange(self, request: httpx.Request, is_the_first: bool) -> tuple[httpx.Response, str]:
        try:
            return wire.exchange(self.client, request, str(self.home))
        except refusals.NoAnswer as refusal:
            if is_the_first:
                raise
            raise refusals.NoAnswer(refusal.forum, refusal.library_says) from None
