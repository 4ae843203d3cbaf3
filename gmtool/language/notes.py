"""What was left out of a player list."""

from gmtool.values import Note


class ColumnUnused(Note):
    source: str
    column: str


class TakenAsTitle(Note):
    line: str
