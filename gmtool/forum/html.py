"""HTML to styled text."""

import re
from collections import Counter, deque
from collections.abc import Mapping
from functools import cache, lru_cache
from html import unescape

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gmtool import limits
from gmtool.forum import layouts
from gmtool.forum.posts import BOLD, CODE, FURNITURE, QUOTE, SPOILER, STRUCK, Body, TooMuch, body_of

STYLES = {"bold": BOLD, "quote": QUOTE, "code": CODE, "struck": STRUCK, "spoiler": SPOILER, "skip": FURNITURE}
TAGS = {
    **dict.fromkeys(["b", "strong"], BOLD),
    **dict.fromkeys(["blockquote", "q"], QUOTE),
    **dict.fromkeys(["code", "pre"], CODE),
    **dict.fromkeys(["s", "strike", "del"], STRUCK),
    "details": SPOILER,
    "summary": FURNITURE,
}
BLOCK = re.compile("div|p|li|tr|td|th|h[1-6r]|blockquote|pre|details|summary|fieldset|legend|aside|dd|dt|center")
UNSHOWN = {"script", "style", "template", "noscript", "button", "select", "textarea", "svg", "head", "-comment"}
NEVER_NESTED = re.compile("area|base|br|col|embed|hr|img|input|link|meta|source|wbr|p|li|dd|dt|t[drh]|tbody|option")
# So few that they parse quickly however they nest.
FEW_TAGS = 5 * limits.PAGE_NESTING
QUOTED_BOLD = 10
# A noncharacter, left where tags were dropped.
TOO_DEEP = "\ufdd0"
TAG = re.compile(r"<(/?)([a-zA-Z][\w-]{0,30}+)[^<>]*+>")


def parse(markup: str) -> LexborHTMLParser:
    return _parse(_as_shown(markup))


def _as_shown(markup: str) -> str:
    """Line breaks as a browser shows them. The usual <br> becomes text, which halves the nodes to walk."""
    return markup.replace("\r", "").replace("\n", " ").replace("<br>", "\n")


def _parse(markup: str) -> LexborHTMLParser:
    if len(markup) > FEW_TAGS and markup.count("<") - markup.count("</") > FEW_TAGS:
        markup = _shallow(markup)
    return LexborHTMLParser(markup.encode(errors="replace"))


def _shallow(markup: str) -> str:
    """Drops tags nested past the limit: an HTML parser's time grows with the square of the depth."""
    opened, counts = deque[str](), Counter[str]()

    def judge(tag: re.Match[str]) -> str:
        name, room = tag[2].lower(), limits.PAGE_NESTING - len(opened)
        if NEVER_NESTED.fullmatch(name) or (tag[1] and not counts[name]):
            return tag[0]
        if not tag[1]:
            opened.appendleft(name)
            counts[name] += 1
            return tag[0] if room > 0 else TOO_DEEP * (room == 0)
        if room >= 0:
            opened.remove(name)
            counts[name] -= 1
            return tag[0]
        # What was left open inside is closed too, or it would use up the depth of the posts that follow.
        closers, inner = "", ""
        while inner != name:
            inner = opened.popleft()
            counts[inner] -= 1
            closers += f"</{inner}>" * (len(opened) < limits.PAGE_NESTING)
        return closers

    return TAG.sub(judge, markup)


@cache
def _classes() -> dict[str, int]:
    return {name: STYLES[kind] for kind, names in layouts.bundled().classes.items() for name in names}


@cache
def _may_be_bold() -> str:
    return ", ".join(["b", "strong", "[style*=weight i]", *(f".{name}" for name in layouts.bundled().classes["bold"])])


@lru_cache(maxsize=4096)
def _look(tag: str, classes: str | None, css: str | None) -> tuple[int, int, bool]:
    """The styles that an element adds, those that it keeps, and whether it starts a new line."""
    adds, keeps = TAGS.get(tag, 0), ~0
    classes, css = classes or "", (css or "").lower().replace(" ", "")
    for name in classes.split():
        adds |= _classes().get(name, 0)
    if "ipsStyle_spoiler" in classes:
        adds &= ~QUOTE
    if weight := re.search(r"(?<![\w-])font-weight:(\w+)", css):
        if re.fullmatch("bold|bolder|[6-9]00", weight[1]):
            adds |= BOLD
        elif weight[1] != "inherit":
            adds, keeps = adds & ~BOLD, ~BOLD
    if "line-through" in css:
        adds |= STRUCK
    ink, paper = (re.search(rf"(?<![\w-]){name}:([^;!]+)", css) for name in ("color", "background(?:-color)?"))
    if "display:none" in css or (ink and paper and ink[1] == paper[1]):
        adds |= SPOILER
    # Two votes side by side must not run together.
    return adds, keeps, "bbvote" in classes or (bool(BLOCK.fullmatch(tag)) and "display:inline" not in css)


def _walk(parent: LexborNode, style: int, depth: int, marked: Mapping[int, int], pieces: list[tuple[str, int]]) -> None:
    if depth > limits.NESTING:
        raise TooMuch(f"its tags are nested over {limits.NESTING} deep")
    for node in parent.iter(include_text=True):
        tag = node.tag or ""
        if tag == "-text":
            pieces.append((node.text_content or "", style))
        elif tag == "br":
            pieces.append(("\n", style))
        elif tag not in UNSHOWN:
            attributes = node.attributes
            adds, keeps, edge = _look(tag, attributes.get("class"), attributes.get("style"))
            inner = style & keeps | adds | (marked.get(node.mem_id, 0) if marked else 0)
            if edge:
                pieces.append(("\n", style))
            if adds & QUOTE and not marked:
                # Nothing in a quote counts, so it is not walked. Its bold is repeated, for the GM to be told of.
                pieces.append((node.text(separator="\n"), inner))
                for bold in node.css(_may_be_bold())[-QUOTED_BOLD:]:
                    pieces += [("\n", inner), (bold.text()[:200], inner | BOLD)]
            else:
                _walk(node, inner, depth + 1, marked, pieces)
            if edge:
                pieces.append(("\n", style))


def flatten(root: LexborNode, marked: Mapping[int, int] | None = None) -> Body:
    """`marked` gives more styles to nodes, by their `mem_id`."""
    pieces: list[tuple[str, int]] = []
    _walk(root, 0, 0, marked or {}, pieces)
    body = body_of(pieces)
    if len(body.text) > limits.POST_CHARS:
        raise TooMuch(f"it is over {limits.POST_CHARS:,} characters long")
    if TOO_DEEP in body.text:
        raise TooMuch(f"its tags are nested over {limits.NESTING} deep")
    return body


def read(markup: str) -> Body:
    markup = _as_shown(markup)
    if "<" not in markup and len(markup) <= limits.POST_CHARS:
        text = unescape(markup)
        return Body(text, bytearray(len(text)))
    root = _parse(markup).body
    return flatten(root) if root else Body()
