"""The GM's own account on a Discourse forum."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from http import HTTPStatus
from urllib.parse import quote

from gmtool import remedies
from gmtool.errors import Refusal
from gmtool.forum import refusals
from gmtool.forum.discourse import shapes, topics
from gmtool.forum.discourse.api import LONGEST_WAIT, Api
from gmtool.forum.discourse.conversations import LAST_LINE, Conversations
from gmtool.forum.discourse.keys import A_KEY
from gmtool.forum.markup import markdown, shown
from gmtool.forum.posts import RawPost, Source
from gmtool.forum.protocol import Answer, Inbox, Recipient
from gmtool.forum.sites import Site
from gmtool.messages import Audience, Message
from gmtool.text import account

NEW_USER = 0
HELD = "It waits for a moderator."


class KeyRefused(refusals.LoginRefused):
    def message(self, to: Audience) -> Message:
        return Message("The forum does not take gmtool's key. It may have been revoked.", remedies.connect(to))


class AccountTooNew(refusals.ForumRefuses):
    def message(self, to: Audience) -> Message:
        cause = "Your account there is still a new user's, and Discourse may silence one whose posts a program sends."
        return Message(cause, remedies.do_it_by_hand(to))


class KeyHolder:
    def __init__(self, site: Site, name: str, key: str, plain_http: bool) -> None:
        if not A_KEY.fullmatch(key):
            raise KeyRefused(name, "")
        self.site = site
        self.name = name
        self.api = Api(site.base, key, plain_http)
        self.may_post = False

    @property
    def spent(self) -> timedelta:
        return self.api.spent

    def close(self) -> None:
        self.api.client.close()

    def log_in(self) -> None:
        self.name = self.pms.me.username

    @cached_property
    def pms(self) -> Conversations:
        return Conversations(self._get, self._me())

    def _me(self) -> shapes.User:
        reply = self.api.ask("session/current.json")
        if reply.status == HTTPStatus.FORBIDDEN and reply.said:
            raise KeyRefused(self.name, reply.said)
        if not reply.is_success:
            raise refusals.ForumIsClosed(reply.said)
        return shapes.read(shapes.Me, reply.text).current_user

    def log_out(self) -> None:
        if not (reply := self.api.send("POST", "user-api-key/revoke")).is_success:
            raise refusals.ForumRefuses(reply.said)

    def _get(self, path: str) -> str:
        reply = self.api.ask(path)
        if reply.status == HTTPStatus.FORBIDDEN:
            # A key that has ended may get the same answer as a page that is not the member's to read.
            self._me()
        if not reply.is_success:
            raise refusals.ForumRefuses(reply.said)
        return reply.text

    # Reading

    def thread(self, landmarks: Sequence[int] = ()) -> list[Source]:
        self.log_in()
        first = topics.head(self._get, self.site.topic)
        self.may_post = bool(first.details.can_create_post)
        return topics.thread(self._get, self.site, first, landmarks)

    def topic_of(self, post: int) -> str:
        return topics.topic_of(self._get, post)

    def inbox(self, after: int | None) -> Inbox:
        return Inbox(self.pms.after(after), ignored=tuple(self.pms.me.ignored_users))

    def open_pm(self, pm: int) -> list[RawPost]:
        return self.pms.open(pm)

    def own_pm(self, tag: str) -> list[RawPost]:
        """The inbox lists no topic in which only the member has written."""
        self.inbox(after=None)
        found = [topics.head(self._get, topic) for topic in self.pms.begun_by([tag])]
        return [post for topic in found for post in topics.as_read(topic.post_stream)]

    def id_of(self, name: str) -> int:
        reply = self.api.ask(f"u/{quote(name, safe='')}.json")
        if reply.status == HTTPStatus.NOT_FOUND:
            return 0
        if not reply.is_success:
            raise refusals.ForumRefuses(reply.said)
        user = shapes.read(shapes.Profile, reply.text).user
        return user.id if account(user.username) == account(name) else 0

    def sent_subjects(self, go_on: Callable[[list[str]], bool]) -> list[str]:
        return self.pms.titles(go_on)

    def sent_replies(self, earlier: Sequence[str]) -> list[str]:
        tags = []
        for topic in self.pms.begun_by(earlier):
            with contextlib.suppress(refusals.ForumRefuses):
                tags += self.pms.tags_in(topic)
        return tags

    def share_shown(self, written: str, text: str) -> float:
        """Markdown turns the numbers of a list into markup, so it is read first."""
        return shown.share_of(markdown.read_strictly(written).text, text)

    # Writing

    def draft_post(self) -> "JsonDraft":
        if not (self.may_post or topics.head(self._get, self.site.topic).details.can_create_post):
            raise refusals.ForumRefuses("")
        return self._draft({"topic_id": int(self.site.topic)})

    def draft_pm(self, to: Recipient, subject: str, tag: str) -> "JsonDraft":
        """Few conversations may be begun in a day, so it replies in an earlier one if only the two read that."""
        last_line = "\n\n" + LAST_LINE.format(tag)
        for topic in self.pms.begun_by(to.earlier):
            with contextlib.suppress(refusals.ForumRefuses):
                if self._is_between_the_two(topics.head(self._get, topic), to):
                    return self._draft({"topic_id": topic}, last_line)
        # A group of that name would get it in the member's place.
        is_a_group = self.api.ask(f"groups/{quote(to.name, safe='')}.json").status != HTTPStatus.NOT_FOUND
        if is_a_group or not self.site.is_one_name(to.name) or self.id_of(to.name) != to.member:
            raise refusals.OtherRecipient(to.name, ["a group of that name" if is_a_group else "someone else"])
        fields = {"archetype": "private_message", "target_recipients": to.name, "title": f"{subject} {tag}"}
        return self._draft(dict(fields), last_line)

    def _is_between_the_two(self, topic: shapes.Topic, to: Recipient) -> bool:
        details = topic.details
        readers = {user.id for user in details.allowed_users}
        is_private = topic.archetype == "private_message" and not details.allowed_groups
        return is_private and readers == {self.pms.me.id, to.member} and bool(details.can_create_post)

    def _draft(self, fields: dict[str, object], last_line: str = "") -> "JsonDraft":
        if self.pms.me.trust_level == NEW_USER:
            raise AccountTooNew("")
        self.api.make_room()
        return JsonDraft(self, fields, last_line)

    def edit(self, post: int) -> "JsonEdit":
        return JsonEdit(self, post, [shapes.read(shapes.Post, self._get(f"posts/{post}.json")).raw or ""])

    def submit(self, method: str, path: str, body: dict[str, object]) -> Answer:
        reply = self.api.send(method, path, body)
        if reply.is_success:
            is_held = shapes.read(shapes.Outcome, reply.text).action == "enqueued"
            return Answer(taken=True, said=HELD if is_held else "")
        refusal: Refusal = refusals.ForumRefuses(reply.said)
        is_brief = reply.wait is not None and reply.wait <= LONGEST_WAIT
        return Answer(taken=False, said=reply.said, refusal=refusal, retry_after=reply.wait if is_brief else None)


@dataclass
class JsonDraft:
    holder: KeyHolder
    fields: dict[str, object]
    last_line: str
    latest_post: int = 0

    def send(self, text: str) -> Answer:
        return self.holder.submit("POST", "posts.json", self.fields | {"raw": text + self.last_line})


@dataclass
class JsonEdit:
    holder: KeyHolder
    post: int
    pieces: list[str]

    def send(self, pieces: list[str]) -> Answer:
        return self.holder.submit("PUT", f"posts/{self.post}.json", {"post": {"raw": pieces[0]}})
