"""HTML to styled text."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache, lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gmtool import limits
from gmtool.text import clean
from gmtool.thread import layouts
from gmtool.thread.posts import BOLD, CODE, FURNITURE, QUOTE, SPOILER, STRUCK, Body, TooMuch, body_of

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
TAG = re.compile(r"<(/?)([a-zA-Z][\w-]{0,30}+)[^<>]*+>")


def parse(markup: str) -> LexborHTMLParser:
    markup = clean(markup) if not markup.isascii() else markup
    return LexborHTMLParser(_shallow(markup) if markup.count("<") > limits.PAGE_NESTING else markup)


def _shallow(markup: str) -> str:
    """Drops tags nested past the limit: an HTML parser's time grows with the square of the depth."""
    depth, kept, dropped = 0, Counter[str](), Counter[str]()

    def judge(tag: re.Match[str]) -> str:
        nonlocal depth
        name, step = tag[2].lower(), -1 if tag[1] else 1
        if NEVER_NESTED.fullmatch(name):
            return tag[0]
        if dropped[name] if tag[1] else depth >= limits.PAGE_NESTING:
            dropped[name] += step
            return ""
        if kept[name] + step >= 0:
            kept[name] += step
            depth += step
        return tag[0]

    return TAG.sub(judge, markup)


@cache
def _classes() -> dict[str, int]:
    return {name: STYLES[kind] for kind, names in layouts.bundled().classes.items() for name in names}


@lru_cache(maxsize=4096)
def _look(tag: str, classes: str, css: str) -> tuple[int, int, bool]:
    """The styles that an element adds, those that it keeps, and whether it starts a new line."""
    adds, keeps = TAGS.get(tag, 0), ~0
    for name in classes.split():
        adds |= _classes().get(name, 0)
    if "ipsStyle_spoiler" in classes:
        adds &= ~QUOTE
    css = css.lower().replace(" ", "")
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
    return adds, keeps, bool(BLOCK.fullmatch(tag)) and not re.search("display:inline", css)


def flatten(root: LexborNode, marked: Mapping[int, int] | None = None) -> Body:
    """`marked` gives more styles to nodes, by their `mem_id`."""
    pieces: list[tuple[str, int]] = []
    add = pieces.append

    def walk(parent: LexborNode, style: int, depth: int) -> None:
        if depth > limits.NESTING:
            raise TooMuch(f"its tags are nested over {limits.NESTING} deep")
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            if tag == "-text":
                add(((node.text_content or "").replace("\n", " "), style))
            elif tag == "br":
                add(("\n", style))
            elif tag not in UNSHOWN:
                attributes = node.attributes
                adds, keeps, block = _look(tag, attributes.get("class") or "", attributes.get("style") or "")
                inner = style & keeps | adds | (marked.get(node.mem_id, 0) if marked else 0)
                # Two votes side by side must not run together.
                edge = "\n" if block or "bbvote" in (attributes.get("class") or "") else ""
                if edge:
                    add((edge, style))
                walk(node, inner, depth + 1)
                if edge:
                    add((edge, style))

    walk(root, 0, 0)
    body = body_of(pieces)
    if len(body.text) > limits.POST_CHARS:
        raise TooMuch(f"it is over {limits.POST_CHARS:,} characters long")
    return body


def read(markup: str) -> Body:
    root = parse(markup).body
    return flatten(root) if root else Body()
