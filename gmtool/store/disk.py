"""Match files on disk: read, locked, and replaced whole or not at all."""

import contextlib
import itertools
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.files import read_bytes
from gmtool.messages import Audience, Message
from gmtool.store import match_cache, match_file, refusals
from gmtool.store.match_file import MatchFile

LOCK_SECONDS = 30
OWNER_ONLY = 0o600


class MatchInUse(Refusal):
    path: str

    def message(self, to: Audience) -> Message:
        return Message(f"Another gmtool command is still using {self.path}.", "Wait for it, and try again.")


class ReadOnly(Refusal):
    path: str

    def message(self, to: Audience) -> Message:
        cannot_save = "Nothing has changed. Free some space or allow writing there, and try again."
        return Message(f"Cannot save {self.path}: it, or its folder, is read-only.", cannot_save)


class CannotSave(Refusal):
    path: str
    system_says: str

    def message(self, to: Audience) -> Message:
        cannot_save = "Nothing has changed. Free some space or allow writing there, and try again."
        return Message(f"Cannot save {self.path}: {self.system_says}.", cannot_save)


class WouldBeTooLarge(Refusal):
    path: str
    most: int

    def message(self, to: Audience) -> Message:
        cause = f"That would take {self.path} over the limit of {self.most // limits.MEGABYTE} MB."
        return Message(cause, "Nothing has changed. Enter less at a time, or only the posts that you need.")


class NoBackup(Refusal):
    path: str

    def message(self, to: Audience) -> Message:
        return Message(f"There is no backup, {self.path}.", "Mend the match file by hand.")


def backup_of(path: Path) -> Path:
    """Beside the real file, so that a match has one backup by whichever link it is opened."""
    real = path.resolve() if path.is_symlink() else path
    return Path(f"{real}.bak")


def bytes_of(path: Path) -> bytes:
    return read_bytes(path, limits.SOURCE_BYTES)


def load(path: Path) -> MatchFile:
    return match_cache.parsed(path, bytes_of(path))


def restore(path: Path) -> Path | None:
    """Puts the last good copy back, and gives the place where the file that it replaced is kept."""
    backup = backup_of(path)
    with locked(path):
        if not backup.is_file():
            raise NoBackup(str(backup))
        good = bytes_of(backup)
        match_file.parse(good, str(backup))
        kept = _set_aside(path) if path.is_file() else None
        save(path, good)
        return kept


def _set_aside(path: Path) -> Path:
    try:
        load(path)
    except refusals.NewerFormat:
        raise
    except Refusal:
        pass
    return _copy_to_a_new_name(path, f"{path}.replaced")


def keep_newer_backup(path: Path, opened: MatchFile) -> Path | None:
    """Copies the backup aside if it has steps that the file lacks, as it does after an older file is put back."""
    backup = backup_of(path)
    try:
        backed_up = bytes_of(backup)
        if backed_up == opened.data or _goes_on_from(opened, match_file.parse(backed_up, str(backup))):
            return None
    except refusals.NewerFormat:
        pass
    except Refusal:
        return None
    return _copy_to_a_new_name(backup, f"{backup.with_suffix('')}.kept")


def _goes_on_from(file: MatchFile, earlier: MatchFile) -> bool:
    """Whether it is the same match, and has each of the other's steps. A step may have been edited since."""
    ours, theirs = ({(step.id, step.at) for step in each.journal.steps[: each.steps_saved]} for each in (file, earlier))
    return file.journal.state.seed == earlier.journal.state.seed and theirs <= ours


def keep_old_format(path: Path, opened: MatchFile) -> Path | None:
    """Copies a file aside before it is written in a format that the gmtool which made it cannot open."""
    if opened.format == match_file.FORMAT:
        return None
    return _copy_to_a_new_name(path, f"{path}.format-{opened.format}-copy")


def _copy_to_a_new_name(path: Path, stem: str) -> Path:
    names = (Path(f"{stem}-{number}") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    shutil.copy(path, kept)
    return kept


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    real = path.resolve()
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        # Replacing a file needs no leave from the file itself, so the system is asked first.
        if any(each.exists() and not os.access(each, os.W_OK) for each in (real, real.parent)):
            raise ReadOnly(str(path))
        with FileLock(real.with_name(f".{real.name}.lock"), timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise MatchInUse(str(path)) from None
    except OSError as fault:
        raise CannotSave(str(path), str(fault.strerror)) from None


@contextlib.contextmanager
def claim(path: Path, job: str, patience: float = 0) -> Iterator[bool]:
    """Whether this is now the only process at that job for the match. The system lets go if it is killed."""
    from filelock import FileLock, Timeout

    real = path.resolve()
    with contextlib.ExitStack() as held:
        try:
            held.enter_context(FileLock(real.with_name(f".{real.name}.{job}.lock"), timeout=patience))
        except Timeout:
            is_mine = False
        else:
            is_mine = True
        yield is_mine


def save(path: Path, data: bytes) -> None:
    """Both copies are whole on the disk before either takes its place. The caller holds the lock."""
    if len(data) > limits.SOURCE_BYTES:
        raise WouldBeTooLarge(str(path), limits.SOURCE_BYTES)
    real = path.resolve()
    fresh, spare = real.with_name(f".{real.name}.new"), real.with_name(f".{real.name}.spare")
    try:
        for temporary in (fresh, spare):
            _write(temporary, data)
        fresh.replace(real)
        # The match is saved, so nothing after this may report a failure.
        with contextlib.suppress(OSError):
            spare.replace(backup_of(path))
            _flush_folder(real.parent)
    finally:
        for temporary in (fresh, spare):
            with contextlib.suppress(OSError):
                temporary.unlink()


def write_privately(path: Path, data: bytes) -> None:
    """Whole or not at all."""
    fresh = path.with_name(f".{path.name}.new")
    try:
        _write(fresh, data)
        fresh.replace(path)
    except OSError as fault:
        raise CannotSave(str(path), str(fault.strerror)) from None


def _write(path: Path, data: bytes) -> None:
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, OWNER_ONLY)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _flush_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def beside(path: Path, kind: str) -> Path:
    """A hidden file that belongs to a match, and can be lost at no cost."""
    real = path.resolve()
    return real.with_name(f".{real.name}.{kind}")
