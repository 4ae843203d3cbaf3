"""All that delivery needs of a forum. Filling in its forms is one way to provide it."""

from collections.abc import Callable, Sequence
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


class Inbox(Value):
    pms: list[Listed]
    # The forum's words, if it is too full to take new PMs.
    held_back: str = ""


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


class Forum(Protocol):
    """The GM's account there. Any method may raise one of `gmtool.forum.refusals`."""

    # Who am I.
    name: str
    # Which thread. It may be changed for another on the same forum.
    site: Site

    def log_in(self) -> None: ...

    def close(self) -> None: ...

    def thread(self, landmarks: Sequence[int] = ()) -> list[Source]:
        """Its pages to the end, from that of the first of these posts that is still there, else from the start."""

    def inbox(self, after: int | None) -> Inbox:
        """The PMs with a higher id. With None, the newest few."""

    def open_pm(self, pm: int) -> list[RawPost]:
        """That PM, with any others of its conversation."""

    def id_of(self, name: str) -> int:
        """0 unless exactly one member has just that name."""

    def draft_post(self) -> Draft: ...

    def draft_pm(self, member: int, name: str, subject: str) -> Draft:
        """It is refused unless it will reach that one member."""

    def edit(self, post: int) -> Edit: ...

    def sent_subjects(self, go_on: Callable[[list[str]], bool]) -> list[str]:
        """Those of the GM's own PMs, the newest first. After each batch, `go_on` says whether to look further."""

    def share_shown(self, written: str, text: str) -> float:
        """How much of a text that gmtool wrote is in a post that shows that text, from 0 to 1."""
