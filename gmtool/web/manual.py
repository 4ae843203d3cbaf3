"""The manual's pages as HTML, so that the console has them with no network."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

PACKAGED = Path(__file__).with_name("docs")
# In a checkout, they are at the top.
FOLDER = PACKAGED if PACKAGED.is_dir() else Path(__file__).parents[2] / "docs"
CONTENTS = "README"
TO_A_PAGE = re.compile(r"^([\w-]+)\.md")
MOST_FOUND = 30


class Part(NamedTuple):
    """A heading, with all the words under it."""

    page: str
    level: int
    title: str
    anchor: str
    words: list[str]


class Page(NamedTuple):
    html: Markup
    parts: list[Part]

    @property
    def title(self) -> str:
        return self.parts[0].title


def names() -> list[str]:
    return sorted(file.stem for file in FOLDER.glob("*.md"))


def _plain(token: Token) -> str:
    return "".join(" " if each.type == "softbreak" else each.content for each in token.children or ())


@cache
def page(name: str) -> Page:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens, parts = markdown.parse((FOLDER / f"{name}.md").read_text(encoding="utf-8")), list[Part]()
    for token, following in pairwise(tokens):
        if token.type == "heading_open":
            # As GitHub makes it, so that one link works in both places.
            anchor = re.sub(r"[^\w -]", "", _plain(following)).lower().replace(" ", "-")
            token.attrSet("id", anchor)
            parts.append(Part(name, int(token.tag[1]), _plain(following), anchor, []))
        parts[-1].words.append(_plain(token) or token.content)
        for link in (each for each in token.children or () if each.type == "link_open"):
            link.attrSet("href", TO_A_PAGE.sub(r"\1", str(link.attrGet("href"))))
    html = markdown.renderer.render(tokens, markdown.options, {})
    # What scrolls sideways on a phone must be within the keyboard's reach.
    html = html.replace("<pre>", '<pre tabindex="0">').replace("<table>", '<table tabindex="0">')
    return Page(Markup(html), parts)


def search(typed: str) -> list[Part]:
    """The parts that have every word. Those with the most of them in their heading come first."""
    words = typed.casefold().split()
    every = [part for name in names() for part in page(name).parts]
    found = [part for part in every if all(word in " ".join(part.words).casefold() for word in words)]
    return sorted(found, key=lambda part: -len([word for word in words if word in part.title.casefold()]))[:MOST_FOUND]
