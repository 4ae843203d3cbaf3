"""Posts as JSON: gmtool's own JSON Lines, and a Discourse topic."""

import json
import re
from collections.abc import Iterator
from typing import Any

from gmtool.errors import Refusal
from gmtool.forum import bbcode, html, markdown
from gmtool.forum.pages import public_link
from gmtool.forum.posts import Body, RawPost, Source, TooMuch, body_of, moment, post_number
from gmtool.text import plural, shorten, tidy

FORMS = ("html", "bbcode", "markdown", "text")
SHAPE = 'Each line needs "author", and one of "html", "bbcode", "markdown" or "text".'
SMALL_ACTION = 3


def read(text: str, name: str) -> Source:
    try:
        whole = json.JSONDecoder().raw_decode(text.lstrip())[0]
    except (ValueError, RecursionError):
        whole = None
    if isinstance(whole, dict) and isinstance(whole.get("post_stream"), dict):
        return _discourse(whole["post_stream"], name)
    if isinstance(whole, list):
        return Source(name, [_post(row, f"{name}, post {at}") for at, row in enumerate(whole, 1)])
    return Source(name, _lines(text, name))


def _lines(text: str, name: str) -> Iterator[RawPost]:
    for at, line in enumerate(re.finditer(r"[^\n]*\n?", text), 1):
        if not (written := line[0].strip()):
            continue
        try:
            row = json.loads(written)
        except (ValueError, RecursionError):
            raise Refusal(f"{name}, line {at}, is not JSON.", "Put one whole post on each line.") from None
        yield _post(row, f"{name}, line {at}")


def _post(row: Any, where: str) -> RawPost:
    row = {key.lower(): value for key, value in row.items()} if isinstance(row, dict) else {}
    form = next((form for form in FORMS if isinstance(row.get(form), str)), None)
    if form is None or not isinstance(row.get("author"), str | int):
        raise Refusal(f"{where}, is not a post.", SHAPE)
    post = RawPost(tidy(str(row["author"])), Body(), plain=form == "text")
    if row.get("number") not in (None, ""):
        post.number = post_number(str(row["number"]))
        if post.number is None:
            raise Refusal(f'{where}: "{shorten(tidy(str(row["number"])), 30)}" is not a post number.', "Use digits.")
    if row.get("id") not in (None, ""):
        known = re.sub(r"[^\w.:-]", "", str(row["id"]))[:80]
        post.id = int(known) if known.isdecimal() else known or None
    if row.get("time") not in (None, ""):
        post.time = moment(row["time"])
        if post.time is None:
            cause = f'{where}: "{shorten(tidy(str(row["time"])), 40)}" is not a time that can be read only one way.'
            raise Refusal(cause, "Write it like 2031-05-04T20:00Z, or leave it out.")
    post.url = public_link(str(row["url"])) if row.get("url") else ""
    try:
        post.body = _body(form, row[form])
    except TooMuch as excess:
        post.unread = str(excess)
    return post


def _body(form: str, text: str) -> Body:
    if form == "html":
        return html.read(text)
    if form == "markdown":
        return markdown.read(text, strict=True)
    return bbcode.read(text) if form == "bbcode" else body_of([(text, 0)])


def _discourse(stream: dict[str, Any], name: str) -> Source:
    rows = stream.get("posts")
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise Refusal(f"{name} is not a whole Discourse topic.", "Save /t/ID.json again.")
    posts = []
    for at, row in enumerate(rows, 1):
        keys = {"author": "username", "html": "cooked", "number": "post_number", "id": "id", "time": "created_at"}
        post = _post({ours: row.get(theirs) for ours, theirs in keys.items()}, f"{name}, post {at}")
        post.edit_notice = "edited" if row.get("version") not in (None, 1) else ""
        if row.get("hidden"):
            post.unread = "the forum has hidden it"
        if row.get("post_type") == SMALL_ACTION:
            post.body = Body()
        posts.append(post)
    listed = stream.get("stream")
    ids = {post.id for post in posts}
    missing = sum(isinstance(each, int) and each not in ids for each in listed) if isinstance(listed, list) else 0
    note = f"The topic has {plural(missing, 'post')} that this file lacks. Read its other pages too (?page=2)."
    return Source(name, posts, [note] * bool(missing))
