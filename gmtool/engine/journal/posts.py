"""What the ledger holds: posts, and the events that votes depend on."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from gmtool.engine.journal.entries import Edited, Heading, Reading, Ruled
from gmtool.engine.journal.post_labels import BY_ID

EventKind = Literal["open", "out", "back", "retired", "seated", "weighed", "whispered", "locked", "narrowed"]


@dataclass(slots=True, eq=False)
class Post:
    # As in its `Heading`. For a vote entered by hand, the author is a seat.
    author: str
    number: int | None = None
    id: int | str | None = None
    sent: datetime | None = None
    checksum: str = ""
    plain: bool = False
    wall: datetime | None = None
    # Which journal entry brought it in, and the place of that phase among all.
    serial: int = 0
    phase: int = -1
    # gmtool's name for a post that has no number or id.
    own_label: str = ""
    by_hand: bool = False
    # Which of the match's threads it is in.
    thread: int = 1
    readings: tuple[Reading, ...] = ()
    url: str = ""
    excerpt: str = ""
    edits: tuple[Edited, ...] = ()
    edit_unseen: bool = False
    ruling: Ruled | None = None
    doubt_id: int = 0
    # For a GM's post: the notices that it gives.
    notices: tuple[str, ...] = ()

    @property
    def label(self) -> int | str:
        """What the GM calls it."""
        if self.number is not None:
            return self.number
        if self.id is not None:
            return self.id
        return self.own_label

    @property
    def key(self) -> str:
        """What the journal calls it."""
        if self.id is None and self.number is not None:
            return self.key_by_number
        return key_of(self) or self.own_label

    @property
    def key_by_number(self) -> str:
        return number_key(self.number, self.thread)


def number_key(number: int | str | None, thread: int) -> str:
    return str(number) if thread == 1 else f"thread {thread} post {number}"


def key_of(post: Post | Heading) -> str:
    """Empty for a post with no number or id."""
    if post.id is not None:
        return f"{BY_ID}{post.id}"
    if post.number is not None:
        return str(post.number)
    return ""


@dataclass(slots=True, eq=False)
class Event:
    kind: EventKind
    phase: int
    serial: int
    # An account for `retired` and `seated`, and a seat for the rest.
    name: str = ""
    weight: int = 0
    # Of a secret vote.
    target: str = ""


Item = Post | Event
