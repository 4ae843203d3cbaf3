"""Posts as JSON: gmtool's own JSON Lines, a list of the same, and a Discourse topic."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from gmtool.engine.journal.reasons import Obstacle
from gmtool.forum.links import public_link
from gmtool.forum.markup import bbcode, html, markdown
from gmtool.forum.posts import COMMENT, RawPost, Source, after_comments
from gmtool.forum.sources import notes, refusals
from gmtool.language.numbers import moment, post_number
from gmtool.language.styled import Body, unstyled
from gmtool.text import tidy

# Given a post's author and its text, which has no bold, says whether it needs to be read at all.
Wanted = Callable[[str, str], bool]

READERS: dict[str, Callable[[str], Body]] = {
    "html": html.read,
    "bbcode": bbcode.read,
    "markdown": markdown.read_strictly,
    "text": unstyled,
}
DISCOURSE_KEYS = {"author": "username", "html": "cooked", "number": "post_number", "id": "id", "time": "created_at"}
# Discourse's `post_type` for a line such as "closed this topic".
SMALL_ACTION = 3
LONGEST_ID = 80


class Where(NamedTuple):
    name: str
    place: int
    is_a_line: bool


def read(text: str, name: str) -> Source:
    try:
        whole, _ = json.JSONDecoder().raw_decode(after_comments(text))
    except (ValueError, RecursionError):
        whole = None
    if isinstance(whole, dict) and isinstance(whole.get("post_stream"), dict):
        return discourse(whole["post_stream"], name)
    if isinstance(whole, list):
        return Source(name, [_post(row, Where(name, place, False)) for place, row in enumerate(whole, 1)])
    return Source(name, read_lines(text.split("\n"), name))


def is_a_post(line: str) -> bool:
    """Whether a file that starts with this line is JSON Lines."""
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return False
    return isinstance(row, dict) and "post_stream" not in row


def read_lines(lines: Iterable[str], name: str, wanted: Wanted | None = None) -> Iterator[RawPost]:
    """One at a time. A numbered post that is not `wanted` comes with an empty body."""
    for place, line in enumerate(lines, 1):
        written = line.strip()
        if not written or COMMENT.fullmatch(written):
            continue
        where = Where(name, place, True)
        try:
            row = json.loads(written)
        except (ValueError, RecursionError):
            raise refusals.NotJson(*where) from None
        yield _post(row, where, wanted)


def _post(written: object, where: Where, wanted: Wanted | None = None) -> RawPost:
    if not isinstance(written, dict):
        raise refusals.NotAPost(*where)
    row = {key.lower(): value for key, value in written.items()}
    form = _form_of(row)
    if not form or not isinstance(row.get("author"), str | int):
        raise refusals.NotAPost(*where)
    post = RawPost(tidy(str(row["author"])), plain=form == "text")
    if number := _given(row, "number"):
        post.number = post_number(number)
        if post.number is None:
            raise refusals.BadPostNumber(*where, tidy(number))
    if given_id := _given(row, "id"):
        post.id = _id(given_id)
    if time := _given(row, "time"):
        post.time = moment(time)
        if post.time is None:
            raise refusals.BadPostTime(*where, tidy(time))
    if row.get("url"):
        post.url = public_link(str(row["url"]))
    if not (wanted and form == "html" and _can_be_skipped(post, row[form], wanted)):
        post.read(READERS[form], row[form])
    return post


def _can_be_skipped(post: RawPost, markup: str, wanted: Wanted) -> bool:
    """A post with no number or id is known by its text, so it is always read. The quickest test comes first."""
    if not post.has_number_or_id or wanted(post.author, markup):
        return False
    return not html.may_have_bold(markup) and not wanted(post.author, html.without_tags(markup))


def _form_of(row: dict[str, Any]) -> str:
    for form in READERS:
        if isinstance(row.get(form), str):
            return form
    return ""


def _given(row: dict[str, Any], key: str) -> str:
    value = row.get(key)
    # A spreadsheet or a data frame writes 2 as 2.0.
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


def _id(given: str) -> int | str | None:
    kept = re.sub(r"[^\w.:-]", "", given)[:LONGEST_ID]
    if kept.isdecimal():
        return int(kept)
    return kept or None


def discourse(stream: dict[str, Any], name: str) -> Source:
    rows = stream.get("posts")
    if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
        raise refusals.NotATopic(name)
    posts = []
    for place, row in enumerate(rows, 1):
        post = _post({ours: row.get(theirs) for ours, theirs in DISCOURSE_KEYS.items()}, Where(name, place, False))
        if row.get("version") not in (None, 1):
            post.edit_notice = "edited"
        if row.get("hidden"):
            post.unread = Obstacle.HIDDEN
        if row.get("post_type") == SMALL_ACTION:
            post.body = Body()
        posts.append(post)
    source = Source(name, posts)
    all_ids, ids_here = stream.get("stream"), {post.id for post in posts}
    if isinstance(all_ids, list):
        missing = [each for each in all_ids if isinstance(each, int) and each not in ids_here]
        if missing:
            source.notes.append(notes.TopicIncomplete(len(missing)))
    return source
