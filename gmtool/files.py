"""From files and bytes to text, in whatever encoding they were saved."""

import contextlib
import io
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import BinaryIO

from gmtool import limits
from gmtool.errors import CannotRead, TooManyBytes

START_BYTES = 200_000
CODE_PAGES = (874, 932, 949, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257)
ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5"),
    *(f"cp{page}" for page in CODE_PAGES),
]


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, no_match_encoding="utf-8")
    return found["encoding"] or "utf-8"


def encoding_of_file(path: Path, most: int) -> str:
    """Without holding it whole. Past its start, a line of plain ASCII says nothing of its encoding."""
    with opened(path) as file:
        if path.stat().st_size > most:
            raise TooManyBytes(str(path), most)
        start = file.read(START_BYTES) + file.readline()
        return encoding_of(start + b"".join(line for line in file if not line.isascii()))


def lines(path: Path, encoding: str) -> Generator[str, None, None]:
    with opened(path) as file, io.TextIOWrapper(file, encoding, "replace") as text:
        yield from text


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace").replace("\r\n", "\n").replace("\r", "\n")


@contextlib.contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as fault:
        raise CannotRead(str(path), str(fault.strerror)) from None


def read_bytes(path: Path, most: int) -> bytes:
    with opened(path) as file:
        return within(file.read(most + 1), most, str(path))


def read_small_text(path: Path) -> str:
    """A file that a GM wrote: a ruleset, a template or a forum's layout."""
    return decode(read_bytes(path, limits.SMALL_FILE_BYTES))


def within(data: bytes, most: int, name: str) -> bytes:
    if len(data) > most:
        raise TooManyBytes(name, most)
    return data
