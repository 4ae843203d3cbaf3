"""What cannot be read as a player list or a role."""

from gmtool import limits, remedies
from gmtool.errors import Refusal
from gmtool.messages import QUOTED_CHARS, Audience, Message, quoted
from gmtool.text import listing, sentences, shorten


class BadList(Refusal):
    source: str


class NoPlayers(BadList):
    def message(self, to: Audience) -> Message:
        return Message(f"{self.source} names no players.", "Put one name on each line.")


class ListTooLong(BadList):
    def message(self, to: Audience) -> Message:
        return Message(f"{self.source} has over {limits.PLAYERS} players.", "Check that it is the player list.")


class MisspeltColumn(BadList):
    column: str
    meant: str

    def message(self, to: Audience) -> Message:
        return Message(f'{self.source} has a column "{self.column}".', f'Did you mean "{self.meant}"?')


class ColumnTwice(BadList):
    column: str

    def message(self, to: Audience) -> Message:
        return Message(f'{self.source} has two "{self.column}" columns.', "Remove one.")


class BrokenRow(BadList):
    row: str

    def message(self, to: Audience) -> Message:
        cause = f"{self.source}: the row {quoted(self.row)} has a line break or a lone quote in a cell."
        return Message(cause, "Keep each player to one line.")


class RowDoesNotFit(BadList):
    row: str

    def message(self, to: Audience) -> Message:
        cause = f"{self.source}: the row {quoted(self.row)} does not fit the columns of the header."
        return Message(cause, 'Give it a name, and separate several values in one cell with "|".')


class NotYesOrNo(BadList):
    typed: str

    def message(self, to: Audience) -> Message:
        cause = f'{self.source}: "{self.typed}" is no answer for "out".'
        return Message(cause, "Write yes, or leave it empty.")


class NotUses(BadList):
    typed: str

    def message(self, to: Audience) -> Message:
        cause = f'{self.source}: "{self.typed}" is no answer for "uses".'
        return Message(cause, "Write how many are left, such as 1, or heal=0|poison=1.")


class NotOneName(BadList):
    line: str

    def message(self, to: Audience) -> Message:
        return Message(
            f"{self.source}: {quoted(self.line)} does not look like one name.",
            "Put one name on each line and nothing else, or use a table with a header such as: name,role",
        )


class UnknownRoleWord(Refusal):
    typed: str
    word: str
    # Empty if no word is close.
    meant: str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal="gmtool rules GAME lists the words.",
            console="The words are under “Roles and balance”, beside the list of matches.",
        )
        word, typed = (shorten(each, QUOTED_CHARS) for each in (self.word, self.typed))
        where = f', in "{typed}"' if typed != word else ""
        guess = f'Did you mean "{self.meant}"?' if self.meant else ""
        remedy = sentences(guess, how, remedies.BY_HAND)
        return Message(f'There is no role or modifier "{word}"{where}.', remedy)


class UnclosedInRole(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(f"A bracket or a quotation mark has no partner in: {self.typed}", "Add it.")


class ModifierBindsNothing(Refusal):
    typed: str
    modifier: str

    def message(self, to: Audience) -> Message:
        cause = f'In "{self.typed}", it is not clear which power is {self.modifier}.'
        return Message(cause, "Put it just before a role that has one.")


class TwoTeams(Refusal):
    typed: str
    teams: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.typed}" is on two teams: {listing(self.teams)}.', "Choose one.")


class SeveralMeanings(Refusal):
    word: str
    meanings: list[str]

    def message(self, to: Audience) -> Message:
        cause = f'"{self.word}" means different roles on different sites: {listing(self.meanings, "or")}.'
        return Message(cause, f"Write the one that you mean. {remedies.BY_HAND}")


class IsAnOffice(Refusal):
    office: str

    def message(self, to: Audience) -> Message:
        return Message(f"In this game, {self.office} is an office, and not a role.", "Give the player another role.")
