"""An entry as a table of a match file. Most are written just as they are declared."""

import dataclasses
import sys
import typing
from collections.abc import Callable
from datetime import datetime
from typing import Any

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.reasons import ReadingReason
from gmtool.errors import Fault, Faults, NoSuch, Thing
from gmtool.language import boundaries
from gmtool.publish.labels import boundary_line
from gmtool.records import TomlTable, build
from gmtool.store import reason_codes
from gmtool.values import Value

KINDS: dict[str, type[e.Entry]] = {kind.__name__.lower(): kind for kind in typing.get_args(e.Entry)}
# From its code and its names.
ReasonReader = Callable[[str, tuple[str, ...]], ReadingReason]
# Before the checksum of a post that had lost its bold.
PLAIN = "~"
# After its time, before the time on the forum's own clock.
WALL = " shown "

# The entries that the file holds in another shape


class _Reading(Value):
    words: str
    target: str = ""
    trust: e.Trust = "sure"
    why: str = ""
    names: tuple[str, ...] = ()


class _Voted(Value):
    post: str
    readings: tuple[_Reading, ...]
    url: str = ""
    excerpt: str = ""
    number: int = 0


class _Edited(Value):
    post: str
    readings: tuple[_Reading, ...] = ()
    excerpt: str = ""
    gone: bool = False
    number: int = 0


class _Noted(Value):
    # Each is `number|id|time|checksum|author`.
    posts: tuple[str, ...]
    before: str = ""
    number: int = 0


class _Marked(Value):
    post: str
    # The line, as it stands in the thread.
    mark: str


def written(entry: e.Entry) -> TomlTable:
    return {"entry": type(entry).__name__.lower(), **without_defaults(_stored(entry))}


def without_defaults(value: Any) -> Any:
    if isinstance(value, tuple):
        return [without_defaults(each) for each in value]
    if not dataclasses.is_dataclass(value):
        return value
    changed = [field.name for field in dataclasses.fields(value) if getattr(value, field.name) != field.default]
    return {name: without_defaults(getattr(value, name)) for name in changed}


def _stored(entry: e.Entry) -> Value:
    match entry:
        case e.Voted():
            return _Voted(entry.post, _stored_readings(entry.readings), entry.url, entry.excerpt, entry.number)
        case e.Edited():
            return _Edited(entry.post, _stored_readings(entry.readings), entry.excerpt, entry.gone, entry.number)
        case e.Noted():
            return _Noted(tuple(map(_stored_heading, entry.posts)), entry.before, entry.number)
        case e.Marked():
            return _Marked(entry.post, boundary_line(entry.boundary) if entry.boundary else "")
    return entry


def _stored_readings(readings: tuple[e.Reading, ...]) -> tuple[_Reading, ...]:
    return tuple(
        _Reading(words, target, trust, *reason_codes.written(reason)) if reason else _Reading(words, target, trust)
        for words, target, trust, reason in readings
    )


def _stored_heading(heading: e.Heading) -> str:
    number = "" if heading.number is None else heading.number
    post_id = "" if heading.id is None else heading.id
    time = heading.sent.isoformat() if heading.sent else ""
    if heading.wall:
        time += WALL + heading.wall.isoformat()
    checksum = PLAIN + heading.checksum if heading.plain else heading.checksum
    return f"{number}|{post_id}|{time}|{checksum}|{heading.author}"


def read(table: object, reason_of: ReasonReader) -> e.Entry:
    keys = dict(table) if isinstance(table, dict) else {}
    word = str(keys.pop("entry", ""))
    if word not in KINDS:
        raise Faults([Fault(("entry",), NoSuch(Thing.KIND_OF_ENTRY, word, list(KINDS)))])
    kind = KINDS[word]
    if kind is e.Voted:
        voted = build(_Voted, keys)
        return e.Voted(voted.post, _readings(voted.readings, reason_of), voted.url, voted.excerpt, voted.number)
    if kind is e.Edited:
        edited = build(_Edited, keys)
        return e.Edited(edited.post, _readings(edited.readings, reason_of), edited.excerpt, edited.gone, edited.number)
    if kind is e.Noted:
        noted = build(_Noted, keys)
        return e.Noted(tuple(map(_heading, noted.posts)), noted.before, noted.number)
    if kind is e.Marked:
        marked = build(_Marked, keys)
        return e.Marked(marked.post, next(iter(boundaries.find(marked.mark)), None))
    return build(kind, keys)


def _readings(stored: tuple[_Reading, ...], reason_of: ReasonReader) -> tuple[e.Reading, ...]:
    return tuple(
        e.Reading(each.words, each.target, each.trust, reason_of(each.why, each.names) if each.why else None)
        for each in stored
    )


def _heading(stored: str) -> e.Heading:
    number, post_id, time, checksum, author = stored.split("|", 4)
    time, _, shown = time.partition(WALL)
    wall = datetime.fromisoformat(shown) if shown else None
    sent = datetime.fromisoformat(time) if time else None
    if sent and sent.tzinfo is None:
        raise ValueError(f"{time} has no time zone")
    known_id = int(post_id) if post_id.isdecimal() else post_id or None
    plain = checksum.startswith(PLAIN)
    # A few authors wrote thousands of posts.
    author = sys.intern(author)
    return e.Heading(author, int(number) if number else None, known_id, sent, checksum.removeprefix(PLAIN), plain, wall)
