"""Markdown to styled text, with any BBCode in it, as Discourse and transcripts have."""

import re
from functools import cache
from typing import TYPE_CHECKING

from gmtool.forum.markup import bbcode
from gmtool.language.styled import PLAIN, Body, Piece, body_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SIGNS = re.compile(r"\*\*|__|~~|`|^ {0,3}>|<(?:b|strong|s|del|details|blockquote)\b", re.MULTILINE)
# Each change of BBCode's style travels through the Markdown parser as one of these private-use characters.
FIRST_CARRIER, LAST_CARRIER = "\uf700", "\uf7ff"
CARRIERS = f"{FIRST_CARRIER}-{LAST_CARRIER}"
QUOTE_ABOVE_BBCODE = re.compile(rf"(?m)^( {{0,3}}>.*\n)(?=[^>\n{CARRIERS}]*+[{CARRIERS}])")


@cache
def _parser(strict: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"breaks": True}).enable("strikethrough").disable("reference")
    # People indent a transcript without meaning code by it.
    return parser if strict else parser.disable("code")


def read_strictly(text: str) -> Body:
    """For text that a forum itself took as Markdown."""
    return read(text, strict=True)


def read(text: str, strict: bool = False) -> Body:
    if not SIGNS.search(text):
        return bbcode.read(text)
    from gmtool.forum.markup import html

    source = _with_carriers(bbcode.pieces(re.sub(f"[{CARRIERS}]", "", text)))
    if not strict:
        # Markdown would take the line after a quote into it, which a BBCode author does not mean.
        source = QUOTE_ABOVE_BBCODE.sub(r"\1\n", source)
    return _without_carriers(html.read(_parser(strict).render(source)))


def _with_carriers(pieces: list[Piece]) -> str:
    written, current = [], PLAIN
    for text, style in pieces:
        if style != current:
            written.append(chr(ord(FIRST_CARRIER) + style))
            current = style
        written.append(text)
    return "".join(written)


def _without_carriers(body: Body) -> Body:
    pieces, carried = [], PLAIN
    for character, style in zip(body.text, body.styles, strict=True):
        if FIRST_CARRIER <= character <= LAST_CARRIER:
            carried = ord(character) - ord(FIRST_CARRIER)
        else:
            pieces.append((character, style | carried))
    return body_of(pieces)
