"""Putting a match out of sight, bringing it back, and deleting it for good."""

from pathlib import Path

from gmtool.errors import Refusal
from gmtool.match.notes import Did, Done
from gmtool.messages import Audience, Message, Note
from gmtool.store import disk, games
from gmtool.store.games import GAMES, PUT_AWAY, MatchExists, NamesakePutAway, NoSuchMatch
from gmtool.store.server import database
from gmtool.text import for_a_shell, listing

# What a watch leaves beside a match.
LEFT_BY_A_WATCH = ("watch", "pages")


class CanBeBroughtBack(Note):
    name: str

    def worded(self, to: Audience) -> str:
        how = to.either(terminal=f": gmtool bring-back {for_a_shell(self.name)}", console=", see “Put away” below.")
        return f"Nothing of it is lost. To bring it back{how}"


class StillWatched(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("gmtool is keeping watch on that match, or sending for it.", "Stop that first.")


class OnlyALink(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} is only a link to a match in another folder.", "Remove the link yourself.")


class NotPutAway(Refusal):
    typed: str
    names: list[str]

    def message(self, to: Audience) -> Message:
        others = f"These are: {listing(self.names)}." if self.names else "None is."
        how = to.either(terminal="To put one away: gmtool put-away NAME", console="")
        return Message(f'No match called "{self.typed}" is put away.', f"{others} {how}".strip())


class NotSure(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        how = to.either(terminal="If you are sure, add --yes.", console="If you are sure, tick the box.")
        return Message(f"Deleting {self.name} cannot be undone.", how)


def names() -> list[str]:
    return [path.stem for path in games.matches(PUT_AWAY)]


def _named(typed: str, folder: Path) -> Path | None:
    wanted = typed.removesuffix(".toml")
    alike = [path for path in games.matches(folder) if path.stem.casefold() == wanted.casefold()]
    return next((path for path in alike if path.stem == wanted), next(iter(alike), None))


def _one_put_away(typed: str) -> Path:
    if not (path := _named(typed, PUT_AWAY)):
        raise NotPutAway(typed, names())
    return path


def put_away(typed: str) -> Done:
    if not (path := _named(typed, GAMES)):
        raise NoSuchMatch(typed, [each.stem for each in games.matches()])
    if path.is_symlink():
        raise OnlyALink(path.stem)
    with disk.claim(path, "watch") as is_unwatched, disk.claim(path, "send") as is_idle, disk.locked(path):
        if not (is_unwatched and is_idle):
            raise StillWatched()
        if games.has_a_namesake(path, PUT_AWAY):
            raise NamesakePutAway()
        PUT_AWAY.mkdir(exist_ok=True)
        for file in games.files_of(path):
            file.rename(PUT_AWAY / file.name)
        for kind in LEFT_BY_A_WATCH:
            disk.beside(path, kind).unlink(missing_ok=True)
    return Done([Did(f"Put {path.stem} away."), CanBeBroughtBack(path.stem)])


def bring_back(typed: str) -> Done:
    kept = _one_put_away(typed)
    path = GAMES / kept.name
    with disk.locked(path):
        if games.has_a_namesake(path, GAMES):
            raise MatchExists(str(path))
        # The match file comes last, so that it is never there without the rest.
        for file in reversed(games.files_of(kept)):
            file.replace(GAMES / file.name)
    return Done([Did(f"Brought {path.stem} back.")])


def delete(typed: str, is_sure: bool) -> Done:
    """Only one that is put away, so that it takes two steps."""
    kept = _one_put_away(typed)
    if not is_sure:
        raise NotSure(kept.stem)
    if not games.has_a_namesake(kept, GAMES):
        database.forget(GAMES / kept.name)
    for file in reversed(games.files_of(kept)):
        file.unlink()
    return Done([Did(f"Deleted {kept.stem} for good.")])
