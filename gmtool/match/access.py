"""Opening a match: to look at it, or to change it."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

from gmtool import remedies
from gmtool.engine.journal.entries import DeliveryEntry
from gmtool.match import clock, notes
from gmtool.match.match import Match
from gmtool.messages import Audience, Note, PublicNote
from gmtool.store import disk, games, journal, match_cache, match_file
from gmtool.store.games import MatchExists, NamesakePutAway
from gmtool.store.match_file import MatchFile
from gmtool.store.refusals import BadArchive
from gmtool.text import plural

# Whoever is asking. On a shared server, each request sets it.
AUTHOR = ContextVar("author", default=journal.THE_GM)


class NewerBackupKept(PublicNote):
    kept: str

    def worded(self, to: Audience) -> str:
        return (
            f"The backup had steps that this file lacks, so it is kept as {self.kept}. "
            "To go back to those steps, copy it over the match file."
        )


class OldFormatKept(PublicNote):
    kept: str

    def worded(self, to: Audience) -> str:
        return f"The match file is now in a newer format. The file as it was is kept as {self.kept}."


class StepsMissing(PublicNote):
    count: int

    def worded(self, to: Audience) -> str:
        cause = f"The file lacks {plural(self.count, 'step')} that it once had, so what followed may not add up."
        return f"{cause} If you did not mean to delete any, {remedies.restore(to)}"


class Restored(Note):
    # Where the file that it replaced is, if there was one.
    kept: str

    def worded(self, to: Audience) -> str:
        if not self.kept:
            return "Restored the last good copy."
        return f"Restored the last good copy. The file that it replaced is kept as {self.kept}."


def look(path: Path) -> Match:
    """The match as it stands. Whatever is recorded in it is thrown away."""
    return _opened(path, disk.load(path))


def trial(path: Path, data: bytes) -> Match:
    """A match that has no file yet."""
    return _opened(path, match_file.parse(data, str(path)))


def _opened(path: Path, file: MatchFile) -> Match:
    return Match(file.journal, path, clock.now(), file.data, by=AUTHOR.get())


@contextlib.contextmanager
def change(path: Path, move: journal.Move = "do", by: str = "") -> Iterator[Match]:
    """Saves what is recorded as one step, unless it is refused."""
    with disk.locked(path):
        file = disk.load(path)
        match = _opened(path, file)
        match.move, match.by = move, by or AUTHOR.get()
        yield match
        _save(match, file)


def by_itself(path: Path, move: journal.Move = "auto") -> contextlib.AbstractContextManager[Match]:
    """A change that the GM did not ask for."""
    return change(path, move, journal.GMTOOL)


def note_down(path: Path, did: str, *facts: DeliveryEntry) -> Match:
    with by_itself(path, "fact") as match:
        match.record(*facts)
        match.did = did
    return match


@contextlib.contextmanager
def create(path: Path, data: bytes) -> Iterator[Match]:
    with disk.locked(path):
        if games.has_a_namesake(path, games.PUT_AWAY):
            raise NamesakePutAway()
        if games.has_a_namesake(path, games.GAMES):
            raise MatchExists(str(path))
        file = match_file.parse(data, str(path))
        match = _opened(path, file)
        yield match
        _forget_its_namesake(path)
        _save(match, file)


def _forget_its_namesake(path: Path) -> None:
    from gmtool.store.server import database

    database.forget(path)


def _save(match: Match, file: MatchFile) -> None:
    path = match.path
    match.end_step()
    # The archive goes first: after a crash between the two, it only has posts that the journal does not mention.
    if match.versions:
        _archive(match)
    if not match.steps:
        return
    data = file.with_its_new_steps()
    if kept := disk.keep_newer_backup(path, file):
        match.warnings.append(NewerBackupKept(str(kept)))
    if kept := disk.keep_old_format(path, file):
        match.warnings.append(OldFormatKept(str(kept)))
    disk.save(path, data)
    file.is_now(data)
    match_cache.keep(path, file)


def _archive(match: Match) -> None:
    from gmtool.store import archive

    try:
        archive.keep(match.path, match.versions)
    except BadArchive as refusal:
        match.warnings.append(notes.ArchiveUnusable(refusal))


def restore(path: Path) -> notes.Done:
    kept = disk.restore(path)
    return notes.Done([Restored(str(kept) if kept else "")])


def check(path: Path) -> Match:
    """Raises a refusal if the match file or the thread's text is damaged."""
    from gmtool.store import archive

    match = look(path)
    archive.check(path)
    if (missing := match.journal.highest_id - len(match.journal.steps)) > 0:
        match.warnings.append(StepsMissing(missing))
    return match
