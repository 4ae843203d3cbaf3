"""Why a match file cannot be found, opened or saved."""

from gmtool import remedies
from gmtool.errors import Refusal
from gmtool.messages import Audience, Message


class BadArchive(Refusal):
    path: str
    sqlite_says: str

    def message(self, to: Audience) -> Message:
        cause = f"The thread's text in {self.path} cannot be used: {self.sqlite_says}."
        return Message(cause, "No count depends on it. If it is damaged, delete it, and read the thread again.")


class NewerFormat(Refusal):
    source: str
    format: int

    def message(self, to: Audience) -> Message:
        cause = f"{self.source} is in format {self.format}, from a newer gmtool."
        return Message(cause, "Upgrade gmtool to open it.")


class Damaged(Refusal):
    """The last good copy would put it right."""


class NotUtf8(Damaged):
    source: str
    line: int

    def message(self, to: Audience) -> Message:
        where = f"{self.source}, line {self.line}"
        cause = f"{where}, is cut short, or was saved in a Windows code page (ANSI) and not as UTF-8."
        return Message(cause, f"Save it as UTF-8, or {remedies.restore(to)}")


class Unparsable(Damaged):
    problem: Refusal

    def message(self, to: Audience) -> Message:
        mend = f"Mend the file, or {remedies.restore(to)}"
        return Message(self.problem.message(to).cause, mend)


class CutShort(Damaged):
    source: str

    def message(self, to: Audience) -> Message:
        mend = f"Mend the file, or {remedies.restore(to)}"
        return Message(f"{self.source} is cut short, or is no match: it lacks its last line, [end].", mend)


class BadLine(Damaged):
    source: str
    line: int
    problem: Refusal

    def message(self, to: Audience) -> Message:
        mend = f"Mend the file, or {remedies.restore(to)}"
        return Message(f"{self.source}, line {self.line}: {self.problem.as_a_fault()}", mend)


class EndMisplaced(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("only steps go before it, and nothing after it.")


class NoSuchFormat(Refusal):
    format: int

    def message(self, to: Audience) -> Message:
        return Message(f"there is no format {self.format}.")


class DoesNotFit(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("this entry does not fit those before it.")
