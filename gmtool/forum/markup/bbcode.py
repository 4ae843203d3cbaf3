"""BBCode to styled text. A tag with no partner stays as text, as it would on the forum."""

import re
from collections import defaultdict
from dataclasses import dataclass

from gmtool import limits
from gmtool.engine.journal.reasons import Obstacle
from gmtool.language.styled import (
    BOLD,
    CODE,
    COLOUR,
    FURNITURE,
    PLAIN,
    QUOTE,
    SPOILER,
    STRUCK,
    Body,
    Piece,
    Unreadable,
    body_of,
)

TAG = re.compile(
    r"""\[(?P<slash>/?)(?P<name>[a-z][a-z0-9]{0,11}+|\*)"""
    r"""(?P<option>(?:[= ](?:"(?:[^"\\\n]|\\.){0,200}+"|(?<==)'[^'\n]{0,200}+'|[^\[\]\n]){0,300}+)?)\]""",
    re.IGNORECASE,
)
STYLES = {
    **dict.fromkeys(["b", "bold", "v", "vote", "uv", "unvote"], BOLD),
    **dict.fromkeys(["code", "icode", "php", "html", "noparse", "plain", "nobbc", "noubbc"], CODE),
    **dict.fromkeys(["s", "strike", "del"], STRUCK),
    **dict.fromkeys(["spoiler", "ispoiler", "spoil", "hide", "details"], SPOILER),
    **dict.fromkeys(["img", "sig", "signature"], FURNITURE),
    **dict.fromkeys(["color", "colour", "highlight", "mark", "bgcolor"], COLOUR),
    "quote": QUOTE,
}
LINE_BREAKS = ("*", "hr", "br")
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
    found = [
        Tag(tag["name"].lower(), bool(tag["slash"]), tag["option"], tag.start(), tag.end())
        for tag in TAG.finditer(text)
    ]
    kept = _outside_code(found)
    _pair([tag for tag in kept if tag.name == "quote"])
    # The unpaired tags of the post itself, and of each quote that is open.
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


def _outside_code(found: list[Tag]) -> list[Tag]:
    """Pairs the code tags, and drops those between them."""
    last_closer = {tag.name: tag.start for tag in found if tag.closes}
    kept: list[Tag] = []
    code: Tag | None = None
    for tag in found:
        if code is None:
            kept.append(tag)
            is_closed_later = last_closer.get(tag.name, -1) > tag.start
            if not tag.closes and STYLES.get(tag.name) == CODE and is_closed_later:
                code = tag
        elif tag.closes and tag.name == code.name:
            kept.append(tag)
            code.partner = tag
            tag.partner = code
            code = None
    return kept


def _pair(found: list[Tag]) -> None:
    opened: defaultdict[str, list[Tag]] = defaultdict(list)
    for tag in found:
        if not tag.closes:
            opened[tag.name].append(tag)
        elif opened[tag.name]:
            tag.partner = opened[tag.name].pop()
            tag.partner.partner = tag


def pieces(text: str) -> list[Piece]:
    if len(text) > limits.POST_CHARS:
        raise Unreadable(Obstacle.TOO_LONG)
    found: list[Piece] = []
    depths = dict.fromkeys(STYLES.values(), 0)
    done, style = 0, PLAIN
    for tag in tags(text):
        if not tag.partner and tag.name not in LINE_BREAKS:
            continue
        found.append((text[done : tag.start], style))
        done = tag.end
        own_style = STYLES.get(tag.name)
        if own_style:
            depths[own_style] += -1 if tag.closes else 1
            if depths[own_style] > limits.NESTING:
                raise Unreadable(Obstacle.TOO_DEEP)
            style = style | own_style if depths[own_style] else style & ~own_style
        if tag.name in KEYWORDS and not tag.closes:
            # As in [vote=Bob].
            target = f"{tag.option[1:]} " if tag.option else ""
            found.append((KEYWORDS[tag.name] + target, style))
        elif tag.name in KEYWORDS or own_style == QUOTE or not tag.partner:
            found.append(("\n", style))
    return [*found, (text[done:], style)]


def read(text: str) -> Body:
    return body_of(pieces(text))


def has_tags(text: str) -> bool:
    return any(tag["name"].lower() in STYLES or tag["slash"] for tag in TAG.finditer(text))
