"""The manual. It holds nothing of any match."""

from http import HTTPStatus

from flask import abort, render_template, send_from_directory
from werkzeug import Response

from gmtool.web import manual as pages
from gmtool.web.permits import Who, allow
from gmtool.web.registry import routes
from gmtool.web.this_request import asked

LONGEST_SEARCH = 100


@routes.get("/manual/<page>")
@allow(Who.ANYONE)
def manual(page: str) -> str:
    if page not in pages.names():
        abort(HTTPStatus.NOT_FOUND)
    search = asked("search")[:LONGEST_SEARCH]
    found = [(pages.page(part.page).title, part) for part in pages.search(search)] if search else []
    return render_template("manual.html", page=pages.page(page), contents=pages.CONTENTS, search=search, found=found)


@routes.get("/manual/pictures/<filename>")
@allow(Who.ANYONE)
def picture(filename: str) -> Response:
    return send_from_directory(pages.FOLDER / "pictures", filename)
