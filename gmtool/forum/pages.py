"""Finds the posts on a forum page, or in any part of one that was copied."""

import contextlib
import json
import re
from collections.abc import Iterator
from urllib.parse import urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.forum import html, layouts
from gmtool.forum.layouts import Layout
from gmtool.forum.posts import SPOILER, Body, RawPost, Source, TooMuch, moment, post_number
from gmtool.text import tidy

Found = list[tuple[LexborNode, LexborNode]]
HIDDEN_SPOILER = "details, .quotecontent, .bbCodeSpoiler, .bbCodeSpoilerContainer, .ipsSpoiler"
SHUT = "A spoiler seems to have been shut when you copied, and a browser leaves its text out. Open it and copy again."


def read(markup: str, name: str, author: str = "", address: str = "") -> Source:
    if len(markup) > limits.PAGE_CHARS:
        raise Refusal(f"{name} is over the limit of {limits.PAGE_CHARS:,} characters.", "Save fewer posts to a page.")
    page = html.parse(markup)
    base = _address(page, address)
    layout, found = _recognise(page)
    if not layout:
        return _selection(page, markup, name, author)
    posts = [_post(layout, post, body, base) for post, body in found]
    notes = [SHUT] if any(_has_shut_spoiler(body) for _, body in found) else []
    if not posts[0].author:
        posts[0].author = author
    if not any(post.author for post in posts):
        raise Refusal(f"{name} does not show who wrote it.", "Copy whole posts, or add --author NAME.")
    if not all(post.author for post in posts):
        notes.append("A post was copied without its author's name. Copy whole posts (Ctrl+A), or add --author NAME.")
    link = page.css_first("link[rel=next], a[rel=next]" + (f", {layout.next.replace(' | ', ', ')}" * bool(layout.next)))
    inside = link and _within(link, {body.mem_id for _, body in found})
    return Source(name, posts, notes, (link.attributes.get("href") or "") if link and not inside else "")


def _selection(page: LexborHTMLParser, markup: str, name: str, author: str) -> Source:
    whole = re.search(r"<(!doctype|title)\b", markup[:20_000], re.IGNORECASE)
    if whole or not author or not page.body:
        alone = "" if whole else "If it is the text of one post, add --author NAME. "
        raise Refusal(
            f"{name} has no posts in a layout that gmtool knows, so it shows no author.",
            f"{alone}Copy the thread's whole page (Ctrl+A, Ctrl+C). For a forum that is new to gmtool, "
            f"describe it in {layouts.OWN_FILE}, as docs/forums.md shows.",
        )
    post = RawPost(author, Body())
    try:
        post.body = html.flatten(page.body)
    except TooMuch as excess:
        post.unread = str(excess)
    notes = ["A selection from inside a post may have lost its quote boxes. Check that the vote is the poster's own."]
    return Source(name, [post], notes + [SHUT] * _has_shut_spoiler(page.body))


def _address(page: LexborHTMLParser, address: str) -> str:
    canonical = page.css_first("head link[rel=canonical]")
    address = address or (canonical and canonical.attributes.get("href")) or ""
    base = page.css_first("head base[href]")
    return join(address, base.attributes["href"] or "") if base else address


def join(base: str, link: str) -> str:
    with contextlib.suppress(ValueError):
        return urljoin(base, link)
    return ""


def _recognise(page: LexborHTMLParser) -> tuple[Layout | None, Found]:
    own = layouts.own()
    found: list[tuple[Layout, Found]] = []
    for key, layout in (own | layouts.bundled().forums | own).items():
        try:
            pairs = [(post, body) for post in page.css(layout.post) if (body := post.css_first(layout.body))]
            if pairs and key in own:
                _post(layout, *pairs[0], "")
                page.css(layout.next.replace(" | ", ", ") or "a")
        except SelectolaxError:
            raise Refusal(f"{layouts.OWN_FILE}: {key} has a selector that is not CSS.", "Mend it.") from None
        # Where wrappers nest, the innermost is the post.
        found.append((layout, list({body.mem_id: (post, body) for post, body in pairs}.values())))
    # Markup inside a post is the poster's, however much it looks like another post.
    bodies = {body.mem_id for _, pairs in found for _, body in pairs}
    found = [(layout, [pair for pair in pairs if not _within(pair[0], bodies)]) for layout, pairs in found]
    layout, pairs = max(found, key=lambda each: len(each[1]))
    return (layout if pairs else None), pairs


def _within(node: LexborNode, ancestors: set[int]) -> bool:
    parent = node.parent
    while parent and parent.mem_id not in ancestors:
        parent = parent.parent
    return parent is not None


def _values(post: LexborNode, body: LexborNode | None, choices: str) -> Iterator[str]:
    """Each of `choices` is `selector`, `selector@attribute` or `selector@attribute:json-key`."""
    for choice in filter(None, choices.split(" | ")):
        selector, attribute, key = re.fullmatch(r"(.*?)(?:@([\w-]+)(?::(\w+))?)?", choice.strip(), re.S).groups()  # type: ignore[union-attr]
        for node in post.css(selector) if selector else [post]:
            if body and (_within(node, {body.mem_id}) or (node.mem_id == body.mem_id and not attribute)):
                continue
            value = (node.attributes.get(attribute) if attribute else node.text()) or ""
            if key:
                try:
                    value = str(json.loads(value)[key])
                except (ValueError, LookupError, TypeError):
                    continue
            if value := tidy(value):
                yield value


def _number(text: str) -> int | None:
    # Some languages put the number mid-phrase, as in "Válasz #1 Dátum:".
    found = re.search(r"(?:^|#|[a-z_-])(\d[\d,. ]*):?$", text) or re.search(r"#(\d+) \S+:$", text)
    return post_number(found[1]) if found and ("#" in text or not re.search(r"[a-z] |, ", text)) else None


def _post(layout: Layout, post: LexborNode, body: LexborNode, base: str) -> RawPost:
    numbers = (number for value in _values(post, body, layout.number) if (number := _number(value)) is not None)
    ids = (int(found[1]) for value in _values(post, body, layout.id) if (found := re.search(r"(\d{1,15})$", value)))
    raw = RawPost(next(_values(post, body, layout.author), ""), Body(), next(numbers, None), next(ids, None))
    raw.shown_time = next(_values(post, body, layout.time), "").rpartition("»")[2].strip()
    time = moment(raw.shown_time)
    raw.time = time if time and time.tzinfo else None
    raw.edit_notice = next(_values(post, None, layout.edited), "")
    if link := next(_values(post, body, layout.link), ""):
        raw.url = public_link(join(base, link))
    marked: dict[int, int] = {}
    for kind in ("quote", "code", "spoiler", "bold", "skip"):
        for node in body.css(getattr(layout, kind)) if getattr(layout, kind) else ():
            marked[node.mem_id] = marked.get(node.mem_id, 0) | html.STYLES[kind]
    try:
        raw.body = html.flatten(body, marked)
    except TooMuch as excess:
        raw.unread = str(excess)
    return raw


def public_link(url: str) -> str:
    """A link that is safe to publish: a web address, without the GM's session id or password."""
    url = re.sub(r"(?i)(?<=[?&;])((sid|PHPSESSID|csrfKey)=[\w,-]*|s=[\w,-]{16,})[&;]?", "", url)
    url = re.sub(r"[?&;](?=#|$)", "", re.sub(r"(?<=//)[^/]*@", "", url, count=1))
    return url if re.fullmatch(r"https?://[\w\-.~:/?#@!$&+,;=%]{1,500}", url) else ""


def _has_shut_spoiler(body: LexborNode) -> bool:
    for node in body.css(HIDDEN_SPOILER):
        with contextlib.suppress(TooMuch):
            inside = html.flatten(node)
            boxed = node.tag == "details" or "quotecontent" in (node.attributes.get("class") or "")
            hidden = inside.said() if boxed else "".join(inside.text[a:b] for a, b in inside.runs(SPOILER))
            if not hidden.strip() and not node.css_first("img, iframe, video, blockquote, code"):
                return True
    return False
