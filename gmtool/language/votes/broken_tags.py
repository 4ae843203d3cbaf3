"""Makes tags that a forum left as text act as their author meant, and marks what they touch as broken."""

import re

from gmtool.language.styled import BOLD, BROKEN, NOT_SAID, SPOILER, Body
from gmtool.text import INVISIBLE, INVISIBLE_CHARACTERS

BROKEN_TAG = re.compile(
    r"(?im)[\[{](?P<slash>[/\\]?)(?P<name>b|v|vote|uv|unvote)(?:[\]}\[]|$|(?<=/[bv])(?=\W))"
    r"|(?<![\w*])\*\*(?=\w)|(?<=[\w:])\*\*(?!\*)"
)
TAG_OPENS = re.compile(r"\[[/\\]?(?i:[bv]\b|uv|unvote|vote|quote)")
BROKEN_QUOTE = re.compile(r"(?i)\[(?P<slash>/?)quote\b")
VISIBLE = re.compile(f"[^{INVISIBLE_CHARACTERS}]+")
KEYWORDS = {"v": " Vote: ", "vote": " Vote: ", "uv": " Unvote ", "unvote": " Unvote "}
LONGEST_LINE = 200
USUAL_BYTES = b"\t\n" + bytes(range(ord(" "), ord("~") + 1))


def has_invisible(text: str) -> bool:
    """Dropping the usual bytes first is many times faster than searching the whole text."""
    unusual = text.encode(errors="surrogatepass").translate(None, USUAL_BYTES)
    return bool(unusual) and INVISIBLE.search(unusual.decode(errors="surrogatepass")) is not None


def may_have_tags(text: str) -> bool:
    if ("[" in text or "{" in text) and TAG_OPENS.search(text.replace("{", "[")):
        return True
    return "*" in text and "**" in text


def mended(body: Body) -> Body:
    if has_invisible(body.text):
        body = _visible(body)
    if not may_have_tags(body.text):
        return body
    body = Body(body.text, body.styles.copy())
    _mark_quotes(body)
    return _rebold(body)


def _visible(body: Body) -> Body:
    kept = [body.styles[run.start() : run.end()] for run in VISIBLE.finditer(body.text)]
    return Body(INVISIBLE.sub("", body.text), bytearray().join(kept))


def _mark_quotes(body: Body) -> None:
    quotes = [tag for tag in BROKEN_QUOTE.finditer(body.text) if not body.styles[tag.start()] & NOT_SAID]
    if closers := [tag.start() for tag in quotes if tag["slash"]]:
        body.add_style(0, closers[-1], BROKEN)
    if openers := [tag.start() for tag in quotes if not tag["slash"]]:
        # Broken and hidden at once: it may all be someone else's words.
        body.add_style(openers[0], len(body.text), BROKEN | SPOILER)


def _rebold(body: Body) -> Body:
    """Each tag becomes a space or its keyword. It makes bold as far as the next tag, or the end of its line."""
    text, styles = body.text, body.styles
    tags = [tag for start, end in body.runs(lacking=NOT_SAID) for tag in BROKEN_TAG.finditer(text, start, end)]
    next_starts = [tag.start() for tag in tags[1:]] + [len(text)]
    pieces: list[str] = []
    new_styles = bytearray()
    done, bold_until = 0, -1
    for tag, next_start in zip(tags, next_starts, strict=False):
        name = (tag["name"] or "b").lower()
        rest_of_line = text[tag.end() : tag.end() + LONGEST_LINE].partition("\n")[0]
        ends_a_pair = tag.start() == bold_until
        closes = bool(tag["slash"]) or ends_a_pair or (name == "b" and not rest_of_line.strip())
        if not closes:
            bold_until = min(tag.end() + len(rest_of_line), next_start)
            body.add_style(tag.end(), bold_until, BOLD | BROKEN)
        elif not ends_a_pair:
            earliest = max(done, tag.start() - LONGEST_LINE)
            line_start = max(earliest, text.rfind("\n", earliest, tag.start()) + 1)
            body.add_style(line_start, tag.start(), BOLD | BROKEN)
        stand_in = " " if closes else KEYWORDS.get(name, " ")
        pieces += [text[done : tag.start()], stand_in]
        new_styles += styles[done : tag.start()]
        new_styles += bytes([styles[tag.start()] | BOLD | BROKEN]) * len(stand_in)
        done = tag.end()
    return Body("".join(pieces) + text[done:], new_styles + styles[done:])
