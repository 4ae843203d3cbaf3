"""How a watch is getting on. It is kept beside the match, as the watch may be another program's."""

import contextlib
from datetime import datetime
from pathlib import Path

from gmtool.store import disk
from gmtool.values import Value

FAILING = "failing"
WELL = "well"


class WatchState(Value):
    # When it last read the forum.
    read_at: datetime | None = None
    is_failing: bool = False


def _file(path: Path) -> Path:
    return disk.beside(path, "watch")


def leave_word(path: Path, state: WatchState) -> None:
    """The watch goes on if it cannot."""
    read_at = state.read_at.isoformat() if state.read_at else ""
    with contextlib.suppress(OSError):
        _file(path).write_text(f"{FAILING if state.is_failing else WELL} {read_at}", encoding="utf-8")


def of(path: Path) -> WatchState | None:
    """None if nothing is watching."""
    if not _file(path).exists():
        return None
    with disk.claim(path, "watch") as is_free:
        if is_free:
            return None
    try:
        how, _, read_at = _file(path).read_text(encoding="utf-8").partition(" ")
        return WatchState(datetime.fromisoformat(read_at) if read_at else None, how == FAILING)
    except (OSError, ValueError):
        return WatchState()
