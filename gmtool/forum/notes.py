"""What may be missing from a source."""

from gmtool.errors import Refusal
from gmtool.values import Note


class NoMarkup(Note):
    pass


class SpoilerWasShut(Note):
    pass


class AuthorMissing(Note):
    pass


class OnlyASelection(Note):
    pass


class TopicIncomplete(Note):
    missing: int


class FetchCutShort(Note):
    why: Refusal


class FetchInterrupted(Note):
    pass


class NextPageElsewhere(Note):
    pass


class PageLimitReached(Note):
    pass
