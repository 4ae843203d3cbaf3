"""Tells what kind of source a paste or a file is, and hands it to that reader."""

import contextlib
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from gmtool import files, limits
from gmtool.errors import Refusal
from gmtool.forum.clipboard.clipboard import Copied
from gmtool.forum.markup import bbcode, markdown
from gmtool.forum.posts import Context, RawPost, Source, after_comments
from gmtool.forum.sources import multiquote, print_view, refusals, transcript
from gmtool.language.styled import BOLD, NOT_SAID, Body, Unreadable
from gmtool.text import account, clean, tidy

SUFFIXES = {".html", ".htm", ".xhtml", ".mhtml", ".mht", ".txt", ".md", ".json", ".jsonl", ".bbcode"}
# How ZIP, PDF, PNG, JPEG, Safari's web archive, RTF and old Office files begin.
NOT_TEXT = (b"PK\3\4", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"bplist", b"{\\rtf", b"\xd0\xcf\x11")
MHTML = re.compile(rb"(?ims)\A\s*[\w-]+:.{0,2000}?^content-type:\s*multipart/related")
JSON = re.compile(r'\{\s*"|\[\s*\{')
HTML = re.compile(r"(?i)<[!?a-z]|[^\[]{0,500}<(!doctype|html)\b")
HEADING = re.compile(r"\s*(?:#\s?\d[\d,.]*\s+)?@?(?P<name>[^:：]{1,80})[:：]")
# Enough of a text to tell its kind.
START_CHARS = 2000


def from_path(path: Path, context: Context, wanted: Callable[[str, str], bool] | None = None) -> Iterator[Source]:
    """`wanted` is as in `exports.read_lines`, and applies only to a single file."""
    if not path.is_dir():
        yield _from_file(path, context, wanted)
        return
    pages = [file for file in path.iterdir() if file.suffix.lower() in SUFFIXES and not file.name.startswith(".")]
    if not pages:
        raise refusals.EmptyFolder(str(path))
    for file in sorted(pages, key=lambda file: page_order(file.name)):
        if file.is_file():
            yield _from_file(file, context, None)


def _from_file(path: Path, context: Context, wanted: Callable[[str, str], bool] | None) -> Source:
    """JSON Lines can be long, so it is never held whole."""
    if path.is_file() and path.suffix.lower() in (".jsonl", ".json"):
        from gmtool.forum.sources import exports

        encoding = files.encoding_of_file(path, limits.SOURCE_BYTES)
        with contextlib.closing(files.lines(path, encoding)) as lines:
            is_json_lines = exports.is_a_post(next(lines, ""))
        if is_json_lines:
            return Source(str(path), exports.read_lines(files.lines(path, encoding), str(path), wanted))
    return from_bytes(files.read_bytes(path, limits.SOURCE_BYTES), str(path), context)


def page_order(name: str) -> str:
    """So that page2 comes before page10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name.lower())


def from_bytes(data: bytes, name: str, context: Context) -> Source:
    if data.startswith(NOT_TEXT):
        raise refusals.NoPms(name) if context.is_of_pms else refusals.NotText(name)
    if MHTML.match(data):
        import email

        for part in email.message_from_bytes(data).walk():
            if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
                return from_html(files.decode(page), name, context, str(part.get("Content-Location", "")))
    return from_text(files.decode(data), name, context)


def from_copy(copied: Copied, name: str, context: Context) -> Source:
    """What a browser copied has both forms. BBCode from an editor box is in the text form alone."""
    if not copied.html.strip():
        return from_text(copied.text, name, context)
    try:
        return from_html(copied.html, name, context, copied.address)
    except Refusal:
        if bbcode.has_tags(copied.text) or "**" in copied.text:
            with contextlib.suppress(Refusal):
                return from_text(copied.text, name, context)
        if typed := _typed_lines(copied.html, context):
            return from_text(typed, name, context)
        raise


def _typed_lines(markup: str, context: Context) -> str:
    """`Name: words` lines from a document or a chat, with their bold. Empty for anything else, such as a forum."""
    from gmtool.forum.markup import html

    try:
        body = html.read(markup)
    except Unreadable:
        return ""
    known, lines, start, named = {account(name) for name in context.known}, [], 0, 0
    for line in body.text.split("\n"):
        whole, start = Body(line, body.styles[start : start + len(line)]), start + len(line) + 1
        heading = HEADING.match(whole.said())
        if heading and line.startswith(heading[0]) and account(tidy(heading["name"])) in known:
            named += 1
            lines.append(heading[0] + _with_bold(Body(line[heading.end() :], whole.styles[heading.end() :])))
        elif whole.said().strip():
            lines.append(_with_bold(whole))
    return "\n".join(lines) if 2 * named >= len(lines) else ""


def _with_bold(body: Body) -> str:
    pieces = [(start, f"[b]{body.text[start:end]}[/b]") for start, end in body.runs(BOLD, NOT_SAID)]
    pieces += [(start, body.text[start:end]) for start, end in body.runs(lacking=BOLD | NOT_SAID)]
    return "".join(text for _, text in sorted(pieces))


def from_html(markup: str, name: str, context: Context, address: str = "") -> Source:
    from gmtool.forum.sources import pages

    try:
        return pages.read(markup, name, context.author, address)
    except (refusals.UnknownLayout, refusals.PageWithoutAuthors):
        if context.is_of_pms:
            raise refusals.PmWithoutSender(name) from None
        raise


def from_text(text: str, name: str, context: Context) -> Source:
    start = clean(text[:START_CHARS]).lstrip()
    if not start and not clean(text).strip():
        raise refusals.NoPms(name) if context.is_of_pms else refusals.EmptySource(name)
    if JSON.match(after_comments(start)):
        from gmtool.forum.sources import exports

        return exports.read(text, name)
    if HTML.match(start):
        return from_html(text, name, context)
    if len(text) > limits.PAGE_CHARS:
        raise refusals.TextTooLong(name)
    text = clean(text)
    has_markup = bbcode.has_tags(text) or markdown.SIGNS.search(text) is not None
    posts = [one_post(text, context.author)] if context.author else _split(text, context)
    if not posts:
        raise refusals.PmWithoutSender(name) if context.is_of_pms else refusals.NoAuthors(name, has_markup)
    for post in posts:
        post.plain = not has_markup
    return Source(name, posts)


def one_post(text: str, author: str = "") -> RawPost:
    post = RawPost(author)
    post.read(markdown.read, text)
    return post


def _split(text: str, context: Context) -> list[RawPost]:
    if print_view.is_one(text, context.known):
        return print_view.read(text)
    starts_with_a_quote = re.match(r"(?i)\s*\[quote[= ]", text)
    if not starts_with_a_quote and (posts := transcript.read(text, context.known, context.verbs)):
        return posts
    posts = multiquote.read(text)
    quoted = [post for post in posts if post.author]
    if not quoted:
        return []
    # One quote and a reply is a single post, and the reply's author is not in it.
    is_a_reply = len(quoted) == 1 and not posts[-1].author and "[/quote" not in posts[-1].body.text.lower()
    return [] if is_a_reply else posts
