"""A member's PMs. Each conversation is a topic, and a PM's id is its post's."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import quote

from gmtool.forum.discourse import shapes, topics
from gmtool.forum.discourse.shapes import ListedTopic, TopicList, User
from gmtool.forum.posts import RawPost
from gmtool.forum.protocol import Listed
from gmtool.forum.refusals import ForumRefuses

INBOX, SENT, ARCHIVE = "private-messages", "private-messages-sent", "private-messages-archive"
MOST_LOOKS = 4
MOST_PAGES = 20
GM_AND_PLAYER = 2
LOOKED_BACK = 2 * topics.POSTS_AT_ONCE
# Discourse's `post_type` for what a member wrote.
WRITTEN = 1
# A reply has no subject, so its last line holds its tag.
LAST_LINE = "Ref: {}"
TAG_IN_A_REPLY = re.compile(r"Ref: (\[[\w /]+\])")
NEVER = datetime.min.replace(tzinfo=UTC)


class Read(NamedTuple):
    highest_post_number: int
    cursor: int
    # Those past the cursor.
    rows: list[Listed]
    # It does not if the GM ignores whoever wrote that.
    shows_its_last: bool


class FirstPage(NamedTuple):
    folder: str
    page: TopicList


@dataclass
class Conversations:
    get: topics.Get
    me: User
    # By topic, so that one in which nobody has written since is not asked for again.
    read: dict[int, Read] = field(default_factory=dict)
    texts: dict[int, RawPost] = field(default_factory=dict)
    # The topics of the GM's own PMs that it has seen listed, by title.
    begun: dict[str, int] = field(default_factory=dict)

    def _page(self, name: str, number: int) -> TopicList:
        """The most recently active come first."""
        address = f"topics/{name}/{quote(self.me.username, safe='')}.json" + (f"?page={number}" if number else "")
        listed = shapes.read(shapes.Folder, self.get(address)).topic_list
        if name != INBOX:
            self.begun |= {topic.title: topic.id for topic in listed.topics}
        return listed

    def after(self, cursor: int | None) -> list[Listed]:
        """A topic may be in any of three lists, and no PM may fall between them. So they are read until they agree."""
        listed = self._latest()
        for _ in range(MOST_LOOKS):
            found = self._new_in(listed, cursor)
            if not found or cursor is None:
                return found
            before, listed = listed, self._latest()
            if listed == before:
                return found
        raise ForumRefuses("")

    def _latest(self) -> list[FirstPage]:
        return [FirstPage(name, self._page(name, 0)) for name in (INBOX, SENT, ARCHIVE)]

    def _new_in(self, first_pages: list[FirstPage], cursor: int | None) -> list[Listed]:
        found: dict[int, Listed] = {}
        for name, page in first_pages:
            for number in range(1, MOST_PAGES + 1):
                is_all_new = self._gather(page.topics, cursor, found)
                if not (is_all_new and page.more_topics_url):
                    break
                page = self._page(name, number)
        return list(found.values())

    def _gather(self, page: list[ListedTopic], cursor: int | None, found: dict[int, Listed]) -> bool:
        """Whether the next page may have more."""
        # An edit moves a topic up the list, so the list's own order will not do.
        by_time = sorted(page, key=lambda each: each.last_posted_at or NEVER, reverse=True)
        for place, topic in enumerate(by_time):
            read = self._read(topic, cursor)
            rows = [row for row in read.rows if row.id > (cursor or 0)]
            found |= {row.id: row for row in rows}
            if cursor is None or (read.shows_its_last and not rows):
                return cursor is not None and page[-1] in by_time[:place]
        return True

    def _read(self, listed: ListedTopic, cursor: int | None) -> Read:
        known = self.read.get(listed.id)
        if known and known.highest_post_number == listed.highest_post_number and known.cursor <= (cursor or 0):
            return known
        first = topics.head(self.get, listed.id)
        every = first.post_stream.stream
        wanted = [each for each in every[:-1] if cursor is not None and each > cursor] + every[-1:]
        stream = topics.with_posts(self.get, listed.id, first, wanted)
        is_shared = len(first.details.allowed_users) > GM_AND_PLAYER or bool(first.details.allowed_groups)
        posts, rows = shapes.posts(stream), []
        for post, text in zip(posts, topics.as_read(stream), strict=True):
            # A later one is left for next time, or the cursor could pass a PM in a topic that was read before it.
            if post.post_number <= listed.highest_post_number:
                author = (post.username or "", post.user_id or 0) if post.post_type == WRITTEN else self._as_me()
                rows.append(Listed(post.id, listed.title, *author, is_shared))
                self.texts[post.id] = text
        shows_its_last = any(post.post_number >= listed.highest_post_number for post in posts)
        read = Read(listed.highest_post_number, cursor or 0, rows, shows_its_last)
        if cursor is not None:
            self.read[listed.id] = read
        return read

    def _as_me(self) -> tuple[str, int]:
        """A line such as "invited Ann" is nobody's PM."""
        return self.me.username, self.me.id

    def open(self, pm: int) -> list[RawPost]:
        if pm not in self.texts:
            raise ForumRefuses("")
        return [self.texts[pm]]

    def titles(self, go_on: Callable[[list[str]], bool]) -> list[str]:
        found: list[str] = []
        for name in (SENT, ARCHIVE):
            for number in range(MOST_PAGES):
                page = self._page(name, number)
                titles = [topic.title for topic in page.topics]
                found += titles
                if not go_on(titles):
                    return found
                if not page.more_topics_url:
                    break
        return found

    def begun_by(self, earlier: Sequence[str]) -> list[int]:
        """The topics that have one of those ids in their titles."""

        def found() -> list[int]:
            return sorted(topic for title, topic in self.begun.items() if any(each in title for each in earlier))

        if earlier and not found():
            self.titles(go_on=lambda _: not found())
        return found()

    def tags_in(self, topic: int) -> list[str]:
        """Those of the GM's own among its latest posts."""
        first = topics.head(self.get, topic)
        latest = topics.with_posts(self.get, topic, first, first.post_stream.stream[-LOOKED_BACK:])
        own = [post for post in shapes.posts(latest) if post.user_id == self.me.id]
        return [tag for post in own for tag in TAG_IN_A_REPLY.findall(post.cooked)[-1:]]
