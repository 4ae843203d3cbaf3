"""A forum's multi-quote, where each outermost quote is a post."""

import re
from itertools import pairwise
from typing import NamedTuple

from gmtool.engine.journal.reasons import Flaw
from gmtool.forum.markup import bbcode, markdown
from gmtool.forum.markup.bbcode import Tag
from gmtool.forum.posts import RawPost
from gmtool.language.numbers import moment
from gmtool.text import tidy

NAME = re.compile(
    r"(?:=|.*?\b(?:author|name)=)\s*"
    r"""(?:"(?P<double>(?:[^"\\]|\\.)*)"|'(?P<single>(?:[^'\\]|\\.)*)'(?!\S)|(?P<bare>.*?)(?=\s+\w+=|$))"""
)
# vBulletin, XenForo and Discourse keep the post's id inside the name.
AFTER_THE_NAME = re.compile(r"(?:;n?\d+|, ?(?:post|member|topic):.*)$")
FIRST_NUMBERED_KEY = re.compile(r".*?(\w+[=:]|;)\W*\d.*")


class _Span(NamedTuple):
    opener: Tag
    # Where its text ends, and where its closing tag does.
    text_end: int
    end: int
    is_guessed: bool


def read(text: str) -> list[RawPost]:
    spans = _spans(text)
    headed = [_heading(span.opener.option) for span in spans]
    ways_to_give_an_id = {
        FIRST_NUMBERED_KEY.sub(r"\1", span.opener.option)
        for span, post in zip(spans, headed, strict=True)
        if post.has_number_or_id
    }
    posts: list[RawPost] = []
    done = 0
    for span, post in zip(spans, headed, strict=True):
        between = text[done : span.opener.start]
        posts += _stray(between)
        is_glued_on = done > 0 and "\n" not in between
        lacks_the_usual_id = len(ways_to_give_an_id) == 1 and not post.has_number_or_id
        if span.is_guessed or is_glued_on or lacks_the_usual_id:
            post.suspect = Flaw.IRREGULAR_QUOTES
        post.read(markdown.read, text[span.opener.end : span.text_end])
        posts.append(post)
        done = span.end
    return posts + _stray(text[done:])


def _spans(text: str) -> list[_Span]:
    quotes = [tag for tag in bbcode.tags(text) if tag.name == "quote"]
    spans: list[_Span] = []
    for place, tag in enumerate(quotes):
        if tag.closes or (spans and tag.start < spans[-1].end):
            continue
        if not tag.partner:
            return spans + _guessed_spans(text, quotes[place:])
        spans.append(_Span(tag, tag.partner.start, tag.partner.end, is_guessed=False))
    return spans


def _guessed_spans(text: str, quotes: list[Tag]) -> list[_Span]:
    """An unclosed quote would swallow every later post, so cut wherever one seems to begin."""
    spans, opener = [], quotes[0]
    for tag, following in pairwise(quotes):
        between = text[tag.end : following.start]
        if tag.closes and not following.closes and following.option and "\n" in between and between.isspace():
            spans.append(_Span(opener, tag.start, tag.end, is_guessed=True))
            opener = following
    last = quotes[-1]
    if last.closes and last.start > opener.start:
        return [*spans, _Span(opener, last.start, last.end, is_guessed=True)]
    return [*spans, _Span(opener, len(text), len(text), is_guessed=True)]


def _heading(option: str) -> RawPost:
    """Who and what a quote tag names, in each engine's own spelling."""
    option = option.replace("“", '"').replace("”", '"')
    named = NAME.match(option)
    if not named:
        return RawPost("")
    in_quotes = named["double"] or named["single"] or ""
    name = re.sub(r"\\(.)", r"\1", in_quotes) or named["bare"] or ""
    keys = f"{name} {option[named.end() :]}"
    post = RawPost(tidy(AFTER_THE_NAME.sub("", name)).removeprefix("@"))
    is_discourse = ", topic:" in name
    if is_discourse:
        post.number = _number_after(r", post: ?", keys)
        if username := re.search(r", username: ?([^,]+)", name):
            post.author = username[1]
    else:
        post.number = _number_after(r"\bpost_num=", keys)
        post.id = _number_after(r"\bpost_id=|\bpid=|\bmsg=?|, post: ?|\bpost=|/post/|;n?", keys)
    post.is_picked = True
    post.time = moment(_number_after(r"\b(?:time|date|dateline|timestamp)=", keys))
    return post


def _number_after(pattern: str, keys: str) -> int | None:
    found = re.search(rf"(?:{pattern})['\"]?(\d{{1,15}})", keys)
    return int(found[1]) if found else None


def _stray(text: str) -> list[RawPost]:
    if not text.strip():
        return []
    post = RawPost("", suspect=Flaw.OUTSIDE_QUOTES)
    post.read(markdown.read, text)
    return [post]
