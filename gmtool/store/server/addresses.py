"""Where each GM of a match is to be notified, and what they have been told."""

from collections.abc import Collection
from pathlib import Path

from gmtool.store.server import database

# The name under which the owner's own address is kept.
OWNER = ""


def of(match: Path) -> dict[str, str]:
    if not database.exists(match.parent):
        return {}
    with database.opened(match.parent) as kept:
        return dict(kept.execute("SELECT name, address FROM address WHERE match = ? ORDER BY name", (match.stem,)))


def matches(folder: Path) -> set[str]:
    with database.opened(folder) as kept:
        return {match for (match,) in kept.execute("SELECT match FROM address")}


def keep(match: Path, name: str, address: str) -> None:
    """An empty one takes theirs away."""
    with database.opened(match.parent) as kept:
        kept.execute("DELETE FROM address WHERE match = ? AND name = ?", (match.stem, name))
        if address:
            kept.execute("INSERT INTO address VALUES (?, ?, ?)", (match.stem, name, address))


def untold(match: Path, name: str, matters: Collection[str]) -> list[str]:
    with database.opened(match.parent) as kept:
        rows = kept.execute("SELECT matter FROM told WHERE match = ? AND name = ?", (match.stem, name))
        told = {matter for (matter,) in rows}
    return [matter for matter in matters if matter not in told]


def mark_told(match: Path, name: str, matters: Collection[str]) -> None:
    with database.opened(match.parent) as kept:
        kept.executemany("INSERT OR IGNORE INTO told VALUES (?, ?, ?)", [(match.stem, name, each) for each in matters])
