"""A post as every reader gives it: its text, and the style of each character."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache

from gmtool.text import tidy

BOLD, QUOTE, CODE, STRUCK, SPOILER, FURNITURE, BROKEN = (1 << bit for bit in range(7))
# Text that the poster did not say. Furniture is what the forum adds: signatures, edit notices, headings.
NOT_SAID = QUOTE | CODE | STRUCK | FURNITURE


class TooMuch(Exception):
    """A post is past one of the limits. The text says which."""


@cache
def _fitting(having: int, lacking: int) -> bytes:
    return bytes(style & having == having and not style & lacking for style in range(256))


@dataclass(slots=True)
class Body:
    text: str = ""
    styles: bytearray = field(default_factory=bytearray)

    def runs(self, having: int = 0, lacking: int = 0) -> list[tuple[int, int]]:
        """Where the text has all of some styles, and none of some others."""
        fits, found, end = self.styles.translate(_fitting(having, lacking)), [], 0
        fits.append(0)
        while (start := fits.find(1, end)) >= 0:
            end = fits.find(0, start)
            found.append((start, end))
        return found

    def mark(self, start: int, end: int, style: int) -> None:
        self.styles[start:end] = self.styles[start:end].translate(_adding(style))

    def bold(self) -> list[str]:
        runs = self.runs(BOLD, QUOTE | CODE | FURNITURE)
        return [words for start, end in runs if (words := tidy(self.text[start:end]))]

    def said(self) -> str:
        return "".join([self.text[start:end] for start, end in self.runs(0, NOT_SAID)])

    def digest(self) -> str:
        own = self.text
        if self.styles.count(0) < len(own):
            own = self.said() + "".join([self.text[start:end] for start, end in self.runs(BOLD, NOT_SAID)])
        return f"{zlib.crc32(own.encode(errors='replace').translate(None, WHITESPACE)):08x}"


WHITESPACE = b" \t\r\n"


@cache
def _adding(style: int) -> bytes:
    return bytes(old | style for old in range(256))


def body_of(pieces: Iterable[tuple[str, int]]) -> Body:
    texts, styles = [], bytearray()
    for text, style in pieces:
        texts.append(text)
        styles += _BYTE[style] * len(text)
    return Body("".join(texts), styles)


_BYTE = [bytes([style]) for style in range(128)]


@dataclass(slots=True)
class RawPost:
    author: str
    body: Body
    number: int | None = None
    id: int | str | None = None
    time: datetime | None = None
    # The time as the page shows it, in a zone that the page does not name.
    shown_time: str = ""
    url: str = ""
    edit_notice: str = ""
    # Why its votes cannot be taken on trust, and why it could not be read at all.
    suspect: str = ""
    unread: str = ""
    # Its source had no markup, so its bold is unknown.
    plain: bool = False


@dataclass
class Source:
    name: str
    posts: Iterable[RawPost]
    notes: list[str] = field(default_factory=list)
    next_page: str = ""


def moment(value: object) -> datetime | None:
    """An ISO time, or seconds or milliseconds since 1970."""
    text = str(value).strip()
    try:
        if re.fullmatch(r"\d{9,13}(\.\d*)?", text):
            found = datetime.fromtimestamp(float(text) / (1000 if float(text) > 1e11 else 1), UTC)
        else:
            found = datetime.fromisoformat(text.upper().replace(" UTC", "Z"))
    except (ValueError, OverflowError, OSError):
        return None
    return found if 1970 < found.year < 9000 else None


def post_number(text: str) -> int | None:
    """Reads `12`, `#1,024` or `1 024`."""
    if text.isdecimal() and len(text) <= 15:
        return int(text)
    found = re.fullmatch(r"#?\s*(\d{1,15}|\d{1,3}(?:[,.'\s]\d{3}){1,4})", text.strip())
    return int(re.sub(r"\D", "", found[1])) if found else None
