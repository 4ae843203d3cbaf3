"""The `games` folder: which matches it holds, and which one a command means."""

import os
import re
from pathlib import Path

from gmtool.errors import Refusal
from gmtool.messages import Audience, Message
from gmtool.store import disk
from gmtool.text import for_a_shell

GAMES = Path("games")
PUT_AWAY = GAMES / "put-away"
# No real match can have that name, and no command finds one in that folder.
PRACTICE = GAMES / ".practice" / "(practice).toml"
GOOD_NAME = re.compile(r"\w(?:[\w -]{0,58}\w)?")
RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)")


class BadMatchName(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        remedy = "It names a file, so use letters, digits, spaces and hyphens. Its title in posts can be anything."
        return Message(f'"{self.typed}" cannot name a match.', remedy)


class NoSuchMatch(Refusal):
    typed: str
    choices: list[str]

    def message(self, to: Audience) -> Message:
        how = to.either(terminal="Create one: gmtool new --help", console="Create one under “A new match”.")
        remedy = _choose_a_match(to, self.choices) if self.choices else how
        return Message(f'There is no match "{self.typed}".', remedy)


class NoMatchHere(Refusal):
    some_are_put_away: bool

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal="Go to your match's folder, or create one: gmtool new --help",
            console="Create one under “A new match”.",
        )
        if self.some_are_put_away:
            how = to.either(terminal=f"Some are put away: gmtool bring-back. {how}", console=how)
        return Message("There is no match in ./games.", how)


class OnlyABackup(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"To use it: gmtool check --restore --game {for_a_shell(self.name)}",
            console=f"To use it, rename {self.name}.toml.bak to {self.name}.toml.",
        )
        return Message("There is no match in ./games, only a backup.", how)


class SeveralMatches(Refusal):
    choices: list[str]

    def message(self, to: Audience) -> Message:
        return Message("There is more than one match here.", _choose_a_match(to, self.choices))


class MatchExists(Refusal):
    path: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.path} already exists.", "Choose another name.")


class NamesakePutAway(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("A match of that name is put away.", "Choose another name, or delete that one for good.")


def _choose_a_match(to: Audience, names: list[str]) -> str:
    listed = ", ".join(names)
    return to.either(terminal=f"Choose with --game NAME, from: {listed}.", console=f"Choose from: {listed}.")


def path_for(name: str) -> Path:
    stem = name.removesuffix(".toml")
    if not GOOD_NAME.fullmatch(stem) or RESERVED_ON_WINDOWS.fullmatch(stem):
        raise BadMatchName(name)
    return GAMES / f"{stem}.toml"


def matches(folder: Path = GAMES) -> list[Path]:
    return sorted(path for path in folder.glob("*.toml") if not path.name.startswith("."))


def has_a_namesake(path: Path, folder: Path) -> bool:
    """Some systems do not tell names apart by their case."""
    return any(other.name.casefold() == path.name.casefold() for other in matches(folder))


def is_taken(path: Path) -> bool:
    return has_a_namesake(path, GAMES) or has_a_namesake(path, PUT_AWAY)


def files_of(match: Path) -> list[Path]:
    """The match file first, then its backups and its thread's text."""
    beside = [file for file in match.parent.glob("*.toml.*") if file.name.startswith(f"{match.name}.")]
    return [file for file in (match, *sorted(beside)) if file.is_file()]


def is_over(path: Path) -> bool:
    try:
        return disk.load(path).journal.state.over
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
    raise NoSuchMatch(chosen, [path.stem for path in here])


def _the_only_one() -> Path:
    here = matches()
    if not here:
        if backups := sorted(GAMES.glob("*.toml.bak")):
            raise OnlyABackup(backups[0].name.removesuffix(".toml.bak"))
        raise NoMatchHere(some_are_put_away=bool(matches(PUT_AWAY)))
    if len(here) == 1:
        return here[0]
    unfinished = [path for path in here if not is_over(path)]
    if len(unfinished) != 1:
        raise SeveralMatches([path.stem for path in here])
    return unfinished[0]
