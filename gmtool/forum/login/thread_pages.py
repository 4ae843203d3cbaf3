"""Reading a thread as a member, in whichever order their profile shows it."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from gmtool import limits
from gmtool.forum import links, refusals
from gmtool.forum.posts import RawPost, Source
from gmtool.forum.sites import Forms, Site
from gmtool.forum.sources.notes import MoreToSync

# In seconds.
BETWEEN_PAGES = 0.5


@dataclass
class ThreadPages:
    site: Site
    known: Forms
    # From an address to where it led, and the posts there.
    fetch: Callable[[str], tuple[str, Source]]

    def read(self, landmarks: Sequence[int]) -> list[Source]:
        url, source, landmark = self._page_with(landmarks)
        if self.known.may_be_reversed and self._is_reversed(source):
            return [self._back_to(landmark, url, source)]
        found = list(islice(self._onward(url, source), limits.PAGES_FETCHED))
        if len(found) == limits.PAGES_FETCHED and found[-1].next_page:
            found[-1].notes.append(MoreToSync())
        return found

    def _first_page(self) -> tuple[str, Source]:
        return self.fetch(self.site.at(self.known.thread))

    def _page_with(self, landmarks: Sequence[int]) -> tuple[str, Source, int]:
        for post in landmarks:
            try:
                url, source = self.fetch(self.site.at(self.known.page_of_post, post=post))
            except refusals.ForumRefuses:
                continue
            if any(each <= post for each in _ids(source)):
                return url, source, post
        return *self._first_page(), 0

    def _onward(self, url: str, source: Source) -> Iterator[Source]:
        seen = {url}
        yield source
        while source.next_page and (url := links.join(url, source.next_page).partition("#")[0]) not in seen:
            time.sleep(BETWEEN_PAGES)
            seen.add(url)
            url, source = self.fetch(url)
            yield source

    def _is_reversed(self, source: Source) -> bool:
        # A last page with one post shows no order.
        if len(_ids(source)) == 1 and source.page > 1:
            _, source = self._first_page()
        ids = _ids(source)
        return len(ids) > 1 and ids == sorted(ids, reverse=True)

    def _back_to(self, landmark: int, url: str, source: Source) -> Source:
        """From the newest on, since a new post then pushes the others onto pages that are yet to be read."""
        if source.page > 1:
            url, source = self._first_page()
        posts: dict[int, RawPost] = {}
        for number, page in enumerate(self._onward(url, source), 1):
            posts |= {post.id: post for post in page.posts if isinstance(post.id, int)}
            if min(posts) <= landmark:
                break
            if number > limits.PAGES_FETCHED:
                raise refusals.NewestFirst()
        # Its page numbers count from the other end, so they are left out.
        return Source(source.name, [posts[each] for each in sorted(posts)], is_a_page=True, topic=source.topic)


def _ids(source: Source) -> list[int]:
    return [post.id for post in source.posts if isinstance(post.id, int)]
