"""What was pasted, typed or dropped into a form."""

from flask import request

from gmtool import limits
from gmtool.errors import Worded
from gmtool.files import decode, within
from gmtool.forum import links
from gmtool.forum.clipboard.clipboard import Copied
from gmtool.forum.posts import Context, Source
from gmtool.forum.sources import fetch, sources
from gmtool.language.setup import casts, signups
from gmtool.match.match import Match
from gmtool.match.thread import post_reader
from gmtool.web import permits
from gmtool.web.this_request import sent, sent_as_it_is


def players() -> signups.Signups:
    text = sent_as_it_is("players")
    within(text.encode(errors="replace"), limits.SMALL_FILE_BYTES, "The list")
    return signups.read(text, "The list") if text.strip() else signups.Signups()


def cast() -> casts.Cast | None:
    sheet, text = request.files.get("sheet"), sent_as_it_is("cast")
    if sheet and sheet.filename:
        data = within(sheet.read(limits.SMALL_FILE_BYTES + 1), limits.SMALL_FILE_BYTES, sheet.filename)
        if data.startswith(sources.NOT_TEXT):
            raise Worded(f"{sheet.filename} is not a text file.", "Save it as CSV, or copy its cells and paste them.")
        return casts.read(decode(data), sheet.filename)
    within(text.encode(errors="replace"), limits.SMALL_FILE_BYTES, "The paste")
    return casts.read(text, "The paste") if text.strip() else None


def posts(match: Match, of_pms: bool = False) -> list[Source]:
    return posts_in(post_reader.context(match.state, sent("author"), of_pms), match.state.thread, of_pms)


def posts_in(context: Context, thread: str = "", of_pms: bool = False) -> list[Source]:
    files = [file for file in request.files.getlist("files") if file.filename]
    files.sort(key=lambda file: sources.page_order(str(file.filename)))
    found = [sources.from_bytes(file.read(), str(file.filename), context) for file in files]
    copied = Copied(request.form.get("html", ""), sent_as_it_is("text"))
    if not of_pms and len(copied.text.split()) == 1 and links.is_address(copied.text.strip()):
        if not (permits.is_the_owner() or links.is_on_the_same_site(copied.text.strip(), thread)):
            raise Worded("Only the server's owner can have another site fetched than the thread's.", "Paste the page.")
        found += fetch.thread(copied.text.strip())
    elif not found or (copied.html + copied.text).strip():
        found.append(sources.from_copy(copied, "The paste", context))
    return found


def has_posts() -> bool:
    return bool(sent("html") or sent("text")) or any(file.filename for file in request.files.getlist("files"))
