"""Tells what kind of source a paste or a file is, and hands it to that reader."""

import contextlib
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.forum import bbcode, markdown, multiquote, transcript
from gmtool.forum.clipboard import Copied
from gmtool.forum.posts import Body, RawPost, Source
from gmtool.text import clean, decode, read_bytes

SUFFIXES = {".html", ".htm", ".xhtml", ".mhtml", ".mht", ".txt", ".md", ".json", ".jsonl", ".bbcode"}
HOW_TO_KEEP_BOLD = (
    "To keep the bold, copy the page in your browser and run gmtool read with no file, "
    "or save the page (Ctrl+S) and read that."
)
NO_MARKUP = f"This paste has no bold or other markup, so gmtool cannot tell which posts hold votes. {HOW_TO_KEEP_BOLD}"
NOT_TEXT = (b"PK\3\4", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"bplist", b"{\\rtf", b"\xd0\xcf\x11")
MHTML = re.compile(rb"(?is)\A\s*[\w-]+:.{0,2000}?^content-type:\s*multipart/related", re.MULTILINE)


def from_path(path: Path, known: Collection[str], author: str = "") -> Iterator[Source]:
    if not path.is_dir():
        yield from_bytes(read_bytes(path, limits.SOURCE_BYTES), str(path), known, author)
        return
    files = [file for file in path.iterdir() if file.suffix.lower() in SUFFIXES and not file.name.startswith(".")]
    if not files:
        raise Refusal(f"{path} holds no saved pages.", "Save the thread's pages into it, or name a file.")
    for file in sorted(files, key=lambda file: page_order(file.name)):
        yield from from_path(file, known, author) if file.is_file() else ()


def page_order(name: str) -> str:
    """So that page2 comes before page10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name.lower())


def from_bytes(data: bytes, name: str, known: Collection[str], author: str = "") -> Source:
    if data.startswith(NOT_TEXT):
        raise Refusal(f"{name} is not text or a web page.", "Save the thread's page as HTML (Ctrl+S), and read that.")
    if MHTML.match(data):
        import email

        for part in email.message_from_bytes(data).walk():
            if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
                return from_html(decode(page), name, author, str(part.get("Content-Location", "")))
    return from_text(decode(data), name, known, author)


def from_copy(copied: Copied, name: str, known: Collection[str], author: str = "") -> Source:
    """What a browser copied has both forms. BBCode from an editor box is in the text form alone."""
    if not copied.html.strip():
        return from_text(copied.text, name, known, author)
    try:
        return from_html(copied.html, name, author, copied.address)
    except Refusal:
        with contextlib.suppress(Refusal):
            if bbcode.has_tags(copied.text) or "**" in copied.text:
                return from_text(copied.text, name, known, author)
        raise


def from_html(markup: str, name: str, author: str = "", address: str = "") -> Source:
    from gmtool.forum import pages

    return pages.read(markup, name, author, address)


def from_text(text: str, name: str, known: Collection[str], author: str = "") -> Source:
    start = clean(text[:2000]).lstrip()
    if not start and not clean(text).strip():
        raise Refusal(f"{name} is empty.", "Copy the thread's page in your browser, and try again.")
    if re.match(r'\{\s*"|\[\s*\{', start):
        from gmtool.forum import exports

        return exports.read(text, name)
    if re.match(r"<[!?a-zA-Z]", start) or re.search(r"(?i)^[^\[]{0,500}<(!doctype|html)\b", start):
        return from_html(text, name, author)
    if len(text) > limits.PAGE_CHARS:
        raise Refusal(f"{name} is over the limit of {limits.PAGE_CHARS:,} characters.", "Split it into parts.")
    text = clean(text)
    plain = not bbcode.has_tags(text) and not markdown.SIGNS.search(text)
    posts = [multiquote.fill(RawPost(author, Body()), text)] if author else _split(text, known)
    if not posts:
        raise Refusal(
            f"{name} does not show the author of each post{', and has no bold or other markup' * plain}.",
            f"If it is one post, add --author NAME. {HOW_TO_KEEP_BOLD}",
        )
    for post in posts:
        post.plain = plain
    return Source(name, posts)


def _split(text: str, known: Collection[str]) -> list[RawPost]:
    if not re.match(r"(?i)\s*\[quote[= ]", text) and (posts := transcript.read(text, known)):
        return posts
    posts = multiquote.read(text)
    quoted = [post for post in posts if post.author]
    # One quote and a reply is a single post, and the reply's author is not in it.
    replied = len(quoted) == 1 and not posts[-1].author and "[/quote" not in posts[-1].body.text.lower()
    return [] if replied or not quoted else posts
