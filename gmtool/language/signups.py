"""A player list: one name a line, as copied from a sign-up post, or a table with a `name` column."""

import csv
import re
import unicodedata
from dataclasses import dataclass, field

from gmtool import limits
from gmtool.errors import Refusal, suggest
from gmtool.text import clean, fold, shorten, tidy

COLUMNS = {"name": "name", "role": "role", "aliases": "aliases", "replaces": "replaces", "out": "out"}
SPELLINGS = COLUMNS | {"alias": "aliases", "roles": "role", "names": "name", "player": "name", "username": "name"}
BULLET = re.compile(r"(?:#?\d{1,3}\s?(?:[.):]\s*(?!\d)|[.):]\s+|[-–]\s+)|#\d{1,3}\s+|[-–—*+]\s+|[•·▪◦‣]\s*|\[\*\]\s*)")
TITLE = re.compile(r"(?i)(the )?(players?|player ?list|sign[ -]?ups?( list)?|roster|names?)( ?\(.*\))?|.*[:：]|#+ .*")
FENCE = re.compile(r"(?i)\s*(```\w*|\[/?code\])\s*")
YES, NO = ("yes", "y", "true", "1", "x", "out", "dead"), ("", "no", "n", "false", "0", "-", "in", "alive")
LOOK_ALIKES = str.maketrans("аеорсухіјѕԁкмтвнαβεζηικμνορτυχ01", "aeopcyxijsdkmtbhabezhikmnoptyxol")


@dataclass
class Signup:
    name: str
    role: str = ""
    aliases: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()
    out: bool = False


@dataclass
class Signups:
    players: list[Signup] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def look(name: str) -> str:
    """Names that look alike on a page have the same look."""
    return fold(unicodedata.normalize("NFKC", name)).translate(LOOK_ALIKES)


def read(text: str, source: str) -> Signups:
    lines = [line for line in clean(text).split("\n") if line.strip(' \t\xa0,;"') and not FENCE.fullmatch(line)]
    found = _table(lines, source) or _list(lines, source)
    if not found.players:
        raise Refusal(f"{source} names no players.", "Put one name on each line.")
    if len(found.players) > limits.PLAYERS:
        raise Refusal(f"{source} has over {limits.PLAYERS} players.", "Check that it is the player list.")
    return found


def _cells(line: str, separator: str) -> list[str]:
    return [tidy(cell) for cell in next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True))]


def _table(lines: list[str], source: str) -> Signups | None:
    headers = [
        (sum(column in COLUMNS for column in header), len(header), -at, separator, header)
        for at, line in enumerate(lines[:20])
        for separator in ",;\t|"
        if "name" in (header := [SPELLINGS.get(fold(cell), cell) for cell in _cells(line, separator)])
    ]
    if not headers:
        return None
    _, width, above, separator, header = max(headers, key=lambda each: each[:3])
    if width == 1 and not re.fullmatch(r"(?i)\W*name\W*", lines[-above]):
        return None
    found = Signups()
    for column in header:
        if column and column not in COLUMNS:
            hint = suggest(column, COLUMNS)
            if hint.startswith("Did"):
                raise Refusal(f'{source} has a column "{column}".', hint)
            found.notes.append(f'The column "{column}" of {source} is not used.')
        elif column and header.count(column) > 1:
            raise Refusal(f'{source} has two "{column}" columns.', "Remove one.")
    for line in lines[1 - above :]:
        cells = _cells(line, separator)
        row = dict(zip(header, cells, strict=False))
        if cells == _cells(lines[-above], separator):
            continue
        if line.count('"') % 2 and re.search(rf'(^|{re.escape(separator)})"', line):
            cause = f'{source}: the row "{shorten(tidy(line), 60)}" has a line break or a lone quote in a cell.'
            raise Refusal(cause, "Keep each player to one line.")
        if any(cells[width:]) or not row.get("name") or (len(cells) == 1 < width and re.search("[,;\t]", cells[0])):
            cause = f'{source}: the row "{shorten(tidy(line), 60)}" does not fit the columns of the header.'
            raise Refusal(cause, 'Give it a name, and separate several values in one cell with "|".')
        if (out := row.get("out", "").lower()) not in YES + NO:
            raise Refusal(f'{source}: "{row["out"]}" is no answer for "out".', "Write yes, or leave it empty.")
        many = [tuple(filter(None, map(tidy, row.get(key, "").split("|")))) for key in ("aliases", "replaces")]
        found.players.append(Signup(row["name"].removeprefix("@"), row.get("role", ""), many[0], many[1], out in YES))
    return found


def _list(lines: list[str], source: str) -> Signups:
    found = Signups()
    lines = [
        line.strip().rstrip(",;") for line in lines if not re.fullmatch(r"(?i)\s*(\[/?list\S*|[-=_*]{3,})\s*", line)
    ]
    lines = [re.sub(r"^(\d{1,3})[\t,;]", r"\1. ", re.sub(r'^"(.*)"$', r"\1", line)) for line in lines]
    bulleted = [at for at, line in enumerate(lines) if BULLET.match(tidy(line) + " ")]
    listed = len(bulleted) * 2 > len(lines)
    for at, line in enumerate(lines):
        bullet = BULLET.match(tidy(line) + " ")
        name = tidy(line)[bullet.end() if bullet else 0 :]
        name = re.sub(r"(?i)^\[(b|user|url|color)(?:=[^\]]*)?\](.*)\[/\1\]$", r"\2", name).removeprefix("@")
        if (listed and at < bulleted[0]) or (not bullet and not found.players and TITLE.fullmatch(name)):
            found.notes.append(f'"{shorten(name, 60)}" was taken as a title, not a player.')
        elif (listed and not bullet and TITLE.fullmatch(name)) or re.search(
            r"[,;] ?\w|\S\t+\S", line.partition(". ")[2] or line
        ):
            raise Refusal(
                f'{source}: "{shorten(name, 60)}" does not look like one name.',
                "Put one name on each line and nothing else, or use a table with a header such as: name,role",
            )
        elif name:
            found.players.append(Signup(name))
    return found
