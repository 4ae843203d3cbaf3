"""How something that the GM typed was taken."""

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
