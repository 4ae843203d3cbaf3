"""Refusals of what comes in: pages, pastes, the clipboard, fetched threads and player lists."""

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.forum import refusals as forum
from gmtool.language import refusals as language
from gmtool.text import shorten
from gmtool.wording.controls import Controls
from gmtool.wording.phrases import QUOTED_CHARS, Message


def source(refusal: Refusal, controls: Controls) -> Message | None:
    over_the_limit = f"is over the limit of {limits.PAGE_CHARS:,} characters."
    match refusal:
        case forum.EmptyFolder():
            return Message(f"{refusal.name} holds no saved pages.", "Save the thread's pages into it, or name a file.")
        case forum.EmptySource():
            return Message(f"{refusal.name} is empty.", "Copy the thread's page in your browser, and try again.")
        case forum.NotText():
            remedy = "Save the thread's page as HTML (Ctrl+S), and read that."
            return Message(f"{refusal.name} is not text or a web page.", remedy)
        case forum.PageTooLong():
            return Message(f"{refusal.name} {over_the_limit}", "Save fewer posts to a page.")
        case forum.TextTooLong():
            return Message(f"{refusal.name} {over_the_limit}", "Split it into parts.")
        case forum.NoAuthors():
            also = "" if refusal.has_markup else ", and has no bold or other markup"
            remedy = f"If it is one post, {controls.name_the_author}. {controls.keep_the_bold}"
            return Message(f"{refusal.name} does not show the author of each post{also}.", remedy)
        case forum.PageWithoutAuthors():
            remedy = f"Copy whole posts, or {controls.name_the_author}."
            return Message(f"{refusal.name} does not show who wrote it.", remedy)
        case forum.InboxHasNoTexts():
            remedy = "Open each PM, and copy its page (Ctrl+A, Ctrl+C)."
            return Message(f"{refusal.name} is a list of PMs, which shows their subjects and not their texts.", remedy)
        case forum.UnknownLayout():
            alone = "" if refusal.is_whole_page else f"If it is the text of one post, {controls.name_the_author}. "
            return Message(
                f"{refusal.name} has no posts in a layout that gmtool knows, so it shows no author.",
                f"{alone}Copy the thread's whole page (Ctrl+A, Ctrl+C). For a forum that is new to gmtool, "
                "describe it in forums.toml, as docs/forums.md shows.",
            )
        case forum.NotATopic():
            return Message(f"{refusal.name} is not a whole Discourse topic.", "Save /t/ID.json again.")
        case forum.NotJson():
            return Message(f"{_row(refusal)}, is not JSON.", "Put one whole post on each line.")
        case forum.NotAPost():
            remedy = 'Each line needs "author", and one of "html", "bbcode", "markdown" or "text".'
            return Message(f"{_row(refusal)}, is not a post.", remedy)
        case forum.BadPostNumber():
            return Message(f"{_row(refusal)}: {_quoted(refusal.typed)} is not a post number.", "Use digits.")
        case forum.BadPostTime():
            cause = f"{_row(refusal)}: {_quoted(refusal.typed)} is not a time that can be read only one way."
            return Message(cause, "Write it like 2031-05-04T20:00Z, or leave it out.")
    return None


def _row(refusal: forum.BadRow) -> str:
    return f"{refusal.name}, {'line' if refusal.is_a_line else 'post'} {refusal.place}"


def _quoted(text: str) -> str:
    return f'"{shorten(text, QUOTED_CHARS)}"'


def clipboard(refusal: Refusal, controls: Controls) -> Message | None:
    by_hand = "Copy the text from the terminal instead."
    match refusal:
        case forum.NoDesktop():
            return Message("There is no desktop here, and so no clipboard.", "Use a file instead.")
        case forum.ProgramMissing():
            remedy = f"Install the package {refusal.package}. {controls.save_the_page}"
            return Message(f"The clipboard needs the program {refusal.program}.", remedy)
        case forum.ProgramSilent():
            return Message(f"{refusal.program} did not answer.", f"Copy again. {controls.save_the_page}")
        case forum.ProgramFailed():
            return Message(f"{refusal.program} could not reach the clipboard.", by_hand)
        case forum.ClipboardBusy():
            return Message("Another program is holding the clipboard.", "Try again in a moment.")
        case forum.WindowsRefused():
            return Message("Windows did not take the text.", by_hand)
    return None


def fetch(refusal: Refusal, controls: Controls) -> Message | None:
    copy = controls.copy_the_page
    match refusal:
        case forum.Unreachable():
            why = refusal.library_says.rstrip(".") or "it timed out"
            return Message(f"Cannot fetch {refusal.url}: {why}.", f"Check the address. {copy}")
        case forum.LeadsElsewhere():
            return Message(f"{refusal.url} leads to another site, {refusal.to}.", f"Read that address instead. {copy}")
        case forum.TurnedAway():
            return Message(f"{refusal.url} wants a login, or turns programs away ({refusal.status}).", copy)
        case forum.BadStatus():
            return Message(f"{refusal.url} answered {refusal.status}.", f"Check the address. {copy}")
        case forum.PutOff():
            return Message(f"{refusal.url} keeps putting gmtool off.", copy)
        case forum.TooSlow():
            return Message(f"{refusal.url} is too slow.", copy)
        case forum.NoPostsThere():
            return Message(
                f"{refusal.url} shows no posts: it may be a login page, a bot check, or a forum that is new to gmtool.",
                f"{copy} (docs/forums.md shows how to add a forum.)",
            )
        case forum.LongWait():
            return Message(f"The forum asks for a wait of {refusal.minutes} minutes.", f"Try again then. {copy}")
    return None


def player_list(refusal: Refusal, controls: Controls) -> Message | None:
    match refusal:
        case language.NoPlayers():
            return Message(f"{refusal.source} names no players.", "Put one name on each line.")
        case language.ListTooLong():
            return Message(f"{refusal.source} has over {limits.PLAYERS} players.", "Check that it is the player list.")
        case language.MisspeltColumn():
            return Message(f'{refusal.source} has a column "{refusal.column}".', f'Did you mean "{refusal.meant}"?')
        case language.ColumnTwice():
            return Message(f'{refusal.source} has two "{refusal.column}" columns.', "Remove one.")
        case language.BrokenRow():
            cause = f"{refusal.source}: the row {_quoted(refusal.row)} has a line break or a lone quote in a cell."
            return Message(cause, "Keep each player to one line.")
        case language.RowDoesNotFit():
            cause = f"{refusal.source}: the row {_quoted(refusal.row)} does not fit the columns of the header."
            return Message(cause, 'Give it a name, and separate several values in one cell with "|".')
        case language.NotYesOrNo():
            cause = f'{refusal.source}: "{refusal.typed}" is no answer for "out".'
            return Message(cause, "Write yes, or leave it empty.")
        case language.NotUses():
            cause = f'{refusal.source}: "{refusal.typed}" is no answer for "uses".'
            return Message(cause, "Write how many are left, such as 1, or heal=0|poison=1.")
        case language.NotOneName():
            return Message(
                f"{refusal.source}: {_quoted(refusal.line)} does not look like one name.",
                "Put one name on each line and nothing else, or use a table with a header such as: name,role",
            )
    return None
