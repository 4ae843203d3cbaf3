"""Match files on disk: read, locked, and replaced whole or not at all."""

import contextlib
import io
import itertools
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.files import read_bytes
from gmtool.store import journal, refusals

LOCK_SECONDS = 30
OWNER_ONLY = 0o600


def backup_of(path: Path) -> Path:
    return Path(f"{path}.bak")


def text_of(path: Path) -> str:
    """A code page is not guessed at: it has dropped letters, and the next save would keep the damage."""
    data = read_bytes(path, limits.SOURCE_BYTES)
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as fault:
        raise refusals.NotUtf8(str(path), line=data.count(b"\n", 0, fault.start) + 1) from None


def load(path: Path) -> journal.Journal:
    return journal.parse(text_of(path), str(path))


def restore(path: Path) -> Path | None:
    """Puts the last good copy back, and gives the place where the file that it replaced is kept."""
    backup = backup_of(path)
    with locked(path):
        if not backup.is_file():
            raise refusals.NoBackup(str(backup))
        good = text_of(backup)
        journal.parse(good, str(backup))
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
    names = (Path(f"{path}.replaced-{number}") for number in itertools.count(1))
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
            raise refusals.ReadOnly(str(path))
        with FileLock(real.with_name(f".{real.name}.lock"), timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise refusals.MatchInUse(str(path)) from None
    except OSError as fault:
        raise refusals.CannotSave(str(path), str(fault.strerror)) from None


def save(path: Path, text: str) -> None:
    """Both copies are whole on the disk before either takes its place. The caller holds the lock."""
    real = path.resolve()
    fresh, spare = real.with_name(f".{real.name}.new"), real.with_name(f".{real.name}.spare")
    try:
        for temporary in (fresh, spare):
            _write(temporary, text)
        fresh.replace(real)
        # The match is saved, so nothing after this may report a failure.
        with contextlib.suppress(OSError):
            spare.replace(backup_of(path))
            _flush_folder(real.parent)
    finally:
        for temporary in (fresh, spare):
            with contextlib.suppress(OSError):
                temporary.unlink()


def _write(path: Path, text: str) -> None:
    with open(path, "wb", opener=lambda name, flags: os.open(name, flags, OWNER_ONLY)) as file:
        file.write(text.encode(errors="replace"))
        file.flush()
        os.fsync(file.fileno())


def _flush_folder(folder: Path) -> None:
    handle = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
