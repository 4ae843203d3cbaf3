"""Match files on disk: found, locked, and replaced whole or not at all."""

import contextlib
import io
import json
import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.match import clock
from gmtool.match.sitting import Sitting
from gmtool.store import journal
from gmtool.text import clean, quoted, read_bytes

GAMES = Path("games")
LOCK_SECONDS = 30
RESERVED_ON_WINDOWS = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)")


def path_for(name: str) -> Path:
    stem = name.removesuffix(".toml")
    if not re.fullmatch(r"\w(?:[\w -]{0,58}\w)?", stem) or RESERVED_ON_WINDOWS.fullmatch(stem):
        raise Refusal(f'"{name}" cannot name a match.', "Use letters, digits and hyphens, such as spring-cruise.")
    return GAMES / f"{stem}.toml"


def matches() -> list[Path]:
    return sorted(path for path in GAMES.glob("*.toml") if not path.name.startswith("."))


def find(chosen: str = "") -> Path:
    chosen = chosen or os.environ.get("GMTOOL_GAME", "")
    found = matches()
    choices = f"Choose with --game NAME, from: {', '.join(path.stem for path in found)}."
    if chosen:
        named = [path for path in found if chosen.casefold() in (path.stem.casefold(), path.name.casefold())]
        for path in (*named, Path(chosen), GAMES / f"{chosen}.toml"):
            if os.path.isfile(path) or os.path.isfile(backup_of(path)):  # noqa: PTH113 - it never raises
                return path
        raise Refusal(f'There is no match "{chosen}".', choices if found else "Create one: gmtool new --help")
    if not found and (lost := sorted(GAMES.glob("*.toml.bak"))):
        name = quoted(lost[0].name.removesuffix(".toml.bak"))
        raise Refusal(
            "There is no match in ./games, only a backup.", f"To use it: gmtool check --restore --game {name}"
        )
    if not found:
        raise Refusal("There is no match in ./games.", "Go to your match's folder, or create one: gmtool new --help")
    if len(found) > 1:
        found = [path for path in found if not is_over(path)]
    if len(found) != 1:
        raise Refusal("There is more than one match here.", choices)
    return found[0]


def is_over(path: Path) -> bool:
    with contextlib.suppress(Refusal):
        return look(path).state.over
    return False


def backup_of(path: Path) -> Path:
    return Path(f"{path}.bak")


def text_of(path: Path) -> str:
    """A code page is not guessed at: it has dropped letters, and the next save would keep the damage."""
    data = read_bytes(path, limits.SOURCE_BYTES)
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as fault:
        line = data.count(b"\n", 0, fault.start) + 1
        cause = f"{path}, line {line}, is cut short, or was saved in a Windows code page (ANSI) and not as UTF-8."
        raise Refusal(cause, "Save it as UTF-8, or go back to the last good copy: gmtool check --restore") from None


def look(path: Path, text: str | None = None) -> Sitting:
    """The match as it stands. Whatever is recorded in this sitting is thrown away."""
    return Sitting(journal.parse(text_of(path) if text is None else text, str(path)), path, clock.now())


@contextlib.contextmanager
def change(path: Path, first_text: str = "") -> Iterator[Sitting]:
    """Saves what the sitting records, unless it is refused. With `first_text`, creates the match."""
    with _locked(path):
        if first_text and any(other.name.casefold() == path.name.casefold() for other in matches()):
            raise Refusal(f"{path} already exists.", "Choose another name.")
        text = first_text or text_of(path)
        sitting = look(path, text)
        yield sitting
        if sitting.entries or sitting.move != "do":
            _save(
                path, journal.extend(text, journal.Step(sitting.now, clean(sitting.did), sitting.move, sitting.entries))
            )


def restore(path: Path) -> Path | None:
    """Puts the last good copy back, and gives the place where the file that it replaced is kept."""
    with _locked(path):
        if not backup_of(path).is_file():
            raise Refusal(f"There is no backup, {backup_of(path)}.", "Mend the match file by hand.")
        good, kept = text_of(backup_of(path)), None
        look(backup_of(path), good)
        if path.is_file():
            try:
                look(path)
            except journal.Newer:
                raise
            except Refusal:
                pass
            kept = next(p for n in range(1, 10**6) if not (p := Path(f"{path}.replaced-{n}")).exists())
            shutil.copy(path, kept)
        _save(path, good)
        return kept


@contextlib.contextmanager
def _locked(path: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    real = path.resolve()
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        # Replacing a file needs no leave from the file itself, so the system is asked first.
        if any(each.exists() and not os.access(each, os.W_OK) for each in (real, real.parent)):
            raise PermissionError(0, "it, or its folder, is read-only")
        with FileLock(real.with_name(f".{real.name}.lock"), timeout=LOCK_SECONDS):
            yield
    except Timeout:
        raise Refusal(f"Another gmtool command is still using {path}.", "Wait for it, and try again.") from None
    except OSError as fault:
        remedy = "Nothing has changed. Free some space or allow writing there, and try again."
        raise Refusal(f"Cannot save {path}: {fault.strerror}.", remedy) from None


def _save(path: Path, text: str) -> None:
    """Both copies are whole on the disk before either takes its place."""
    real = path.resolve()
    fresh, spare = (real.with_name(f".{real.name}.{ending}") for ending in ("new", "spare"))
    try:
        for temporary in (fresh, spare):
            with open(temporary, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as sink:
                sink.write(text.encode(errors="replace"))
                sink.flush()
                os.fsync(sink.fileno())
        fresh.replace(real)
        # The match is saved, so nothing after this may report a failure.
        with contextlib.suppress(OSError):
            spare.replace(backup_of(path))
            folder = os.open(real.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
    finally:
        for temporary in (fresh, spare):
            with contextlib.suppress(OSError):
                temporary.unlink()
