"""The `games` folder: which matches it holds, and which one a command means."""

import os
import re
from pathlib import Path

from gmtool.errors import Refusal
from gmtool.store import disk, refusals

GAMES = Path("games")
GOOD_NAME = re.compile(r"\w(?:[\w -]{0,58}\w)?")
RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)")


def path_for(name: str) -> Path:
    stem = name.removesuffix(".toml")
    if not GOOD_NAME.fullmatch(stem) or RESERVED_ON_WINDOWS.fullmatch(stem):
        raise refusals.BadMatchName(name)
    return GAMES / f"{stem}.toml"


def matches() -> list[Path]:
    return sorted(path for path in GAMES.glob("*.toml") if not path.name.startswith("."))


def is_taken(path: Path) -> bool:
    """Some systems do not tell names apart by their case."""
    return any(other.name.casefold() == path.name.casefold() for other in matches())


def is_over(path: Path) -> bool:
    try:
        return disk.load(path).state.over
    except Refusal:
        return False


def find(chosen: str = "") -> Path:
    chosen = chosen or os.environ.get("GMTOOL_GAME", "")
    return _named(chosen) if chosen else _the_only_one()


def how_to_name(path: Path) -> str:
    """The shortest words by which `find` gives this match for good. Empty if it needs none."""
    here = matches()
    preset = os.environ.get("GMTOOL_GAME", "")
    if preset in (path.stem, path.name, str(path)) or (not preset and here == [path]):
        return ""
    return path.stem if path in here else path.as_posix()


def _named(chosen: str) -> Path:
    here = matches()
    by_name = [path for path in here if chosen.casefold() in (path.stem.casefold(), path.name.casefold())]
    for path in (*by_name, Path(chosen), GAMES / f"{chosen}.toml"):
        if os.path.isfile(path) or os.path.isfile(disk.backup_of(path)):  # noqa: PTH113 - it never raises
            return path
    raise refusals.NoSuchMatch(chosen, [path.stem for path in here])


def _the_only_one() -> Path:
    here = matches()
    if not here:
        if backups := sorted(GAMES.glob("*.toml.bak")):
            raise refusals.OnlyABackup(backups[0].name.removesuffix(".toml.bak"))
        raise refusals.NoMatchHere()
    if len(here) == 1:
        return here[0]
    unfinished = [path for path in here if not is_over(path)]
    if len(unfinished) != 1:
        raise refusals.SeveralMatches([path.stem for path in here])
    return unfinished[0]
