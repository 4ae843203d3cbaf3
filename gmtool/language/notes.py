"""How something that the GM typed was taken."""

from enum import Enum, auto

from gmtool.values import Note


class ColumnUnused(Note):
    source: str
    column: str


class ZoneTaken(Note):
    typed: str
    zone: str
    offset: str


class TakenAsTitle(Note):
    line: str


class Skipped(Enum):
    HEADING = auto()
    PROSE = auto()
    OPEN_SLOT = auto()
    STRUCK_OUT = auto()
    ANOTHER_LIST = auto()


class LineSkipped(Note):
    line: str
    why: Skipped


class RemarkSkipped(Note):
    name: str
    remark: str


class PlaysAs(Note):
    name: str
    character: str


class RoleWordRead(Note):
    typed: str
    meant: str


class UsualPowers(Note):
    typed: str
    powers: list[str]
