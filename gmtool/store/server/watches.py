"""The watches that are to come back after a restart, and any password that a GM has let the server keep."""

from pathlib import Path

from gmtool.store.server import database


def plans(folder: Path) -> dict[str, str]:
    with database.opened(folder) as kept:
        return dict(kept.execute("SELECT match, plan FROM watch"))


def keep(match: Path, plan: str) -> None:
    with database.opened(match.parent) as kept:
        kept.execute("INSERT OR REPLACE INTO watch VALUES (?, ?)", (match.stem, plan))


def forget(match: Path) -> None:
    with database.opened(match.parent) as kept:
        kept.execute("DELETE FROM watch WHERE match = ?", (match.stem,))


def password(match: Path) -> tuple[str, str]:
    """Its forum, and the password. Both are empty if none is kept."""
    with database.opened(match.parent) as kept:
        found = kept.execute("SELECT forum, password FROM password WHERE match = ?", (match.stem,)).fetchone()
    return found or ("", "")


def keep_password(match: Path, forum: str, secret: str) -> None:
    with database.opened(match.parent) as kept:
        kept.execute("INSERT OR REPLACE INTO password VALUES (?, ?, ?)", (match.stem, forum, secret))


def forget_password(match: Path) -> None:
    if database.exists(match.parent):
        with database.opened(match.parent) as kept:
            kept.execute("DELETE FROM password WHERE match = ?", (match.stem,))
