"""Text with a style for each character, whatever markup it came in."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from gmtool.engine.journal.reasons import Obstacle
from gmtool.text import tidy

# A character's style is any of these bits together.
PLAIN = 0
BOLD = 1
QUOTE = 2
CODE = 4
STRUCK = 8
SPOILER = 16
# What the forum adds: signatures, edit notices, headings.
FURNITURE = 32
# Near tags that the forum left as text.
BROKEN = 64
# In a colour of its own, or highlighted.
COLOUR = 128
# Text that the poster did not say.
NOT_SAID = QUOTE | CODE | STRUCK | FURNITURE

WHITESPACE = b" \t\r\n"
_AS_BYTE = [bytes([style]) for style in range(256)]

# Some text, and the style of all of it.
Piece = tuple[str, int]


class Unreadable(Exception):
    """A post is past one of the limits."""

    def __init__(self, obstacle: Obstacle) -> None:
        self.obstacle = obstacle


@dataclass(slots=True)
class Body:
    text: str = ""
    styles: bytearray = field(default_factory=bytearray)

    @property
    def is_styled(self) -> bool:
        return self.styles.count(PLAIN) < len(self.styles)

    def has(self, style: int) -> bool:
        return True in self.styles.translate(_fitting(style, PLAIN))

    def runs(self, having: int = PLAIN, lacking: int = PLAIN) -> list[tuple[int, int]]:
        """Where the text has all of some styles, and none of some others."""
        fits = self.styles.translate(_fitting(having, lacking))
        fits.append(False)
        found, end = [], 0
        while (start := fits.find(True, end)) >= 0:
            end = fits.find(False, start)
            found.append((start, end))
        return found

    def add_style(self, start: int, end: int, style: int) -> None:
        self.styles[start:end] = self.styles[start:end].translate(_adding(style))

    def drop_style(self, style: int) -> None:
        self.styles = self.styles.translate(_dropping(style))

    def bold(self) -> list[str]:
        runs = self.runs(BOLD, QUOTE | CODE | FURNITURE)
        return [words for start, end in runs if (words := tidy(self.text[start:end]))]

    def only(self, having: int = PLAIN, lacking: int = PLAIN) -> str:
        return "".join([self.text[start:end] for start, end in self.runs(having, lacking)])

    def said(self) -> str:
        return self.only(lacking=NOT_SAID)

    def checksum(self) -> str:
        """Of what was said and what of it was bold. Match files hold it, so it must stay as it is."""
        own = self.said() + self.only(BOLD, NOT_SAID) if self.is_styled else self.text
        return f"{zlib.crc32(own.encode(errors='replace').translate(None, WHITESPACE)):08x}"


@cache
def _fitting(having: int, lacking: int) -> bytes:
    """A table from each style to whether it fits."""
    return bytes(style & having == having and not style & lacking for style in range(256))


@cache
def _adding(style: int) -> bytes:
    return bytes(old | style for old in range(256))


@cache
def _dropping(style: int) -> bytes:
    return bytes(old & ~style for old in range(256))


def unstyled(text: str) -> Body:
    return Body(text, bytearray(len(text)))


def body_of(pieces: Iterable[Piece]) -> Body:
    texts, styles = [], bytearray()
    for text, style in pieces:
        texts.append(text)
        styles += _AS_BYTE[style] * len(text)
    return Body("".join(texts), styles)
