"""How a player list or a role was taken."""

from enum import Enum

from gmtool.messages import QUOTED_CHARS, Audience, Note
from gmtool.text import listing, shorten


class ColumnUnused(Note):
    source: str
    column: str

    def worded(self, to: Audience) -> str:
        return f'The column "{self.column}" of {self.source} is not used.'


class TakenAsTitle(Note):
    line: str

    def worded(self, to: Audience) -> str:
        return f'Skipped "{shorten(self.line, QUOTED_CHARS)}": it stands above the list.'


class Skipped(Enum):
    HEADING = "it heads a list, or lists other people"
    PROSE = "it is not a name"
    OPEN_SLOT = "it is an open slot"
    STRUCK_OUT = "it is struck out"
    ANOTHER_LIST = "it is among the reserves, or on another list"


class LineSkipped(Note):
    line: str
    why: Skipped

    def worded(self, to: Audience) -> str:
        return f'Skipped "{shorten(self.line, QUOTED_CHARS)}": {self.why.value}.'


class RemarkSkipped(Note):
    name: str
    remark: str

    def worded(self, to: Audience) -> str:
        return f'Skipped "{shorten(self.remark, QUOTED_CHARS)}" after {self.name}: it is a remark.'


class PlaysAs(Note):
    name: str
    character: str

    def worded(self, to: Audience) -> str:
        return f"{self.name} plays {self.character}."


class RoleWordRead(Note):
    typed: str
    meant: str

    def worded(self, to: Audience) -> str:
        return f'"{self.typed}" was read as "{self.meant}".'


class UsualPowers(Note):
    typed: str
    powers: list[str]

    def worded(self, to: Audience) -> str:
        return f'"{self.typed}" lists no powers, so it has the usual ones: {listing(self.powers)}.'


class DescriptionSkipped(Note):
    role: str
    description: str

    def worded(self, to: Audience) -> str:
        return f'Skipped "{shorten(self.description, QUOTED_CHARS)}" after {self.role}: it is a description.'
