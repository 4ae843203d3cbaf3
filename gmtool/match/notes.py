"""What a use case has to tell the GM."""

from typing import NamedTuple

from gmtool.errors import Refusal
from gmtool.messages import Audience, Note, PublicNote
from gmtool.values import Value


class Done(Value):
    """The result of a use case that has nothing to give but notes."""

    notes: list[Note]


class Did(Note):
    """The step's line in the history."""

    text: str

    def worded(self, to: Audience) -> str:
        return self.text


class PostBy(NamedTuple):
    post: int | str
    author: str


class ArchiveUnusable(PublicNote):
    why: Refusal

    def worded(self, to: Audience) -> str:
        return self.why.worded(to)
