"""One SQLite file for a folder of matches, which only the owner's account can read."""

import contextlib
import secrets
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from gmtool.errors import Refusal
from gmtool.messages import Audience, Message
from gmtool.store import disk

OWNERS_FOLDER = 0o700
KEY_BYTES = 32
SCHEMA = """
CREATE TABLE IF NOT EXISTS server (key BLOB, url TEXT);
CREATE TABLE IF NOT EXISTS person (
    id INTEGER PRIMARY KEY AUTOINCREMENT, match TEXT, name TEXT, standing TEXT, seat TEXT, salt TEXT, invited_by TEXT
);
CREATE TABLE IF NOT EXISTS link (
    hash TEXT PRIMARY KEY, person INTEGER REFERENCES person ON DELETE CASCADE, ends REAL, made_by INTEGER
);
CREATE TABLE IF NOT EXISTS session (
    hash TEXT, person INTEGER REFERENCES person ON DELETE CASCADE, ends REAL, PRIMARY KEY (hash, person)
);
CREATE TABLE IF NOT EXISTS address (match TEXT, name TEXT, address TEXT, PRIMARY KEY (match, name));
CREATE TABLE IF NOT EXISTS told (match TEXT, name TEXT, matter TEXT, PRIMARY KEY (match, name, matter));
CREATE TABLE IF NOT EXISTS watch (match TEXT PRIMARY KEY, plan TEXT);
CREATE TABLE IF NOT EXISTS password (match TEXT PRIMARY KEY, forum TEXT, password TEXT);
"""
OF_A_MATCH = ("person", "address", "told", "watch", "password")


class BadDatabase(Refusal):
    path: str
    system_says: str

    def message(self, to: Audience) -> Message:
        remedy = "Check that you may write there. If it is damaged, delete it, and invite everyone again."
        return Message(f"Cannot use {self.path}, which holds the invitations: {self.system_says}.", remedy)


def file_in(folder: Path) -> Path:
    return folder / ".server" / "keys.sqlite"


def exists(folder: Path) -> bool:
    return file_in(folder).is_file()


@contextlib.contextmanager
def opened(folder: Path) -> Iterator[sqlite3.Connection]:
    """It is made when it is first needed. What is done inside is saved whole or not at all."""
    file = file_in(folder)
    try:
        if not file.is_file():
            _create(file)
        with contextlib.closing(sqlite3.connect(file, timeout=disk.LOCK_SECONDS)) as database, database:
            database.execute("PRAGMA foreign_keys = ON")
            database.execute("PRAGMA secure_delete = ON")
            yield database
    except (sqlite3.Error, OSError) as fault:
        raise BadDatabase(str(file), str(fault)) from None


def _create(file: Path) -> None:
    file.parent.parent.mkdir(exist_ok=True)
    file.parent.mkdir(OWNERS_FOLDER, exist_ok=True)
    with disk.locked(file):
        if file.is_file():
            return
        fresh = file.with_suffix(".new")
        fresh.unlink(missing_ok=True)
        fresh.touch(disk.OWNER_ONLY)
        with contextlib.closing(sqlite3.connect(fresh)) as database, database:
            database.executescript(SCHEMA)
            database.execute("INSERT INTO server VALUES (?, '')", (secrets.token_bytes(KEY_BYTES),))
        fresh.replace(file)


def url(folder: Path) -> str:
    """The address that people used when the server last ran. Empty if it never has."""
    if not exists(folder):
        return ""
    with opened(folder) as database:
        return str(database.execute("SELECT url FROM server").fetchone()[0])


def keep_url(folder: Path, address: str) -> None:
    with opened(folder) as database:
        database.execute("UPDATE server SET url = ?", (address,))


def forget(match: Path) -> None:
    """So that nobody who was invited to an earlier match of that name is let into a new one."""
    if exists(match.parent):
        with opened(match.parent) as database:
            for table in OF_A_MATCH:
                database.execute(f"DELETE FROM {table} WHERE match = ?", (match.stem,))
