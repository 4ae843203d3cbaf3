"""The thread's text, in SQLite beside the match file. The journal has the posts; this has only their words."""

import contextlib
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.reasons import Flaw
from gmtool.language.styled import Body
from gmtool.store import disk, refusals

SCHEMA = """
CREATE TABLE IF NOT EXISTS version (
    post TEXT, author TEXT, checksum TEXT, text TEXT, styles BLOB, suspect TEXT, UNIQUE (post, author, checksum)
);
CREATE TABLE IF NOT EXISTS latest (post TEXT, author TEXT, checksum TEXT, PRIMARY KEY (post, author));
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(said, content='', tokenize='unicode61 remove_diacritics 2');
"""
COLUMNS = "post, author, checksum, text, styles, suspect"
# Thai, Lao, Japanese and Chinese put no spaces between words.
UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff\uff66-\uff9f]")


class Version(NamedTuple):
    """A post as it read at one time. `post` is its key in the ledger."""

    post: str
    author: str
    checksum: str
    body: Body
    suspect: Flaw | None


class _BadRow(Exception):
    pass


def beside(match_file: Path) -> Path:
    return disk.backup_of(match_file).with_suffix(".thread")


@contextlib.contextmanager
def _opened(match_file: Path) -> Iterator[sqlite3.Connection]:
    path = beside(match_file)
    try:
        with contextlib.closing(sqlite3.connect(path, timeout=disk.LOCK_SECONDS)) as database, database:
            yield database
    except (sqlite3.Error, _BadRow) as fault:
        raise refusals.BadArchive(str(path), str(fault)) from None


def keep(match_file: Path, versions: Iterable[Version]) -> None:
    """All of them or none. One that is there already is left as it is."""
    beside(match_file).touch(disk.OWNER_ONLY)
    with _opened(match_file) as database:
        database.executescript(SCHEMA)
        for post, author, checksum, body, suspect in versions:
            row = (post, author, checksum, _storable(body.text), body.styles, suspect.name if suspect else "")
            added = database.execute("INSERT OR IGNORE INTO version VALUES (?, ?, ?, ?, ?, ?)", row)
            if added.rowcount:
                said = _storable(body.said())
                database.execute("INSERT INTO words (rowid, said) VALUES (?, ?)", (added.lastrowid, said))
            # A post may be edited back to an earlier version, so the newest row need not be how it now reads.
            database.execute("INSERT OR REPLACE INTO latest VALUES (?, ?, ?)", (post, author, checksum))


def _storable(text: str) -> str:
    """JSON can hold half of a surrogate pair, and SQLite cannot."""
    return text.encode(errors="replace").decode()


def _is_there(match_file: Path) -> bool:
    path = beside(match_file)
    return path.is_file() and path.stat().st_size > 0


def everything(match_file: Path) -> list[Version]:
    """In an order in which `keep` would make the same archive."""
    if not _is_there(match_file):
        return []
    is_latest = "(post, author, checksum) IN (SELECT post, author, checksum FROM latest)"
    with _opened(match_file) as database:
        rows = database.execute(f"SELECT {COLUMNS}, {is_latest} FROM version ORDER BY rowid").fetchall()
        every = [(_version(*columns), latest) for *columns, latest in rows]
    last = {(version.post, version.author): version for version, _ in every}
    edited_back = [each for each, latest in every if latest and last[each.post, each.author] is not each]
    return [*(version for version, _ in every), *edited_back]


def all_keys(match_file: Path) -> set[str]:
    if not _is_there(match_file):
        return set()
    with _opened(match_file) as database:
        return {post for (post,) in database.execute("SELECT post FROM version")}


def keys_with(match_file: Path, words: str) -> set[str]:
    """The keys of the posts in whose own words each of these begins a word, or stands in unspaced writing."""
    wanted = [word for word in _storable(words).split() if re.search(r"\w", word)]
    if not wanted or not _is_there(match_file):
        return set()
    with _opened(match_file) as database:
        rows = set.intersection(*(_rows_with(database, word) for word in wanted))
        return {post for row, post in database.execute("SELECT rowid, post FROM version") if row in rows}


def _rows_with(database: sqlite3.Connection, word: str) -> set[int]:
    if UNSPACED.search(word):
        found = database.execute(f"SELECT rowid, {COLUMNS} FROM version WHERE instr(text, ?)", (word,))
        return {row for row, *columns in found if word in _version(*columns).body.said()}
    # In quotes, nothing that was typed is an operator.
    query = '"' + word.replace('"', '""') + '"*'
    rows = {row for (row,) in database.execute("SELECT rowid FROM words WHERE words MATCH ?", (query,))}
    # The index has a whole sentence of such writing as one word, with any Latin name inside it.
    inside = re.compile(UNSPACED.pattern + re.escape(word), re.IGNORECASE)
    found = database.execute(f"SELECT rowid, {COLUMNS} FROM version WHERE text GLOB ?", (f"*{UNSPACED.pattern}*",))
    return rows | {row for row, *columns in found if inside.search(_version(*columns).body.said())}


def keys_of(post: Post) -> set[str]:
    """A post that was first read with only a number was kept under that."""
    return {post.key, post.key_by_number} if post.number is not None else {post.key}


def versions(match_file: Path, posts: Iterable[Post], unsaved: Iterable[Version] = ()) -> dict[Post, list[Version]]:
    """For each post that has any: the version that the journal knows, then those read since."""
    fresh: defaultdict[str, list[Version]] = defaultdict(list)
    for version in unsaved:
        fresh[version.post].append(version)
    found = {}
    with _opened(match_file) if _is_there(match_file) else contextlib.nullcontext() as database:
        has_latest = database is not None and _has_latest(database)
        for post in posts:
            kept = _kept(database, post, has_latest) if database else []
            if known := _since_the_known_one(post, kept + fresh.get(post.key, [])):
                found[post] = known
    return found


def _kept(database: sqlite3.Connection, post: Post, has_latest: bool) -> list[Version]:
    keys = sorted(keys_of(post))
    rows = database.execute(f"SELECT {COLUMNS} FROM version WHERE post IN (?, ?) ORDER BY rowid", (keys[0], keys[-1]))
    kept = [_version(*row) for row in rows]
    if len(kept) > 1 and has_latest:
        latest = database.execute("SELECT checksum FROM latest WHERE post = ? AND author = ?", (post.key, post.author))
        checksums = [checksum for (checksum,) in latest]
        kept += [version for version in kept if version.checksum in checksums]
    return kept


def _version(key: str, author: str, checksum: str, text: object, styles: object, suspect: str) -> Version:
    if not (isinstance(text, str) and isinstance(styles, bytes) and len(text) == len(styles)):
        raise _BadRow(f"the row of post {key} is damaged")
    return Version(key, author, checksum, Body(text, bytearray(styles)), Flaw.__members__.get(suspect))


def _has_latest(database: sqlite3.Connection) -> bool:
    """An archive of format 2 lacks that table until its next post."""
    return database.execute("SELECT 1 FROM sqlite_master WHERE name = 'latest'").fetchone() is not None


def check(match_file: Path) -> None:
    if not _is_there(match_file):
        return
    with _opened(match_file) as database:
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise _BadRow(" ".join(verdict.split()))
        database.execute("SELECT rowid FROM words WHERE words MATCH 'a*'").fetchall()
        for row in database.execute(f"SELECT {COLUMNS} FROM version"):
            _version(*row)


def _since_the_known_one(post: Post, kept: list[Version]) -> list[Version]:
    """Earlier ones under the same key are from a read that was undone, or a paste that had lost its bold."""
    since: dict[str, Version] = {}
    last = None
    for version in kept:
        if version.author == post.author and (since or version.checksum == post.checksum):
            since.setdefault(version.checksum, version)
            last = version
    found = list(since.values())
    # It was edited back.
    return [*found, last] if last and last.checksum != found[-1].checksum else found
