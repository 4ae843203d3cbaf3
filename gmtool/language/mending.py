"""Makes tags that a forum left as text act as their author meant, and marks what they touch as broken."""

import re
from collections.abc import Iterator

from gmtool.forum.posts import BOLD, BROKEN, NOT_SAID, SPOILER, Body
from gmtool.text import INVISIBLE

BROKEN_TAG = re.compile(
    r"(?im)[\[{]([/\\]?)(b|v|vote|uv|unvote)(?:[\]}\[]|$|(?<=/[bv])(?=\W))|(?<![\w*])\*\*(?=\w)|(?<=[\w:])\*\*(?!\*)"
)
BROKEN_QUOTE = re.compile(r"(?i)\[(/?)quote\b")
VISIBLE = re.compile(f"[^{INVISIBLE.pattern[1:]}+")
LONGEST_LINE = 200


def bold_runs(body: Body) -> Iterator[tuple[int, int]]:
    """Stretches of bold in one voice."""
    for start, end in body.runs(BOLD):
        styles = body.styles[start:end]
        if styles.count(styles[0]) == len(styles):
            yield start, end
        else:
            yield from ((start + run.start(), start + run.end()) for run in re.finditer(rb"(?s)(.)\1*+", styles))


def mended(body: Body) -> Body:
    text, styles = body.text, bytearray(body.styles)
    if not text.replace("\n", " ").isprintable() and INVISIBLE.search(text):
        kept = [run.span() for run in VISIBLE.finditer(text)]
        text, styles = INVISIBLE.sub("", text), bytearray().join(styles[start:end] for start, end in kept)
    body = Body(text, styles)
    if "[" not in text and "{" not in text and ("*" not in text or "**" not in text):
        return body
    quotes = [tag for tag in BROKEN_QUOTE.finditer(text) if not styles[tag.start()] & NOT_SAID]
    if closers := [tag.start() for tag in quotes if tag[1]]:
        body.mark(0, closers[-1], BROKEN)
    if openers := [tag.start() for tag in quotes if not tag[1]]:
        # Broken and hidden at once: it may all be someone else's words.
        body.mark(openers[0], len(text), BROKEN | SPOILER)
    return _rebold(body)


def _rebold(body: Body) -> Body:
    text, styles = body.text, body.styles
    tags = [tag for start, end in body.runs(0, NOT_SAID) for tag in BROKEN_TAG.finditer(text, start, end)]
    pieces: list[str] = []
    new_styles, done, open_until = bytearray(), 0, -1
    for at, tag in enumerate(tags):
        line = text[tag.end() : tag.end() + LONGEST_LINE].partition("\n")[0]
        name, paired = (tag[2] or "b").lower(), tag.start() == open_until
        closes = bool(tag[1]) or paired or (name == "b" and not line.strip())
        if not closes:
            open_until = min(tag.end() + len(line), tags[at + 1].start() if at + 1 < len(tags) else len(text))
            body.mark(tag.end(), open_until, BOLD | BROKEN)
        elif not paired:
            earliest = max(done, tag.start() - LONGEST_LINE)
            body.mark(max(earliest, text.rfind("\n", earliest, tag.start()) + 1), tag.start(), BOLD | BROKEN)
        keyword = " " if closes or name == "b" else " Unvote " if name[0] == "u" else " Vote: "
        pieces += [text[done : tag.start()], keyword]
        new_styles += styles[done : tag.start()] + bytes([styles[tag.start()] | BOLD | BROKEN]) * len(keyword)
        done = tag.end()
    return Body("".join(pieces) + text[done:], new_styles + styles[done:])
