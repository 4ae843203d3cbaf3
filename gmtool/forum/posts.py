"""A post as every reader gives it."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from gmtool.engine.journal.reasons import Flaw, Obstacle
from gmtool.language.styled import Body, Unreadable
from gmtool.messages import Note

SEAM = "\u2029"
# A line of a JSON file that holds no post. "#12 Ann:" is none: it begins a post in a transcript.
COMMENT = re.compile(r"(?:#(?![^\S\n]?\d)|//|```).*")
LEADING_COMMENTS = re.compile(rf"(?:\s*+{COMMENT.pattern})*+\s*")


@dataclass(slots=True)
class RawPost:
    author: str
    number: int | None = None
    id: int | str | None = None
    body: Body = field(default_factory=Body)
    time: datetime | None = None
    # The time as the page shows it, in a zone that the page does not name.
    shown_time: str = ""
    url: str = ""
    edit_notice: str = ""
    # Why it may not be its author's, and why it could not be read at all.
    suspect: Flaw | None = None
    unread: Obstacle | None = None
    # Its source had no markup, so its bold is unknown.
    plain: bool = False
    # The GM chose this very post, as for a multi-quote.
    is_picked: bool = False
    # Its body has a SEAM wherever the forum joined on a later post.
    is_joined: bool = False
    # Only a notice keeps its place.
    is_deleted: bool = False

    def read(self, reader: Callable[[str], Body], markup: str) -> None:
        """One post past a limit must not stop the rest of its page."""
        try:
            self.body = reader(markup)
        except Unreadable as unreadable:
            self.unread = unreadable.obstacle

    def as_sent(self) -> list["RawPost"]:
        """Some forums join a member's consecutive posts. Each later part gets an id after its post's, such as 501.2."""
        if not self.is_joined or not isinstance(self.id, int):
            return [self]
        parts, start = [], 0
        for place, text in enumerate(self.body.text.split(SEAM), 1):
            part = replace(self, body=Body(text, self.body.styles[start : start + len(text)]))
            parts.append(part if place == 1 else replace(part, id=f"{self.id}.{place}", number=None))
            start += len(text) + len(SEAM)
        return parts

    @property
    def has_number_or_id(self) -> bool:
        return self.id is not None or self.number is not None


@dataclass
class Source:
    name: str
    # They may be read only as they are asked for, and then only once.
    posts: Iterable[RawPost]
    notes: list[Note] = field(default_factory=list)
    next_page: str = ""
    # Its posts are a run of the thread's, as the forum itself lays them out.
    is_a_page: bool = False
    # Its number and the last one's, if it shows them.
    page: int = 0
    pages: int = 0
    # The forum's id for its thread, if it shows one.
    topic: str = ""
    # It is surely a thread's, and not of PMs.
    is_a_thread: bool = False


@dataclass(frozen=True)
class Context:
    """What the readers may know beforehand."""

    # The names that can begin a post in a transcript.
    known: Collection[str] = ()
    # Set if the source is a single post.
    author: str = ""
    # Set for PMs, whose orders need no bold.
    verbs: Collection[str] = ()

    @property
    def is_of_pms(self) -> bool:
        return bool(self.verbs)


def after_comments(text: str) -> str:
    return LEADING_COMMENTS.sub("", text, count=1)
