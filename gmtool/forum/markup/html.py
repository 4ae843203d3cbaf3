"""HTML to styled text."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from html import unescape
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gmtool import limits
from gmtool.engine.journal.reasons import Obstacle
from gmtool.forum import layouts
from gmtool.forum.markup import depth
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
    unstyled,
)

# By their keys in a forum's layout.
STYLES = {
    "bold": BOLD,
    "quote": QUOTE,
    "code": CODE,
    "struck": STRUCK,
    "spoiler": SPOILER,
    "skip": FURNITURE,
    "colour": COLOUR,
}
TAGS = {
    **dict.fromkeys(["b", "strong"], BOLD),
    **dict.fromkeys(["blockquote", "q"], QUOTE),
    **dict.fromkeys(["code", "pre"], CODE),
    **dict.fromkeys(["s", "strike", "del"], STRUCK),
    "mark": COLOUR,
    "details": SPOILER,
    "summary": FURNITURE,
}
BLOCK = re.compile("div|p|li|tr|td|th|h[1-6r]|blockquote|pre|details|summary|fieldset|legend|aside|dd|dt|center")
BOLD_TAG = re.compile(r"<(?:b[>/\s]|strong)")
UNSHOWN = {"script", "style", "template", "noscript", "button", "select", "textarea", "svg", "head", "-comment"}
VOTE_CLASSES = {"bbvote", "vote"}
# Of the bold in a quote, only so much is kept.
QUOTED_BOLD_PIECES = 10
QUOTED_BOLD_CHARS = 200


class _Look(NamedTuple):
    """What an element does to the text inside it."""

    adds: int
    removes: int
    starts_a_line: bool


def parse(markup: str) -> LexborHTMLParser:
    return parse_exactly(_as_shown(markup))


def read(markup: str) -> Body:
    markup = _as_shown(markup)
    if "<" not in markup and len(markup) <= limits.POST_CHARS:
        return unstyled(unescape(markup))
    root = parse_exactly(markup).body
    return flatten(root) if root else Body()


def flatten(root: LexborNode, more_styles: Mapping[int, int] | None = None) -> Body:
    """`more_styles` are for single nodes, by their `mem_id`."""
    pieces: list[Piece] = []
    _walk(root, PLAIN, 0, more_styles or {}, pieces)
    body = body_of(pieces)
    if len(body.text) > limits.POST_CHARS:
        raise Unreadable(Obstacle.TOO_LONG)
    if depth.TOO_DEEP in body.text:
        raise Unreadable(Obstacle.TOO_DEEP)
    return body


def may_have_bold(markup: str) -> bool:
    """Without parsing. It errs only on the side of yes."""
    lower = markup.lower()
    if BOLD_TAG.search(lower) or "weight" in lower:
        return True
    return "class" in lower and any(name in lower for name in _bold_classes())


def without_tags(markup: str) -> str:
    """Without parsing. It keeps all of the text, and perhaps some that a browser would not show."""
    return unescape(re.sub(r"</?[a-zA-Z][^<>]*+>", "", markup))


def _as_shown(markup: str) -> str:
    """Line breaks as a browser shows them. The usual <br> becomes text, which halves the nodes to walk."""
    return markup.replace("\r", "").replace("\n", " ").replace("<br>", "\n")


def parse_exactly(markup: str) -> LexborHTMLParser:
    """With its line breaks, which a form's text needs."""
    return LexborHTMLParser(depth.limited(markup).encode(errors="replace"))


@cache
def _classes() -> dict[str, int]:
    return {name: STYLES[kind] for kind, names in layouts.bundled().classes.items() for name in names}


@cache
def _bold_selector() -> str:
    return ", ".join(["b", "strong", "[style*=weight i]", *(f".{name}" for name in layouts.bundled().classes["bold"])])


@cache
def _bold_classes() -> list[str]:
    return [name.lower() for name in layouts.bundled().classes["bold"]]


def _css_value(css: str, name: str) -> str:
    found = re.search(rf"(?<![\w-]){name}:([^;!]+)", css)
    return found[1].strip() if found else ""


@lru_cache(maxsize=4096)
def _look(tag: str, classes: str, inline_css: str) -> _Look:
    css = inline_css.lower().replace(" ", "")
    adds, removes = TAGS.get(tag, PLAIN), PLAIN
    for name in classes.split():
        adds |= _classes().get(name, PLAIN)
    if "ipsStyle_spoiler" in classes:
        # Invision makes its spoilers of <blockquote>.
        adds &= ~QUOTE
    weight = _css_value(css, "font-weight")
    if re.fullmatch("bold|bolder|[6-9]00", weight):
        adds |= BOLD
    elif weight not in ("", "inherit"):
        adds &= ~BOLD
        removes = BOLD
    if "line-through" in css:
        adds |= STRUCK
    ink, paper = _css_value(css, "color"), _css_value(css, "background(?:-color)?")
    if "display:none" in css or (ink and ink == paper):
        adds |= SPOILER
    # A browser gives all that it copies a colour, along with its font.
    if (ink or paper) and tag in ("span", "font") and "font-family" not in css:
        adds |= COLOUR
    is_a_block = BLOCK.fullmatch(tag) is not None and "display:inline" not in css
    # Two votes side by side must not run together.
    return _Look(adds, removes, starts_a_line=is_a_block or not VOTE_CLASSES.isdisjoint(classes.split()))


def _walk(parent: LexborNode, style: int, level: int, more_styles: Mapping[int, int], pieces: list[Piece]) -> None:
    if level > limits.NESTING:
        raise Unreadable(Obstacle.TOO_DEEP)
    for node in parent.iter(include_text=True):
        tag = node.tag or ""
        if tag == "-text":
            pieces.append((node.text_content or "", style))
        elif tag == "br":
            pieces.append(("\n", style))
        elif tag == "img":
            pieces.append((_swallowed_by(node), style))
        elif tag not in UNSHOWN:
            attributes = node.attributes
            look = _look(tag, attributes.get("class") or "", _inline_css(tag, attributes))
            inner = (style & ~look.removes) | look.adds
            if more_styles:
                inner |= more_styles.get(node.mem_id, PLAIN)
            if look.starts_a_line:
                pieces.append(("\n", style))
            if attributes.get("class") == "vote" and "vote" not in node.text().lower():
                pieces.append(("VOTE: ", inner))
            if look.adds & QUOTE and not more_styles:
                pieces += _quote(node, inner)
            else:
                _walk(node, inner, level + 1, more_styles, pieces)
            if look.starts_a_line:
                pieces.append(("\n", style))


def _inline_css(tag: str, attributes: Mapping[str, str | None]) -> str:
    if tag == "font" and attributes.get("color"):
        return f"color:{attributes['color']}"
    return attributes.get("style") or ""


def _swallowed_by(image: LexborNode) -> str:
    """What was typed, if the forum made a smiley of the start of a word."""
    following = image.next
    if not following or following.tag != "-text" or not (following.text_content or "")[:1].isalpha():
        return ""
    smilies = layouts.bundled().smilies
    return next((smilies[name] for name in (image.attributes.get("class") or "").split() if name in smilies), "")


def _quote(node: LexborNode, style: int) -> list[Piece]:
    """Nothing in a quote counts, so it is not walked. Its bold is repeated, for the GM to be told of."""
    pieces = [(node.text(separator="\n"), style)]
    for bold in node.css(_bold_selector())[-QUOTED_BOLD_PIECES:]:
        pieces += [("\n", style), (bold.text()[:QUOTED_BOLD_CHARS], style | BOLD)]
    return pieces
