"""A member's PMs. Each conversation is a topic, and a PM's id is its post's."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple
from urllib.parse import quote

from gmtool.forum.discourse import shapes, topics
from gmtool.forum.discourse.shapes import ListedTopic, User
from gmtool.forum.posts import RawPost
from gmtool.forum.protocol import Listed
from gmtool.forum.refusals import ForumRefuses

INBOX, SENT = "private-messages", "private-messages-sent"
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


@dataclass
class Conversations:
    get: topics.Get
    me: User
    # By topic, so that one in which nobody has written since is not asked for again.
    read: dict[int, Read] = field(default_factory=dict)
    texts: dict[int, RawPost] = field(default_factory=dict)
    # The topics of the GM's own PMs that it has seen listed, by title.
    begun: dict[str, int] = field(default_factory=dict)

    def folder(self, name: str) -> Iterator[list[ListedTopic]]:
        """Page by page, the most recently active first."""
        for page in range(MOST_PAGES):
            address = f"topics/{name}/{quote(self.me.username, safe='')}.json" + (f"?page={page}" if page else "")
            listed = shapes.read(shapes.Folder, self.get(address)).topic_list
            if name == SENT:
                self.begun |= {topic.title: topic.id for topic in listed.topics}
            yield listed.topics
            if not listed.more_topics_url:
                return

    def after(self, cursor: int | None) -> list[Listed]:
        found: dict[int, Listed] = {}
        for page in self.folder(INBOX):
            is_new = set()
            # An edit moves a topic up the list, so the list's own order will not do.
            for topic in sorted(page, key=lambda each: each.last_posted_at or NEVER, reverse=True):
                rows = [row for row in self._rows(topic, cursor) if row.id > (cursor or 0)]
                found |= {row.id: row for row in rows}
                if cursor is None or not rows:
                    break
                is_new.add(topic.id)
            if not page or page[-1].id not in is_new:
                break
        return list(found.values())

    def _rows(self, listed: ListedTopic, cursor: int | None) -> list[Listed]:
        known = self.read.get(listed.id)
        if known and known.highest_post_number == listed.highest_post_number and known.cursor <= (cursor or 0):
            return known.rows
        first = topics.head(self.get, listed.id)
        every = first.post_stream.stream
        wanted = every[-1:] if cursor is None else [each for each in every if each > cursor]
        stream = topics.with_posts(self.get, listed.id, first, wanted)
        is_shared = len(first.details.allowed_users) > GM_AND_PLAYER or bool(first.details.allowed_groups)
        rows = []
        for post, text in zip(shapes.posts(stream), topics.as_read(stream), strict=True):
            # A later one is left for next time, or the cursor could pass a PM in a topic that was read before it.
            if post.post_number <= listed.highest_post_number:
                author = (post.username or "", post.user_id or 0) if post.post_type == WRITTEN else self._as_me()
                rows.append(Listed(post.id, listed.title, *author, is_shared))
                self.texts[post.id] = text
        if cursor is not None:
            self.read[listed.id] = Read(listed.highest_post_number, cursor, rows)
        return rows

    def _as_me(self) -> tuple[str, int]:
        """A line such as "invited Ann" is nobody's PM."""
        return self.me.username, self.me.id

    def open(self, pm: int) -> list[RawPost]:
        if pm not in self.texts:
            raise ForumRefuses("")
        return [self.texts[pm]]

    def titles(self, go_on: Callable[[list[str]], bool]) -> list[str]:
        found: list[str] = []
        for page in self.folder(SENT):
            found += [topic.title for topic in page]
            if not go_on([topic.title for topic in page]):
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
