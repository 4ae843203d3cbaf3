"""Why posts could not be had from a file, a paste, the clipboard or a forum."""

from gmtool.errors import Fault, Refusal

# Files and pastes


class BadSource(Refusal):
    name: str


class EmptyFolder(BadSource):
    pass


class EmptySource(BadSource):
    pass


class NotText(BadSource):
    pass


class PageTooLong(BadSource):
    pass


class TextTooLong(BadSource):
    pass


class NoAuthors(BadSource):
    has_markup: bool


class PageWithoutAuthors(BadSource):
    pass


class UnknownLayout(BadSource):
    is_whole_page: bool


class InboxHasNoTexts(BadSource):
    pass


class NotATopic(BadSource):
    pass


class BadRow(BadSource):
    """A post in JSON. `place` is its line in JSON Lines, or else its place in the list."""

    place: int
    is_a_line: bool


class NotJson(BadRow):
    pass


class NotAPost(BadRow):
    pass


class BadPostNumber(BadRow):
    typed: str


class BadPostTime(BadRow):
    typed: str


# A GM's own layouts


class FaultyLayouts(Refusal):
    path: str
    faults: list[Fault]


class NotCss(Refusal):
    path: str
    layout: str


# The clipboard


class NoDesktop(Refusal):
    pass


class ProgramMissing(Refusal):
    program: str
    package: str


class ProgramSilent(Refusal):
    program: str


class ProgramFailed(Refusal):
    program: str


class ClipboardBusy(Refusal):
    pass


class WindowsRefused(Refusal):
    pass


# Fetching


class BadFetch(Refusal):
    url: str


class Unreachable(BadFetch):
    # Empty for a time-out.
    library_says: str


class LeadsElsewhere(BadFetch):
    to: str


class TurnedAway(BadFetch):
    status: int


class BadStatus(BadFetch):
    status: int


class PutOff(BadFetch):
    pass


class TooSlow(BadFetch):
    pass


class NoPostsThere(BadFetch):
    pass


class LongWait(Refusal):
    minutes: int


# As a member


class NotEncrypted(Refusal):
    forum: str


class LeavesTheForum(Refusal):
    forum: str
    to: str


class NoAnswer(Refusal):
    forum: str
    library_says: str


class LoginRefused(Refusal):
    account: str
    said: str


class ForumRefuses(Refusal):
    # Empty if the page was just not the one expected.
    said: str


class Captcha(Refusal):
    pass


class OtherRecipient(Refusal):
    name: str
    shown: list[str]
