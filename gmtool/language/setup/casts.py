"""A cast: the GM's own spreadsheet, with a row for each seat."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from gmtool import limits
from gmtool.engine.journal.entries import Stock
from gmtool.errors import Refusal, SecretRefusal, Worded
from gmtool.language.setup import notes
from gmtool.language.setup.signups import FENCE, MOST_LINES_ABOVE_A_HEADER, SEPARATORS
from gmtool.messages import Audience, Message, Note, quoted
from gmtool.text import clean, closest, fold, tidy

COLUMNS = ("role", "character", "story", "safeclaim", "flip", "holds", "note", "player")
# It is read as the first word of the role.
TEAM = "team"
OTHER_SPELLINGS = {
    **dict.fromkeys(["roles", "rolename"], "role"),
    **dict.fromkeys(["characters", "charactername"], "character"),
    **dict.fromkeys(["flavor", "flavour", "flavortext", "flavourtext", "backstory"], "story"),
    **dict.fromkeys(["fakeclaim", "safeclaims"], "safeclaim"),
    **dict.fromkeys(["fliptext", "reveal"], "flip"),
    **dict.fromkeys(["item", "items", "inventory"], "holds"),
    **dict.fromkeys(["notes", "goal"], "note"),
    **dict.fromkeys(["players", "username"], "player"),
    **dict.fromkeys(["team", "alignment", "side", "faction"], TEAM),
}
TEXTS = ("story", "flip", "note")
LONGEST_SHORT_CELL = 300
# The line under the header of a Markdown table.
RULE = re.compile(r"[\s:-]*")
STOCK = re.compile(
    r"(?i)(?:(?P<before>\d+)(?:\.0)?(?:\s*[x×]\s+|\s+))?(?P<item>.+?)(?:\s*(?:\s[x]|×)\s*(?P<after>\d+))?"
)
NOTHING = ("", "-", "–", "—", "none", "n/a", "nothing")


@dataclass(frozen=True)
class Row:
    """As the GM wrote it. `number` is the spreadsheet's."""

    number: int
    role: str
    character: str = ""
    story: str = ""
    safeclaim: str = ""
    flip: str = ""
    holds: tuple[Stock, ...] = ()
    note: str = ""
    player: str = ""


@dataclass
class Cast:
    source: str
    rows: list[Row] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


class BadCell(SecretRefusal):
    source: str
    row: int
    column: str
    problem: Refusal

    def message(self, to: Audience) -> Message:
        return Message(f"{self.source}, row {self.row}, column {self.column}:", self.problem.worded(to))


class NoRoleColumn(Refusal):
    source: str

    def message(self, to: Audience) -> Message:
        remedy = f"Its header needs role, and may have {', '.join(COLUMNS[1:])}."
        return Message(f"{self.source} has no column called role, or no row under it.", remedy)


class BadColumn(Refusal):
    source: str
    column: str
    meant: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.source} has the column {quoted(self.column)}.", f"Call it {self.meant}, or delete it.")


class BrokenQuotes(Refusal):
    source: str
    row: int

    def message(self, to: Audience) -> Message:
        cause = f"{self.source}, row {self.row}: a cell opens with a quotation mark, and does not end with one."
        return Message(cause, "Save the sheet as CSV from your spreadsheet, which quotes such cells properly.")


class TooManyCells(Refusal):
    source: str
    row: int

    def message(self, to: Audience) -> Message:
        cause = f"{self.source}, row {self.row}: it has more cells than the header."
        return Message(cause, 'Put "quotation marks" around any cell that has a comma in it.')


class CastTooLong(Refusal):
    source: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.source} has over {limits.PLAYERS} rows.", "Give one row for each seat.")


def read(text: str, source: str) -> Cast:
    lines = [line for line in clean(text).split("\n") if not FENCE.fullmatch(line)]
    top, separator = _find_header(lines, source)
    header, *records = _records(lines[top:], separator, source, top + 1)
    cast = Cast(source)
    columns = _columns(header, cast)
    for number, cells in enumerate(records, top + 2):
        if any(cell.strip() for cell in cells[len(columns) :]):
            raise TooManyCells(source, number)
        if cells != header and not all(RULE.fullmatch(cell) for cell in cells):
            cast.rows.append(row(dict(zip(columns, cells, strict=False)), number, source))
        if len(cast.rows) > limits.PLAYERS:
            raise CastTooLong(source)
    if not cast.rows:
        raise NoRoleColumn(source)
    return cast


def _column(cell: str) -> str:
    return fold(cell) if fold(cell) in COLUMNS else OTHER_SPELLINGS.get(fold(cell), tidy(cell))


def _find_header(lines: list[str], source: str) -> tuple[int, str]:
    """Its place and its separator. A title may stand above it."""
    known: dict[tuple[int, str], int] = {}
    filled = [place for place, line in enumerate(lines) if line.strip(f' "{SEPARATORS}')]
    for place in filled[:MOST_LINES_ABOVE_A_HEADER]:
        for separator in SEPARATORS:
            columns = [_column(cell) for cell in lines[place].split(separator)]
            if "role" in columns:
                known[place, separator] = len([column for column in columns if column in COLUMNS])
    if not known:
        raise NoRoleColumn(source)
    return max(known, key=known.__getitem__)


def _records(lines: list[str], separator: str, source: str, first: int) -> list[list[str]]:
    records: list[list[str]] = []
    try:
        text = io.StringIO("\n".join(lines), newline="")
        records.extend(csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise BrokenQuotes(source, first + len(records)) from None
    return records


def _columns(header: list[str], cast: Cast) -> list[str]:
    columns = [_column(cell) for cell in header]
    for column, cell in zip(columns, header, strict=True):
        if column in (*COLUMNS, TEAM):
            if columns.count(column) > 1:
                raise BadColumn(cast.source, tidy(cell), f"something else: another is read as {column} too")
        elif fold(column) in ("name", "names"):
            raise BadColumn(cast.source, column, "character or player")
        elif column and (meant := closest(column, COLUMNS, likeness=0.75)):
            raise BadColumn(cast.source, column, meant)
        elif column:
            cast.notes.append(notes.ColumnUnused(cast.source, column))
    return columns


def row(cells: Mapping[str, str], number: int, source: str) -> Row:
    kept = {}
    for column in (*COLUMNS, TEAM):
        cell = cells.get(column, "")
        most = limits.STORY_CHARS if column in TEXTS else LONGEST_SHORT_CELL
        if len(cell) > most:
            raise BadCell(source, number, column, Worded(f"It is over {most:,} characters long.", "Shorten it."))
        kept[column] = clean(cell).strip() if column in TEXTS else tidy(cell)
    if not kept["role"]:
        raise BadCell(source, number, "role", Worded("It is empty.", "Give the row a role, or delete it."))
    team, role, holds = kept.pop(TEAM), kept.pop("role"), kept.pop("holds")
    try:
        stocks = stocks_in(holds)
    except Refusal as refusal:
        raise BadCell(source, number, "holds", refusal) from None
    kept["player"] = kept["player"].removeprefix("@")
    return Row(number, role if team.lower() in role.lower() else f"{team} {role}", holds=stocks, **kept)


def stocks_in(cell: str) -> tuple[Stock, ...]:
    """Such as "NAME, 3 NAME"."""
    found = []
    for written in map(str.strip, re.split(r"(?<!\d),|,(?!\d{3})|[;|]", cell)):
        stock = STOCK.fullmatch(re.sub(r"(?<=\d),(?=\d)", "", written))
        if not stock or written.lower() in NOTHING:
            continue
        count = int(stock["before"] or stock["after"] or 1)
        if not 0 < count <= limits.ITEMS or not any(map(str.isalpha, stock["item"])):
            raise Worded(f"{quoted(written)} is not a number of things.", 'Write it like "lamp, 3 coin".')
        found.append(Stock(stock["item"], count))
    return tuple(found)


def as_a_cell(stocks: Iterable[Stock]) -> str:
    return ", ".join(stock.item if stock.count == 1 else f"{stock.count} {stock.item}" for stock in stocks)
