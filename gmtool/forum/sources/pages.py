"""Finds the posts on a forum page, or in any part of one that was copied."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from gmtool import limits
from gmtool.forum import layouts
from gmtool.forum.layouts import Layout
from gmtool.forum.links import join, public_link, topic_of
from gmtool.forum.markup import html
from gmtool.forum.posts import SEAM, RawPost, Source
from gmtool.forum.sources import notes, refusals, unboxed_posts
from gmtool.language.numbers import moment, post_number
from gmtool.language.styled import PLAIN, SPOILER, Unreadable
from gmtool.text import tidy

SPOILER_BOXES = "details, .quotecontent, .bbCodeSpoiler, .bbCodeSpoilerContainer, .ipsSpoiler"
PICK = re.compile(r"(?s)(?P<selector>.*?)(?:@(?P<attribute>[\w-]+)(?::(?P<json_key>\w+))?)?\Z")
HEAD_CHARS = 20_000
# A button that is switched off, or SMF's link to the next topic.
NO_NEXT_PAGE = re.compile(r"(?i)^(javascript:|[#?]$)|prev_next")
NUMBER = re.compile(r"\d+(?:[,.]\d{3})*")


class _Found(NamedTuple):
    post: LexborNode
    body: LexborNode


def read(markup: str, name: str, author: str = "", address: str = "") -> Source:
    if len(markup) > limits.PAGE_CHARS:
        raise refusals.PageTooLong(name)
    page = html.parse(markup)
    layout, found = _recognise(page)
    if not found and _is_an_inbox(page):
        raise refusals.InboxHasNoTexts(name)
    if not found:
        return _selection(page, markup, name, author)
    base = _address(page, address)
    posts = [_post(layout, each, base) for each in found]
    _number_the_deleted(posts)
    source = Source(name, posts, next_page=_next_page(page, layout, found), is_a_page=True)
    first_link = next(_values(found[0].post, layout.link, outside=[found[0].body]), "")
    source.topic = topic_of(first_link) or topic_of(base) or topic_of(_canonical(page))
    source.is_a_thread = next(_values(found[0].post, layout.thread, outside=[found[0].body]), None) is not None
    source.page, source.pages = _page_numbers(page, layout, found)
    if any(_has_shut_spoiler(each.body) for each in found):
        source.notes.append(notes.SpoilerWasShut())
    if not posts[0].author:
        posts[0].author = author
    if not any(post.author for post in posts):
        raise refusals.PageWithoutAuthors(name)
    if not all(post.author for post in posts):
        source.notes.append(notes.AuthorMissing())
    return source


def _number_the_deleted(posts: list[RawPost]) -> None:
    """A notice of deletion keeps its post's number and does not show it, which would look like a gap."""
    for step, ordered in ((1, posts), (-1, posts[::-1])):
        for neighbour, post in pairwise(ordered):
            if post.is_deleted and post.number is None and neighbour.number is not None:
                post.number = neighbour.number + step


def _is_an_inbox(page: LexborHTMLParser) -> bool:
    return any(layout.inbox and page.css_first(layout.inbox) for layout in layouts.bundled().forums.values())


def _selection(page: LexborHTMLParser, markup: str, name: str, author: str) -> Source:
    is_whole_page = re.search(r"(?i)<(!doctype|title)\b", markup[:HEAD_CHARS]) is not None
    if is_whole_page or not author or not page.body:
        raise refusals.UnknownLayout(name, is_whole_page)
    post = RawPost(author)
    _flatten_into(post, page.body, {})
    source = Source(name, [post], [notes.OnlyASelection()])
    if _has_shut_spoiler(page.body):
        source.notes.append(notes.SpoilerWasShut())
    return source


def _attribute(node: LexborNode | None, name: str) -> str:
    return (node.attributes.get(name) or "") if node else ""


def _canonical(page: LexborHTMLParser) -> str:
    return _attribute(page.css_first("head link[rel=canonical]"), "href")


def _address(page: LexborHTMLParser, address: str) -> str:
    address = address or _canonical(page)
    base = page.css_first("head base[href]")
    return join(address, _attribute(base, "href")) if base else address


def _next_page(page: LexborHTMLParser, layout: Layout, found: list[_Found]) -> str:
    bodies = {each.body.mem_id for each in found}
    for selector in (*_alternatives(layout.next), "link[rel=next]", "a[rel=next]"):
        for link in page.css(selector):
            address = _attribute(link, "href")
            if address and not NO_NEXT_PAGE.search(address) and not _within(link, bodies):
                return address
    return ""


def _page_numbers(page: LexborHTMLParser, layout: Layout, found: list[_Found]) -> tuple[int, int]:
    """This page's and the last one's, or 0 and 0."""

    def numbers(choices: str) -> list[int]:
        shown = _values(page.body, choices, outside=[each.body for each in found]) if page.body else []
        return [number for text in shown for digits in NUMBER.findall(text) if (number := post_number(digits))]

    current = numbers(layout.page)[:1]
    return (current[0], max(current + numbers(layout.pages))) if current else (0, 0)


def _recognise(page: LexborHTMLParser) -> tuple[Layout, list[_Found]]:
    """The layout that finds the most posts. Among equals, a GM's own comes first."""
    own = layouts.own()
    bundled = {key: layout for key, layout in layouts.bundled().forums.items() if key not in own}
    tried = [(layout, _try_own(page, key, layout)) for key, layout in own.items()]
    tried += [(layout, _find(page, layout)) for layout in bundled.values()]
    # Markup inside a post is the poster's, however much it looks like another post.
    bodies = {each.body.mem_id for _, found in tried for each in found}
    tried = [(layout, [each for each in found if not _within(each.post, bodies)]) for layout, found in tried]
    return max(tried, key=lambda attempt: len(attempt[1]))


def _find(page: LexborHTMLParser, layout: Layout) -> list[_Found]:
    boxed = unboxed_posts.boxed(page, layout.rule) if layout.rule else page
    by_body = {}
    for post in boxed.css(layout.post) if boxed else []:
        # Where wrappers nest, the innermost comes last, and is the post.
        if body := post.css_first(layout.body):
            by_body[body.mem_id] = _Found(post, body)
    return list(by_body.values())


def _try_own(page: LexborHTMLParser, key: str, layout: Layout) -> list[_Found]:
    """Uses each selector once, so that a faulty one is reported with its forum."""
    try:
        found = _find(page, layout)
        if found:
            _post(layout, found[0], "")
            _next_page(page, layout, found)
            _page_numbers(page, layout, found)
    except SelectolaxError:
        raise refusals.NotCss(str(layouts.OWN_FILE), key) from None
    return found


def _within(node: LexborNode, ancestors: set[int]) -> bool:
    parent = node.parent
    while parent and parent.mem_id not in ancestors:
        parent = parent.parent
    return parent is not None


def _alternatives(choices: str) -> list[str]:
    return [choice.strip() for choice in choices.split(" | ") if choice]


def _values(post: LexborNode, choices: str, outside: Sequence[LexborNode] = ()) -> Iterator[str]:
    """Each of `choices` is `selector`, `selector@attribute` or `selector@attribute:json-key`."""
    bodies = {body.mem_id for body in outside}
    for choice in _alternatives(choices):
        pick = PICK.match(choice)
        assert pick
        for node in post.css(pick["selector"]) if pick["selector"] else [post]:
            is_a_bodys_text = node.mem_id in bodies and not pick["attribute"]
            if is_a_bodys_text or _within(node, bodies):
                continue
            value = _attribute(node, pick["attribute"]) if pick["attribute"] else node.text()
            if pick["json_key"]:
                value = _from_json(value, pick["json_key"])
            if value := tidy(value):
                yield value


def _from_json(text: str, key: str) -> str:
    try:
        return str(json.loads(text)[key])
    except (ValueError, LookupError, TypeError):
        return ""


def _first_number(texts: Iterator[str]) -> int | None:
    for text in texts:
        # Some languages put the number mid-phrase, as in "Válasz #1 Dátum:".
        found = re.search(r"(?:^|#|[a-z_-])(\d[\d,. ]*):?$", text) or re.search(r"#(\d+) \S+:$", text)
        is_a_date = "#" not in text and re.search(r"[a-z] |, ", text)
        if found and not is_a_date and (number := post_number(found[1])) is not None:
            return number
    return None


def _first_id(texts: Iterator[str]) -> int | None:
    for text in texts:
        # MyBB gives every PM's box the id 0, and its own id to the links below it.
        if (found := re.search(r"\d{1,15}(?=$|&do=)", text)) and int(found[0]):
            return int(found[0])
    return None


def _details(layout: Layout, post: LexborNode) -> LexborNode:
    """Where its author and number stand: in the post, or in a heading just before it."""
    if not layout.heading:
        return post
    before = post.prev
    while before and before.tag in ("-text", "-comment"):
        before = before.prev
    return before if before and before.css_matches(layout.heading) else post


def _post(layout: Layout, found: _Found, base: str) -> RawPost:
    details = _details(layout, found.post)

    def values(choices: str) -> Iterator[str]:
        """The poster cannot have typed these, as they lie outside the body."""
        return _values(details, choices, outside=[found.body])

    post = RawPost(next(values(layout.author), ""), _first_number(values(layout.number)), _first_id(values(layout.id)))
    post.shown_time = next(values(layout.time), "").rpartition("»")[2].strip()
    time = moment(post.shown_time)
    if time and time.tzinfo:
        post.time = time
    post.edit_notice = next(_values(found.post, layout.edited), "")
    if link := next(values(layout.link), ""):
        post.url = public_link(join(base, link))
    marks = found.post.css(layout.deleted) if layout.deleted else []
    if any(not _within(mark, {found.body.mem_id}) for mark in marks):
        post.is_deleted = True
        return post
    styles = _layouts_styles(layout, found.body)
    for seam in found.body.css(layout.seam) if layout.seam else []:
        # One inside a quote is only quoted.
        if seam.parent and seam.parent.mem_id == found.body.mem_id:
            seam.insert_after(SEAM)
            post.is_joined = True
    _flatten_into(post, found.body, styles)
    return post


def _layouts_styles(layout: Layout, body: LexborNode) -> dict[int, int]:
    styles: dict[int, int] = {}
    for kind, selector in layout.style_selectors().items():
        for node in body.css(selector):
            styles[node.mem_id] = styles.get(node.mem_id, PLAIN) | html.STYLES[kind]
    return styles


def _flatten_into(post: RawPost, body: LexborNode, more_styles: dict[int, int]) -> None:
    try:
        post.body = html.flatten(body, more_styles)
    except Unreadable as unreadable:
        post.unread = unreadable.obstacle


def _has_shut_spoiler(body: LexborNode) -> bool:
    for box in body.css(SPOILER_BOXES):
        try:
            inside = html.flatten(box)
        except Unreadable:
            continue
        is_all_spoiler = box.tag == "details" or "quotecontent" in _attribute(box, "class")
        hidden = inside.said() if is_all_spoiler else inside.only(SPOILER)
        if not hidden.strip() and not box.css_first("img, iframe, video, blockquote, code"):
            return True
    return False
