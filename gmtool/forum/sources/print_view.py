"""SMF's print view, copied as text. It has lost its bold, and the ends of its quotes."""

import re
from collections.abc import Collection

from gmtool.engine.journal.reasons import Flaw
from gmtool.forum.markup import bbcode, markdown
from gmtool.forum.posts import RawPost
from gmtool.forum.sources import transcript
from gmtool.text import tidy

# A name may have "on" in it, and a time does not.
HEADING = re.compile(r"(?m)^[^\S\n]*Title: .{0,200}\n\s{0,20}Post by: (?P<author>.{1,80}) on (?P<time>.{4,60}\d.*)$")
QUOTE_HEADING = re.compile(r"(?m)^[^\S\n]*(Quote from: .*|Quote|Code(:| Select).*)[^\S\n]*$")
FOOTER = re.compile(r"(?m)^[^\S\n]*(Text only \| Text with Images|SMF \d[\d.]* .*Simple Machines)[^\S\n]*$")


def is_one(text: str, known: Collection[str]) -> bool:
    """As against a transcript in which a player has typed such a heading."""
    first = HEADING.search(text)
    if not first:
        return False
    above = text[: first.start()]
    return not bbcode.has_tags(above) and not (known and transcript.read(above, known))


def read(text: str) -> list[RawPost]:
    """What stands above the first post is the forum's name."""
    headings = list(HEADING.finditer(text))
    posts = []
    for place, heading in enumerate(headings, 1):
        end = headings[place].start() if place < len(headings) else len(text)
        written = FOOTER.sub("", text[heading.end() : end]).strip()
        post = RawPost(tidy(heading["author"]), shown_time=tidy(heading["time"]))
        if QUOTE_HEADING.search(written):
            post.suspect = Flaw.AFTER_OPEN_QUOTE
        post.read(markdown.read, written)
        posts.append(post)
    return posts
