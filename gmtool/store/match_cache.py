"""Keeps each match folded for as long as its file is unchanged, so that no command parses it twice.

A state is changed in place, so it belongs to one thread at a time.
"""

import threading
from pathlib import Path

from gmtool.store import match_file
from gmtool.store.match_file import MatchFile


class _Held(threading.local):
    def __init__(self) -> None:
        self.files: dict[Path, MatchFile] = {}


_held = _Held()
# Those that a thread has finished with.
_free: dict[Path, MatchFile] = {}


def parsed(path: Path, data: bytes) -> MatchFile:
    """`data` is what the file holds now. A time or a size could miss a change, so the bytes are compared."""
    known = _held.files.get(path.absolute()) or _free.pop(path.absolute(), None)
    if not known or known.journal.is_unsaved or known.data != data:
        known = match_file.parse(data, str(path))
    keep(path, known)
    return known


def keep(path: Path, file: MatchFile) -> None:
    _held.files[path.absolute()] = file


def hand_on() -> None:
    """This thread will not touch its matches again, so another may have them."""
    _free.update(_held.files)
    _held.files = {}


def forget() -> None:
    _free.clear()
    _held.files = {}
