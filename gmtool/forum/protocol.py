"""All that delivery needs of a forum. Filling in its forms is one way to provide it."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Protocol

from gmtool.errors import Refusal
from gmtool.forum.posts import RawPost, Source
from gmtool.forum.sites import Site
from gmtool.values import Value


class Listed(Value):
    """A PM in a folder, with the other member's name and id. Ids rise with time."""

    id: int
    subject: str
    name: str
    member: int
    # It is in a conversation that others read too.
    is_shared: bool = False


class Recipient(Value):
    member: int
    name: str
    # The ids in the subjects of earlier PMs to their seat. A forum that has conversations goes on with one of those.
    earlier: tuple[str, ...] = ()


class Inbox(Value):
    pms: list[Listed]
    # The forum's words, if it is too full to take new PMs.
    held_back: str = ""
    # Those whose posts and PMs it hides from the GM.
    ignored: tuple[str, ...] = ()


class Answer(Value):
    """What a forum made of a text. If it neither took nor refused it, it wants to be offered it afresh."""

    taken: bool
    said: str = ""
    refusal: Refusal | None = None
    # The seconds after which it may take the same text. None if waiting will not help.
    retry_after: float | None = None


class Draft(Protocol):
    """A post or a PM that lacks only its text. Nothing reaches the forum before `send`."""

    # For a post: the id of the thread's latest, or 0 if the forum does not say.
    latest_post: int

    def send(self, text: str) -> Answer: ...


class Edit(Protocol):
    # The post as it was written. It has several pieces where the forum has joined the GM's posts.
    pieces: list[str]

    def send(self, pieces: list[str]) -> Answer: ...


class ThreadReader(Protocol):
    """Any method may raise one of `gmtool.forum.refusals`."""

    @property
    def spent(self) -> timedelta:
        """The part of a day whose allowance of requests it has used so far. It stays at 0 where there is none."""

    def close(self) -> None: ...

    def thread(self, landmarks: Sequence[int] = ()) -> list[Source]:
        """Its pages to the end, from that of the first of these posts that is still there, else from the start."""

    def topic_of(self, post: int) -> str:
        """The id of the thread that has that post."""


class Forum(ThreadReader, Protocol):
    """The GM's account there."""

    # The name that my posts show, once I have logged in.
    name: str
    # Which thread. It may be changed for another on the same forum.
    site: Site

    def log_in(self) -> None: ...

    def log_out(self) -> None:
        """Ends whatever would outlast this program."""

    def inbox(self, after: int | None) -> Inbox:
        """The PMs with a higher id. With None, the newest few."""

    def open_pm(self, pm: int) -> list[RawPost]:
        """That PM, with any others of its conversation."""

    def id_of(self, name: str) -> int:
        """0 unless exactly one member has just that name."""

    def draft_post(self) -> Draft: ...

    def draft_pm(self, to: Recipient, subject: str, tag: str) -> Draft:
        """It is refused unless it will reach that one member. It will be known by its tag."""

    def edit(self, post: int) -> Edit: ...

    def sent_subjects(self, go_on: Callable[[list[str]], bool]) -> list[str]:
        """Those of the GM's own PMs, the newest first. After each batch, `go_on` says whether to look further."""

    def sent_replies(self, earlier: Sequence[str]) -> list[str]:
        """The tags of those that have no subject, as they went on with the conversation of an earlier one."""

    def own_pm(self, tag: str) -> list[RawPost]:
        """One that the GM has just sent to themselves, found and read as a player's would be."""

    def share_shown(self, written: str, text: str) -> float:
        """How much of a text that gmtool wrote is in a post that shows that text, from 0 to 1."""
