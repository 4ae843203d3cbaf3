"""Reading a public thread with no login, on any engine whose pages gmtool knows."""

import time
from collections.abc import Mapping, Sequence
from datetime import timedelta
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from gmtool.forum import links, sites
from gmtool.forum.discourse import topics
from gmtool.forum.posts import Source
from gmtool.forum.refusals import ForumRefuses
from gmtool.forum.sources import fetch
from gmtool.forum.sources.kept_pages import KeptPages
from gmtool.forum.sources.refusals import BadStatus, NoPostsThere

# How many earlier pages are tried, if deletions have moved the posts back.
PAGES_TRIED = 3


class Visitor:
    spent = timedelta()

    def __init__(self, address: str, pages_file: Path) -> None:
        self.guest = fetch.Guest(address, KeptPages(pages_file))
        self.address = address
        # The pages that have been read before, by the id of the post that began each.
        self.pages: Mapping[int, str] = {}
        self.asked_at = 0.0

    def close(self) -> None:
        self.guest.close()

    def go_to(self, address: str, pages: Mapping[int, str]) -> None:
        """Pages of another thread are left out, as the match may have moved on to a new one."""
        self.address = address
        self.pages = {first: url for first, url in pages.items() if _is_of_the_thread(url, address)}

    def topic_of(self, post: int) -> str:
        site = sites.of(self.address)
        if site and site.engine.has_keys:
            return topics.topic_of(self._json, post)
        return self.guest.page(self.address).topic

    def thread(self, landmarks: Sequence[int] = ()) -> list[Source]:
        site = sites.of(self.address)
        if site and site.engine.has_keys and (found := self._from_its_json(site, landmarks)):
            return found
        pages = list(self.guest.pages_from(self._page_with(landmarks)))
        for page in pages:
            page.name = links.public_link(page.name)
        return pages

    def _page_with(self, landmarks: Sequence[int]) -> Source:
        """Only addresses that the forum itself has given are used."""
        post = landmarks[0] if landmarks else 0
        for first in sorted((first for first in self.pages if first <= post), reverse=True)[:PAGES_TRIED]:
            try:
                page = self.guest.page(self.pages[first])
            except BadStatus as refusal:
                if refusal.status != HTTPStatus.NOT_FOUND:
                    raise
            else:
                page.posts = list(page.posts)
                if any(isinstance(each.id, int) and each.id <= post for each in page.posts):
                    return page
            time.sleep(fetch.PAUSE)
        page = self.guest.page(links.first_page(self.address))
        page.posts = list(page.posts)
        return page

    def _from_its_json(self, site: sites.Site, landmarks: Sequence[int]) -> list[Source]:
        """Nothing if the address only looks like Discourse's."""
        try:
            first = topics.head(self._json, site.topic)
        except (BadStatus, ForumRefuses):
            return []
        try:
            return topics.thread(self._json, site, first, landmarks)
        except ForumRefuses:
            raise NoPostsThere(self.address) from None

    def _json(self, path: str) -> str:
        site = sites.of(self.address)
        assert site
        if (early := self.asked_at + fetch.PAUSE - time.monotonic()) > 0:
            time.sleep(early)
        self.asked_at = time.monotonic()
        return self.guest.get(site.base + path)[1]


def _is_of_the_thread(page: str, thread: str) -> bool:
    if urlsplit(page).hostname != urlsplit(thread).hostname:
        return False
    if links.topic_of(page) and links.topic_of(thread):
        return links.topic_of(page) == links.topic_of(thread)
    return links.first_page(page).rstrip("/") == links.first_page(thread).rstrip("/")
