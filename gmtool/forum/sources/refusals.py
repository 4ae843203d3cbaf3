"""Why posts could not be had from a file, a paste or an address."""

from gmtool import limits, remedies
from gmtool.errors import Refusal
from gmtool.forum.refusals import NoAnswer, Untrusted
from gmtool.messages import Audience, Message, quoted


class BadSource(Refusal):
    name: str


class EmptyFolder(BadSource):
    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} holds no saved pages.", "Save the thread's pages into it, or name a file.")


class EmptySource(BadSource):
    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} is empty.", "Copy the thread's page in your browser, and try again.")


class NotText(BadSource):
    def message(self, to: Audience) -> Message:
        remedy = "Save the thread's page as HTML (Ctrl+S), and read that."
        return Message(f"{self.name} is not text or a web page.", remedy)


class PageTooLong(BadSource):
    def message(self, to: Audience) -> Message:
        over_the_limit = f"is over the limit of {limits.PAGE_CHARS:,} characters."
        return Message(f"{self.name} {over_the_limit}", "Save fewer posts to a page.")


class TextTooLong(BadSource):
    def message(self, to: Audience) -> Message:
        over_the_limit = f"is over the limit of {limits.PAGE_CHARS:,} characters."
        return Message(f"{self.name} {over_the_limit}", "Split it into parts.")


class NoAuthors(BadSource):
    has_markup: bool

    def message(self, to: Audience) -> Message:
        also = "" if self.has_markup else ", and has no bold or other markup"
        remedy = f"If it is one post, {remedies.name_the_author(to)}. {remedies.keep_the_bold(to)}"
        return Message(f"{self.name} does not show the author of each post{also}.", remedy)


class PageWithoutAuthors(BadSource):
    def message(self, to: Audience) -> Message:
        remedy = f"Copy whole posts, or {remedies.name_the_author(to)}."
        return Message(f"{self.name} does not show who wrote it.", remedy)


class UnknownLayout(BadSource):
    is_whole_page: bool

    def message(self, to: Audience) -> Message:
        alone = "" if self.is_whole_page else f"If it is the text of one post, {remedies.name_the_author(to)}. "
        return Message(
            f"{self.name} has no posts in a layout that gmtool knows, so it shows no author.",
            f"{alone}Copy the thread's whole page (Ctrl+A, Ctrl+C). For a forum that is new to gmtool, "
            "describe it in forums.toml, as the manual's page on forums shows.",
        )


class NoPms(BadSource):
    def message(self, to: Audience) -> Message:
        remedy = "Copy the PM's whole page (Ctrl+A, Ctrl+C), or type it as NAME: words."
        return Message(f"{self.name} has no PM that gmtool can read.", remedy)


class PmWithoutSender(BadSource):
    def message(self, to: Audience) -> Message:
        how = to.either(terminal="add --author NAME", console="name them under “Author”")
        remedy = f"Put the player's name in front, as NAME: words, or {how}. Or copy the PM's whole page."
        return Message(f"{self.name} does not show the author of the PM.", remedy)


class InboxHasNoTexts(BadSource):
    def message(self, to: Audience) -> Message:
        remedy = "Open each PM, and copy its page (Ctrl+A, Ctrl+C)."
        return Message(f"{self.name} is a list of PMs, which shows their subjects and not their texts.", remedy)


class NotATopic(BadSource):
    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} is not a whole Discourse topic.", "Save /t/ID.json again.")


class BadRow(BadSource):
    """A post in JSON. `place` is its line in JSON Lines, or else its place in the list."""

    place: int
    is_a_line: bool

    @property
    def row(self) -> str:
        return f"{self.name}, {'line' if self.is_a_line else 'post'} {self.place}"


class NotJson(BadRow):
    def message(self, to: Audience) -> Message:
        return Message(f"{self.row}, is not JSON.", "Put one whole post on each line.")


class NotAPost(BadRow):
    def message(self, to: Audience) -> Message:
        remedy = 'Each line needs "author", and one of "html", "bbcode", "markdown" or "text".'
        return Message(f"{self.row}, is not a post.", remedy)


class BadPostNumber(BadRow):
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.row}: {quoted(self.typed)} is not a post number.", "Use digits.")


class BadPostTime(BadRow):
    typed: str

    def message(self, to: Audience) -> Message:
        cause = f"{self.row}: {quoted(self.typed)} is not a time that can be read only one way."
        return Message(cause, "Write it like 2031-05-04T20:00Z, or leave it out.")


class NotCss(Refusal):
    path: str
    layout: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.path}: {self.layout} has a selector that is not CSS.", "Mend it.")


class BadFetch(Refusal):
    url: str


class Unreachable(BadFetch):
    why: NoAnswer

    def message(self, to: Audience) -> Message:
        copy = remedies.copy_the_page(to)
        if isinstance(self.why, Untrusted) or self.why.proxy_may_be_why:
            cause, remedy = self.why.message(to)
            return Message(cause, f"{remedy} Or: {copy}")
        why = self.why.library_says.rstrip(".") or "it timed out"
        return Message(f"Cannot fetch {self.url}: {why}.", f"Check the address. {copy}")


class LeadsElsewhere(BadFetch):
    to: str

    def message(self, to: Audience) -> Message:
        copy = remedies.copy_the_page(to)
        return Message(f"{self.url} leads to another site, {self.to}.", f"Read that address instead. {copy}")


class TurnedAway(BadFetch):
    status: int

    def message(self, to: Audience) -> Message:
        copy = remedies.copy_the_page(to)
        return Message(f"{self.url} wants a login, or turns programs away ({self.status}).", copy)


class BadStatus(BadFetch):
    status: int

    def message(self, to: Audience) -> Message:
        copy = remedies.copy_the_page(to)
        return Message(f"{self.url} answered {self.status}.", f"Check the address. {copy}")


class PutOff(BadFetch):
    def message(self, to: Audience) -> Message:
        copy = remedies.copy_the_page(to)
        return Message(f"{self.url} keeps putting gmtool off.", copy)


class NoPostsThere(BadFetch):
    def message(self, to: Audience) -> Message:
        copy = remedies.copy_the_page(to)
        return Message(
            f"{self.url} shows no posts: it may be a login page, a bot check, or a forum that is new to gmtool.",
            f"{copy} (The manual's page on forums shows how to add a forum.)",
        )
