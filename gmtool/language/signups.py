"""A player list: one name a line, as copied from a sign-up post, or a table with a `name` column."""

import csv
import re
import unicodedata
from dataclasses import dataclass, field

from gmtool import limits
from gmtool.language import notes, refusals
from gmtool.text import clean, closest, fold, tidy
from gmtool.values import Note

COLUMNS = ("name", "role", "aliases", "replaces", "out", "uses", "office")
OTHER_SPELLINGS = {
    "alias": "aliases",
    "roles": "role",
    "names": "name",
    "player": "name",
    "username": "name",
    "usesleft": "uses",
}
SEPARATORS = ",;\t|"
MOST_LINES_ABOVE_A_HEADER = 20
LONGEST_ROW = 10_000
YES = ("yes", "y", "true", "1", "x", "out", "dead")
NO = ("", "no", "n", "false", "0", "-", "in", "alive")

BULLET = re.compile(r"(?:#?\d{1,3}\s?(?:[.):]\s*(?!\d)|[.):]\s+|[-–]\s+)|#\d{1,3}\s+|[-–—*+]\s+|[•·▪◦‣]\s*|\[\*\]\s*)")
TITLE = re.compile(r"(?i)(the )?(players?|player ?list|sign[ -]?ups?( list)?|roster|names?)( ?\(.*\))?|.*[:：]|#+ .*")
FENCE = re.compile(r"(?i)\s*(```\w*|\[/?code\])\s*")
LIST_TAG_OR_RULE = re.compile(r"(?i)\s*(\[/?list\S*|[-=_*]{3,})\s*")
IN_TAGS = re.compile(r"(?i)^\[(b|user|url|color)(?:=[^\]]*)?\](?P<name>.*)\[/\1\]$")
USES = re.compile(r"(?:(?P<verb>[^\W\d][\w-]*?) ?[=: ] ?)?(?P<left>\d{1,2})(?:\.0)?")
SEVERAL_CELLS = re.compile(r"[,;] ?\w|\S\t+\S")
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
    name, uses = row["name"].removeprefix("@"), _uses(row.get("uses", ""), source)
    return Signup(name, row.get("role", ""), aliases, replaces, out.lower() in YES, uses, row.get("office", ""))


def _uses(cell: str, source: str) -> dict[str, int]:
    found = {}
    for each in _names(cell):
        uses = USES.fullmatch(each.lower())
        if not uses:
            raise refusals.NotUses(source, each)
        found[uses["verb"] or ""] = int(uses["left"])
    return found


def _names(cell: str) -> tuple[str, ...]:
    return tuple(tidy(name) for name in cell.split("|") if tidy(name))


def _unwrapped(line: str) -> str:
    """Without what a spreadsheet puts around one column, or between a number and a name."""
    line = re.sub(r'^"(.*)"$', r"\1", line.strip().rstrip(",;"))
    return re.sub(r"^(\d{1,3})[\t,;]", r"\1. ", line)


def _list(written: list[str], source: str) -> Signups:
    found = Signups()
    lines = [_unwrapped(line) for line in written if not LIST_TAG_OR_RULE.fullmatch(line)]
    bullets = [BULLET.match(tidy(line) + " ") for line in lines]
    bulleted = [place for place, bullet in enumerate(bullets) if bullet]
    is_bulleted = len(bulleted) > len(lines) / 2
    for place, (line, bullet) in enumerate(zip(lines, bullets, strict=True)):
        name = tidy(line)[bullet.end() :] if bullet else tidy(line)
        name = IN_TAGS.sub(r"\g<name>", name).removeprefix("@")
        is_like_a_title = not bullet and TITLE.fullmatch(name)
        if (is_bulleted and place < bulleted[0]) or (is_like_a_title and not found.players):
            found.notes.append(notes.TakenAsTitle(name))
        elif (is_bulleted and is_like_a_title) or SEVERAL_CELLS.search(line.partition(". ")[2] or line):
            raise refusals.NotOneName(source, name)
        elif name:
            found.players.append(Signup(name))
    return found
