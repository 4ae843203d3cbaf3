"""Markdown to styled text, with any BBCode in it, as Discourse and transcripts have."""

import re
from functools import cache
from typing import TYPE_CHECKING

from gmtool.forum import bbcode
from gmtool.forum.posts import Body, body_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SIGNS = re.compile(r"\*\*|__|~~|`|^ {0,3}>|<(?:b|strong|s|del|details|blockquote)\b", re.MULTILINE)
# BBCode's styles travel through the Markdown parser as private-use characters.
FIRST_MARK = 0xF700
MARK = re.compile("[\uf700-\uf77f]")


@cache
def _parser(strict: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"breaks": True}).enable("strikethrough").disable("reference")
    # People indent a transcript without meaning code by it.
    return parser if strict else parser.disable("code")


def read(text: str, strict: bool = False) -> Body:
    if not SIGNS.search(text):
        return bbcode.read(text)
    from gmtool.forum import html

    marked, last = [], 0
    for piece, style in bbcode.pieces(MARK.sub("", text)):
        marked.append(chr(FIRST_MARK + style) * (style != last) + piece)
        last = style
    source = "".join(marked)
    if not strict:
        # Markdown would take the line after a quote into it, which a BBCode author does not mean.
        source = re.sub(r"(?m)^( {0,3}>.*\n)(?=[^>\n\uf700-\uf77f]*+[\uf700-\uf77f])", r"\1\n", source)
    body = html.read(_parser(strict).render(source))
    found: list[tuple[str, int]] = []
    extra = 0
    for character, style in zip(body.text, body.styles, strict=True):
        if "\uf700" <= character <= "\uf77f":
            extra = ord(character) - FIRST_MARK
        else:
            found.append((character, style | extra))
    return body_of(found)
