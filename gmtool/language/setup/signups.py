"""A player list: a sign-up post, or a table with a `name` column."""

import csv
import re
import unicodedata
from dataclasses import dataclass, field

from gmtool import limits
from gmtool.language.setup import notes, refusals, signup_post
from gmtool.messages import Note
from gmtool.text import clean, closest, fold, tidy

COLUMNS = ("name", "role", "aliases", "replaces", "out", "uses", "office", "character", "note")
OTHER_SPELLINGS = {
    "alias": "aliases",
    "roles": "role",
    "names": "name",
    "player": "name",
    "username": "name",
    "notes": "note",
    "usesleft": "uses",
}
SEPARATORS = ",;\t|"
MOST_LINES_ABOVE_A_HEADER = 20
LONGEST_ROW = 10_000
LONGEST_LINE = 500
YES = ("yes", "y", "true", "1", "x", "out", "dead")
NO = ("", "no", "n", "false", "0", "-", "in", "alive")

FENCE = re.compile(r"(?i)\s*(```\w*|\[/?code\])\s*")
USES = re.compile(r"(?:(?P<verb>[^\W\d][\w-]*?) ?[=: ] ?)?(?P<left>\d{1,2})(?:\.0)?")
LOOK_ALIKES = str.maketrans("аеорсухіјѕԁкмтвнαβεζηικμνορτυχ01", "aeopcyxijsdkmtbhabezhikmnoptyxol")


@dataclass
class Signup:
    name: str
    role: str = ""
    aliases: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    out: bool = False
    # How many are left, by verb. The verb may be left out.
    uses: dict[str, int] = field(default_factory=dict)
    office: str = ""
    character: str = ""
    note: str = ""


@dataclass
class Signups:
    players: list[Signup] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


@dataclass(frozen=True)
class _Header:
    line: int
    separator: str
    columns: list[str]


def look_alike(name: str, other: str) -> bool:
    """Whether a reader of the page could take one for the other."""
    first, second = (fold(unicodedata.normalize("NFKC", each)).translate(LOOK_ALIKES) for each in (name, other))
    return first == second


def read(text: str, source: str) -> Signups:
    lines = [line for line in clean(text).split("\n") if line.strip(' \t\xa0,;"') and not FENCE.fullmatch(line)]
    header = _find_header(lines)
    found = _table(lines, header, source) if header else _list(lines, source)
    if not found.players:
        raise refusals.NoPlayers(source)
    if len(found.players) > limits.PLAYERS:
        raise refusals.ListTooLong(source)
    return found


def _cells(line: str, separator: str) -> list[str]:
    return [tidy(cell) for cell in next(csv.reader([line[:LONGEST_ROW]], delimiter=separator, skipinitialspace=True))]


def _column(cell: str) -> str:
    return fold(cell) if fold(cell) in COLUMNS else OTHER_SPELLINGS.get(fold(cell), cell)


def _find_header(lines: list[str]) -> _Header | None:
    """The first of those with the most known columns, and then the most columns."""
    headers = []
    for place, line in enumerate(lines[:MOST_LINES_ABOVE_A_HEADER]):
        for separator in SEPARATORS:
            columns = [_column(cell) for cell in _cells(line, separator)]
            if "name" in columns:
                headers.append(_Header(place, separator, columns))
    if not headers:
        return None
    best = max(headers, key=lambda header: (len(_known(header.columns)), len(header.columns)))
    # A lone "Players" is the title of a list.
    if len(best.columns) == 1 and not re.fullmatch(r"(?i)\W*name\W*", lines[best.line]):
        return None
    return best


def _known(columns: list[str]) -> list[str]:
    return [column for column in columns if column in COLUMNS]


def _table(lines: list[str], header: _Header, source: str) -> Signups:
    found = Signups()
    for column in filter(None, header.columns):
        if column in COLUMNS:
            if header.columns.count(column) > 1:
                raise refusals.ColumnTwice(source, column)
        elif meant := closest(column, COLUMNS):
            raise refusals.MisspeltColumn(source, column, meant)
        else:
            found.notes.append(notes.ColumnUnused(source, column))
    headings = _cells(lines[header.line], header.separator)
    for line in lines[header.line + 1 :]:
        if _cells(line, header.separator) != headings:
            found.players.append(_row(line, header, source))
    return found


def _row(line: str, header: _Header, source: str) -> Signup:
    has_a_lone_quote = line.count('"') % 2 == 1
    if has_a_lone_quote and re.search(rf'(^|{re.escape(header.separator)})"', line):
        raise refusals.BrokenRow(source, tidy(line))
    cells, width = _cells(line, header.separator), len(header.columns)
    row = dict(zip(header.columns, cells, strict=False))
    has_another_separator = width > 1 and len(cells) == 1 and re.search("[,;\t]", cells[0])
    if any(cells[width:]) or not row.get("name") or has_another_separator:
        raise refusals.RowDoesNotFit(source, tidy(line))
    out = row.get("out", "")
    if out.lower() not in YES + NO:
        raise refusals.NotYesOrNo(source, out)
    aliases, replaces = _names(row.get("aliases", "")), _names(row.get("replaces", ""))
    name, uses = row["name"].removeprefix("@"), uses_in(row.get("uses", ""), source)
    role, office, character = (row.get(column, "") for column in ("role", "office", "character"))
    return Signup(name, role, aliases, replaces, out.lower() in YES, uses, office, character, row.get("note", ""))


def uses_in(cell: str, source: str) -> dict[str, int]:
    found = {}
    for each in _names(cell):
        uses = USES.fullmatch(each.lower())
        if not uses:
            raise refusals.NotUses(source, each)
        found[uses["verb"] or ""] = int(uses["left"])
    return found


def _names(cell: str) -> tuple[str, ...]:
    return tuple(tidy(name) for name in cell.split("|") if tidy(name))


def _list(lines: list[str], source: str) -> Signups:
    listed = signup_post.read([line[:LONGEST_LINE] for line in lines], source)
    return Signups([Signup(name, character=character) for name, character in listed.players], listed.notes)
