"""Opening a match: to look at it, or to change it."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from gmtool.engine.journal.entries import DeliveryEntry
from gmtool.match import clock, notes
from gmtool.match.match import Match
from gmtool.messages import Audience, Note, PublicNote
from gmtool.store import disk, games, journal
from gmtool.store.games import MatchExists
from gmtool.store.refusals import BadArchive
from gmtool.text import clean


class NewerBackupKept(PublicNote):
    kept: str

    def worded(self, to: Audience) -> str:
        return (
            f"The backup had steps that this file lacks, so it is kept as {self.kept}. "
            "To go back to those steps, copy it over the match file."
        )


class Restored(Note):
    # Where the file that it replaced is, if there was one.
    kept: str

    def worded(self, to: Audience) -> str:
        if not self.kept:
            return "Restored the last good copy."
        return f"Restored the last good copy. The file that it replaced is kept as {self.kept}."


def look(path: Path, text: str | None = None) -> Match:
    """The match as it stands, or as `text` has it. Whatever is recorded in it is thrown away."""
    if text is None:
        text = disk.text_of(path)
    return Match(journal.parse(text, str(path)), path, clock.now(), text)


@contextlib.contextmanager
def change(path: Path, move: journal.Move = "do", looked_at: Match | None = None) -> Iterator[Match]:
    """Saves what is recorded as one step, unless it is refused. What was just `looked_at` need not be parsed again."""
    with disk.locked(path):
        text = disk.text_of(path)
        if looked_at and looked_at.text == text and not looked_at.entries:
            match = Match(looked_at.journal, path, clock.now(), text)
        else:
            match = look(path, text)
        match.move = move
        with _saving(match):
            yield match


def note_down(path: Path, did: str, *facts: DeliveryEntry) -> Match:
    with change(path, "fact") as match:
        match.record(*facts)
        match.did = did
    return match


@contextlib.contextmanager
def create(path: Path, text: str) -> Iterator[Match]:
    with disk.locked(path):
        if games.is_taken(path):
            raise MatchExists(str(path))
        with _saving(look(path, text)) as match:
            yield match


@contextlib.contextmanager
def _saving(match: Match) -> Iterator[Match]:
    path, text = match.path, match.text
    yield match
    # The archive goes first: after a crash between the two, it only has posts that the journal does not mention.
    if match.versions:
        _archive(match)
    if match.entries or match.move in ("undo", "redo"):
        if kept := disk.keep_newer_backup(path, text, match.journal):
            match.warnings.append(NewerBackupKept(str(kept)))
        disk.save(path, journal.extend(text, journal.Step(match.now, clean(match.did), match.move, match.entries)))


def _archive(match: Match) -> None:
    from gmtool.store import archive

    try:
        archive.keep(match.path, match.versions)
    except BadArchive as refusal:
        match.warnings.append(notes.ArchiveUnusable(refusal))


def restore(path: Path) -> notes.Done:
    kept = disk.restore(path)
    return notes.Done([Restored(str(kept) if kept else "")])
