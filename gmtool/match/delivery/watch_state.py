"""How a watch is getting on. It is kept beside the match, as the watch may be another program's."""

import contextlib
from datetime import datetime
from pathlib import Path

from gmtool.store import disk
from gmtool.values import Value


class WatchState(Value):
    # When it last read the forum.
    read_at: datetime | None = None
    failing_since: datetime | None = None

    @property
    def is_failing(self) -> bool:
        return self.failing_since is not None


def _file(path: Path) -> Path:
    return disk.beside(path, "watch")


def leave_word(path: Path, state: WatchState) -> None:
    """The watch goes on if it cannot."""
    times = [each.isoformat() if each else "" for each in (state.read_at, state.failing_since)]
    with contextlib.suppress(OSError):
        _file(path).write_text(" ".join(times), encoding="utf-8")


def of(path: Path) -> WatchState | None:
    """None if nothing is watching."""
    if not _file(path).exists():
        return None
    with disk.claim(path, "watch") as is_free:
        if is_free:
            return None
    try:
        read_at, since = _file(path).read_text(encoding="utf-8").split(" ")
        return WatchState(*(datetime.fromisoformat(each) if each else None for each in (read_at, since)))
    except (OSError, ValueError):
        return WatchState()
