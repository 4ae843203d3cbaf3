"""The manual. A shared server shows it only to those who have a console."""

from http import HTTPStatus

from flask import abort, render_template, send_from_directory
from werkzeug import Response

from gmtool.web import manual as pages
from gmtool.web.permits import Who, allow, has_a_console
from gmtool.web.registry import routes
from gmtool.web.this_request import asked

LONGEST_SEARCH = 100


@routes.get("/manual/<page>")
@allow(Who.VISITORS)
def manual(page: str) -> str:
    if page not in pages.names() or not has_a_console():
        abort(HTTPStatus.NOT_FOUND)
    search = asked("search")[:LONGEST_SEARCH]
    found = [(pages.page(part.page).title, part) for part in pages.search(search)] if search else []
    return render_template("manual.html", page=pages.page(page), contents=pages.CONTENTS, search=search, found=found)


@routes.get("/manual/pictures/<filename>")
@allow(Who.VISITORS)
def picture(filename: str) -> Response:
    if not has_a_console():
        abort(HTTPStatus.NOT_FOUND)
    return send_from_directory(pages.FOLDER / "pictures", filename)
