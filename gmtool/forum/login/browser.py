"""A browser that never leaves one origin, so that no page or redirect can draw the password or a cookie elsewhere."""

import time
from http import HTTPStatus
from importlib.metadata import version
from ipaddress import ip_address

import httpx
from selectolax.lexbor import LexborHTMLParser

from gmtool.forum import links, refusals
from gmtool.forum.markup import html
from gmtool.forum.sources import fetch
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
    url = httpx.URL(address)
    if url.scheme == "https" or url.host == "localhost":
        return True
    try:
        return ip_address(url.host).is_loopback
    except ValueError:
        return False


class Browser:
    def __init__(self, home: str, plain_http: bool) -> None:
        try:
            self.home = httpx.URL(home)
        except (httpx.InvalidURL, UnicodeError) as fault:
            raise refusals.NoAnswer(home, str(fault)) from None
        if not (plain_http or is_encrypted_or_local(home)):
            raise refusals.NotEncrypted(home)
        self.client = httpx.Client(
            # phpBB ties a session to this.
            headers={"User-Agent": f"gmtool/{version('gmtool')} (a Mafia game master's assistant)"},
            timeout=fetch.TIMEOUT,
            # A proxy would see all of a request that is not encrypted.
            trust_env=self.home.scheme == "https",
            # It never leaves its origin, so over plain HTTP the certificates would be loaded for nothing.
            verify=self.home.scheme == "https",
        )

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
            reply, data = self._exchange(request, is_the_first=not redirects)
            if reply.next_request:
                request = reply.next_request
                self.need_own(str(request.url))
            elif reply.is_server_error or reply.status_code == HTTPStatus.TOO_MANY_REQUESTS:
                raise refusals.NoAnswer(str(self.home), f"it answered {reply.status_code}")
            else:
                # A forum refuses with any status, so only the page tells.
                markup = data.decode(reply.encoding or "utf-8", "replace")
                return Page(str(request.url), markup, html.parse_exactly(markup), redirects > 0, time.monotonic())
        raise refusals.NoAnswer(str(self.home), "it redirects in a circle")

    def _exchange(self, request: httpx.Request, is_the_first: bool) -> tuple[httpx.Response, bytes]:
        try:
            reply = self.client.send(request, stream=True)
            try:
                return reply, fetch.download(reply, str(self.home))
            finally:
                reply.close()
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as fault:
            never_left = is_the_first and isinstance(fault, httpx.ConnectError | httpx.ConnectTimeout)
            raise refusals.NoAnswer(str(self.home), str(fault), never_left) from None
