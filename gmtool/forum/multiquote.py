"""A forum's multi-quote, where each outermost quote is a post."""

import re
from itertools import pairwise

from gmtool.forum import bbcode, markdown
from gmtool.forum.bbcode import Tag
from gmtool.forum.posts import Body, RawPost, TooMuch, moment
from gmtool.text import tidy

FORGED = "the quote tags around it are irregular, so another player may have typed it"
STRAY = "it lies outside every quote, so its author is unknown"


def quotes(text: str) -> list[Tag]:
    return [tag for tag in bbcode.tags(text) if tag.name == "quote"]


def header(option: str) -> RawPost:
    """Who and what a quote tag names, in each engine's own spelling."""
    option = option.replace("“", '"').replace("”", '"')
    quoted = r""""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'(?!\S)"""
    named = re.match(rf"(?:=|.*?\b(?:author|name)=)\s*(?:{quoted}|(.*?)(?=\s+\w+=|$))", option)
    name = re.sub(r"\\(.)", r"\1", named[1] or named[2] or "") or named[3] or "" if named else ""
    rest = name + " " + option[named.end() :] if named else ""
    post = RawPost(tidy(re.sub(r"(?:;n?\d+|, ?(?:post|member|topic):.*)$", "", name)).removeprefix("@"), Body())

    def number(pattern: str) -> int | None:
        found = re.search(rf"(?:{pattern})['\"]?(\d{{1,15}})", rest)
        return int(found[1]) if found else None

    if ", topic:" in name:
        post.number = number(r", post: ?")
        post.author = found[1] if (found := re.search(r", username: ?([^,]+)", name)) else post.author
    else:
        post.number = number(r"\bpost_num=")
        post.id = number(r"\bpost_id=|\bpid=|\bmsg=?|, post: ?|\bpost=|/post/|;n?")
    post.time = moment(number(r"\b(?:time|date|dateline|timestamp)="))
    return post


def read(text: str) -> list[RawPost]:
    found = quotes(text)
    spans: list[tuple[Tag, int, int, bool]] = []
    for at, tag in enumerate(found):
        if tag.closes or (spans and tag.start < spans[-1][2]):
            continue
        if tag.partner:
            spans.append((tag, tag.partner.start, tag.partner.end, False))
            continue
        # An unclosed quote would swallow every later post, so cut wherever one seems to begin.
        for closer, opener in pairwise(found[at:]):
            between = text[closer.end : opener.start]
            if closer.closes and not opener.closes and opener.option and "\n" in between and between.isspace():
                spans.append((tag, closer.start, closer.end, True))
                tag = opener
        end = found[-1].start if found[-1].closes and found[-1].start > tag.start else len(text)
        spans.append((tag, end, found[-1].end if end < len(text) else end, True))
        break
    forms = {re.sub(r".*?(\w+[=:]|;)\W*\d.*", r"\1", tag.option) for tag, *_ in spans if _is_known(header(tag.option))}
    posts: list[RawPost] = []
    done = 0
    for tag, end, after, mended in spans:
        post, between = header(tag.option), text[done : tag.start]
        if between.strip():
            posts.append(_stray(between))
        glued = done > 0 and "\n" not in between
        if mended or glued or (len(forms) == 1 and not _is_known(post)):
            post.suspect = FORGED
        posts.append(fill(post, text[tag.end : end]))
        done = after
    if text[done:].strip():
        posts.append(_stray(text[done:]))
    return posts


def _is_known(post: RawPost) -> bool:
    return post.id is not None or post.number is not None


def _stray(text: str) -> RawPost:
    return fill(RawPost("", Body(), suspect=STRAY), text)


def fill(post: RawPost, text: str) -> RawPost:
    try:
        post.body = markdown.read(text)
    except TooMuch as excess:
        post.unread = str(excess)
    return post
