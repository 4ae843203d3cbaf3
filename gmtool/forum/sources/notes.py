"""What may be missing from a source."""

from gmtool import limits, remedies
from gmtool.errors import Refusal
from gmtool.messages import Audience, Note
from gmtool.text import plural


class NoMarkup(Note):
    def worded(self, to: Audience) -> str:
        cause = "This paste has no bold or other markup, so gmtool cannot tell which posts hold votes."
        return f"{cause} {remedies.keep_the_bold(to)}"


class SpoilerWasShut(Note):
    def worded(self, to: Audience) -> str:
        cause = "A spoiler seems to have been shut when you copied, and a browser leaves its text out."
        return f"{cause} Open it and copy again."


class AuthorMissing(Note):
    def worded(self, to: Audience) -> str:
        remedy = f"Copy whole posts (Ctrl+A), or {remedies.name_the_author(to)}."
        return f"A post was copied without its author's name. {remedy}"


class OnlyASelection(Note):
    def worded(self, to: Audience) -> str:
        cause = "A selection from inside a post may have lost its quote boxes."
        return f"{cause} Check that the vote is the poster's own."


class TopicIncomplete(Note):
    missing: int

    def worded(self, to: Audience) -> str:
        remedy = "Read its other pages too (?page=2)."
        return f"The topic has {plural(self.missing, 'post')} that this file lacks. {remedy}"


class FetchCutShort(Note):
    why: Refusal

    def worded(self, to: Audience) -> str:
        return f"The pages so far are kept, but the rest were not read. {self.why.worded(to)}"


class FetchInterrupted(Note):
    def worded(self, to: Audience) -> str:
        return f"Stopped. The pages so far are kept. {remedies.fetch_the_rest(to)}"


class NextPageElsewhere(Note):
    def worded(self, to: Audience) -> str:
        return "The thread's next page was not read. It is on another site."


class PageLimitReached(Note):
    def worded(self, to: Audience) -> str:
        return f"The thread's next page was not read. The page limit is reached. {remedies.fetch_the_rest(to)}"


class MoreToSync(Note):
    def worded(self, to: Audience) -> str:
        how = to.either(terminal=f"Read on: {to.gmtool} sync", console="Read the forum again.")
        return f"The thread has more pages than the {limits.PAGES_FETCHED} that gmtool reads at a time. {how}"
