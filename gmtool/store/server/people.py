"""Who has been invited, their links and their sessions. Of a link or a session, only a hash is kept."""

import hashlib
import hmac
import secrets
import sqlite3
from datetime import datetime, timedelta
from enum import StrEnum, auto
from pathlib import Path

from gmtool.store.server import database
from gmtool.values import Value

KEY_BYTES = 20
LINK_LASTS = timedelta(days=7)
# Since it was last used.
SESSION_LASTS = timedelta(days=30)
BETWEEN_RENEWALS = timedelta(days=1)
COLUMNS = "person.id, match, name, standing, seat, invited_by"


class Standing(StrEnum):
    OWNER = auto()
    GM = auto()
    READER = auto()
    PLAYER = auto()


class Person(Value):
    id: int
    # Empty for the owner.
    match: str
    # A player's is the one under which they took their seat.
    name: str
    standing: Standing
    seat: str = ""
    invited_by: str = ""


def _hash(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def _people(rows: sqlite3.Cursor) -> list[Person]:
    return [Person(number, match, name, Standing(standing), *rest) for number, match, name, standing, *rest in rows]


def of(folder: Path, match: str) -> list[Person]:
    if not database.exists(folder):
        return []
    with database.opened(folder) as kept:
        return _people(kept.execute(f"SELECT {COLUMNS} FROM person WHERE match = ? ORDER BY id", (match,)))


def add(folder: Path, person: Person) -> Person:
    """Or gives the one who has that name and seat already, with their new standing."""
    who = (person.match, person.name, person.seat)
    with database.opened(folder) as kept:
        changed = kept.execute(
            "UPDATE person SET standing = ? WHERE match = ? AND name = ? AND seat = ?", (person.standing, *who)
        )
        if not changed.rowcount:
            kept.execute(
                "INSERT INTO person (match, name, seat, standing, salt, invited_by) VALUES (?, ?, ?, ?, ?, ?)",
                (*who, person.standing, secrets.token_hex(KEY_BYTES), person.invited_by),
            )
        return _people(kept.execute(f"SELECT {COLUMNS} FROM person WHERE match = ? AND name = ? AND seat = ?", who))[0]


def remove(folder: Path, person: Person) -> None:
    """With their sessions and links, and any link that they made and nobody has used."""
    with database.opened(folder) as kept:
        kept.execute("DELETE FROM link WHERE made_by = ?", (person.id,))
        kept.execute("DELETE FROM person WHERE id = ?", (person.id,))


def one_time_key(folder: Path, person: Person, now: datetime, made_by: int = 0) -> str:
    """It takes the place of any that they have not used."""
    key = secrets.token_hex(KEY_BYTES)
    with database.opened(folder) as kept:
        kept.execute("DELETE FROM link WHERE person = ?", (person.id,))
        kept.execute(
            "INSERT INTO link VALUES (?, ?, ?, ?)", (_hash(key), person.id, (now + LINK_LASTS).timestamp(), made_by)
        )
    return key


def lasting_key(folder: Path, person: Person) -> str:
    """It comes from the server's own key, so it can be shown again without being kept."""
    with database.opened(folder) as kept:
        own, salt = kept.execute("SELECT key, salt FROM server, person WHERE id = ?", (person.id,)).fetchone()
        key = hmac.digest(own, f"{person.id} {salt}".encode(), "sha256")[:KEY_BYTES].hex()
        kept.execute("INSERT OR IGNORE INTO link VALUES (?, ?, NULL, 0)", (_hash(key), person.id))
    return key


def _invited(kept: sqlite3.Connection, key: str, now: datetime) -> Person | None:
    query = f"SELECT {COLUMNS} FROM link JOIN person ON person = id WHERE hash = ? AND (ends IS NULL OR ends > ?)"
    return next(iter(_people(kept.execute(query, (_hash(key), now.timestamp())))), None)


def invited(folder: Path, key: str, now: datetime) -> Person | None:
    with database.opened(folder) as kept:
        return _invited(kept, key, now)


def let_in(folder: Path, key: str, session: str, now: datetime) -> str:
    """Gives the browser a new session, which keeps what its old one had. Empty if the key opens nothing."""
    with database.opened(folder) as kept:
        kept.execute("BEGIN IMMEDIATE")
        if not (person := _invited(kept, key, now)):
            return ""
        fresh = secrets.token_hex(KEY_BYTES)
        kept.execute("DELETE FROM link WHERE hash = ? AND ends IS NOT NULL", (_hash(key),))
        kept.execute("DELETE FROM session WHERE ends <= ?", (now.timestamp(),))
        if person.standing is Standing.PLAYER:
            # Two players may share a device, and it shows only the one whose link was opened last.
            others = "SELECT id FROM person WHERE match = ? AND standing = ?"
            kept.execute(
                f"DELETE FROM session WHERE hash = ? AND person IN ({others})",
                (_hash(session), person.match, Standing.PLAYER),
            )
        kept.execute("UPDATE session SET hash = ? WHERE hash = ?", (_hash(fresh), _hash(session)))
        kept.execute(
            "INSERT OR REPLACE INTO session VALUES (?, ?, ?)",
            (_hash(fresh), person.id, (now + SESSION_LASTS).timestamp()),
        )
        return fresh


def in_session(folder: Path, session: str, now: datetime) -> list[Person]:
    """All whom that browser has come in as."""
    with database.opened(folder) as kept:
        where, given = "WHERE hash = ? AND ends > ?", (_hash(session), now.timestamp())
        found = _people(kept.execute(f"SELECT {COLUMNS} FROM session JOIN person ON person = id {where}", given))
        (ends,) = kept.execute(f"SELECT min(ends) FROM session {where}", given).fetchone()
        if found and ends < (now + SESSION_LASTS - BETWEEN_RENEWALS).timestamp():
            kept.execute(f"UPDATE session SET ends = ? {where}", ((now + SESSION_LASTS).timestamp(), *given))
        return found


def log_out(folder: Path, session: str) -> None:
    with database.opened(folder) as kept:
        kept.execute("DELETE FROM session WHERE hash = ?", (_hash(session),))


def browsers(folder: Path, person: Person, now: datetime) -> int:
    with database.opened(folder) as kept:
        query = "SELECT count(*) FROM session WHERE person = ? AND ends > ?"
        return int(kept.execute(query, (person.id, now.timestamp())).fetchone()[0])
