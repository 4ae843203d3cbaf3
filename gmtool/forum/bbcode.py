"""BBCode to styled text. A tag with no partner stays as text, as it would on the forum."""

import re
from collections import defaultdict
from dataclasses import dataclass

from gmtool import limits
from gmtool.forum.posts import BOLD, CODE, FURNITURE, QUOTE, SPOILER, STRUCK, Body, TooMuch, body_of

TAG = re.compile(
    r"""\[(/?)([a-z][a-z0-9]{0,11}+|\*)"""
    r"""((?:[= ](?:"(?:[^"\\\n]|\\.){0,200}+"|(?<==)'[^'\n]{0,200}+'|[^\[\]\n]){0,300}+)?)\]""",
    re.IGNORECASE,
)
STYLES = {
    **dict.fromkeys(["b", "bold", "v", "vote", "uv", "unvote"], BOLD),
    **dict.fromkeys(["code", "icode", "php", "html", "noparse", "plain", "nobbc", "noubbc"], CODE),
    **dict.fromkeys(["s", "strike", "del"], STRUCK),
    **dict.fromkeys(["spoiler", "ispoiler", "spoil", "hide", "details"], SPOILER),
    **dict.fromkeys(["img", "sig", "signature"], FURNITURE),
    "quote": QUOTE,
}
KEYWORDS = {"v": "\nVOTE: ", "vote": "\nVOTE: ", "uv": "\nUNVOTE: ", "unvote": "\nUNVOTE: "}


@dataclass(slots=True, eq=False)
class Tag:
    name: str
    closes: bool
    option: str
    start: int
    end: int
    partner: "Tag | None" = None


def tags(text: str) -> list[Tag]:
    """The tags outside code, paired. No pair reaches into a quote, or out of one."""
    found = [Tag(m[2].lower(), bool(m[1]), m[3], m.start(), m.end()) for m in TAG.finditer(text)]
    last_closer = {tag.name: tag.start for tag in found if tag.closes}
    kept: list[Tag] = []
    code: Tag | None = None
    for tag in found:
        if code is None:
            kept.append(tag)
            if not tag.closes and STYLES.get(tag.name) == CODE and last_closer.get(tag.name, -1) > tag.start:
                code = tag
        elif tag.closes and tag.name == code.name:
            kept.append(tag)
            code.partner, tag.partner, code = tag, code, None
    _pair([tag for tag in kept if tag.name == "quote"])
    scopes: list[list[Tag]] = [[]]
    for tag in kept:
        if not tag.partner:
            scopes[-1].append(tag)
        elif tag.name == "quote" and tag.closes:
            _pair(scopes.pop())
        elif tag.name == "quote":
            scopes.append([])
    _pair(scopes[0])
    return kept


def _pair(found: list[Tag]) -> None:
    opened: defaultdict[str, list[Tag]] = defaultdict(list)
    for tag in found:
        if not tag.closes:
            opened[tag.name].append(tag)
        elif opened[tag.name]:
            tag.partner = opened[tag.name].pop()
            tag.partner.partner = tag


def pieces(text: str) -> list[tuple[str, int]]:
    if len(text) > limits.POST_CHARS:
        raise TooMuch(f"it is over {limits.POST_CHARS:,} characters long")
    found: list[tuple[str, int]] = []
    depths = dict.fromkeys(STYLES.values(), 0)
    at = style = 0
    for tag in tags(text):
        if not tag.partner and tag.name not in ("*", "hr", "br"):
            continue
        found.append((text[at : tag.start], style))
        at, own = tag.end, STYLES.get(tag.name, 0)
        if own:
            depths[own] += -1 if tag.closes else 1
            if depths[own] > limits.NESTING:
                raise TooMuch(f"its tags are nested over {limits.NESTING} deep")
            style = style | own if depths[own] else style & ~own
        if tag.name in KEYWORDS and not tag.closes:
            found.append((KEYWORDS[tag.name] + tag.option[1:] + " " * bool(tag.option), style))
        elif tag.name in KEYWORDS or own == QUOTE or not tag.partner:
            found.append(("\n", style))
    return [*found, (text[at:], style)]


def read(text: str) -> Body:
    return body_of(pieces(text))


def has_tags(text: str) -> bool:
    return any(tag[2].lower() in STYLES or tag[1] for tag in TAG.finditer(text))
