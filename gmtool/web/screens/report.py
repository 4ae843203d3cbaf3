"""The report, as a download."""

from flask import request
from werkzeug import Response

from gmtool.match import access
from gmtool.publish.report import page, votes_csv
from gmtool.web import this_request
from gmtool.web.permits import Who, allow
from gmtool.web.registry import routes
from gmtool.web.this_request import download

BYTE_ORDER_MARK = "\ufeff"


@routes.get("/match/<name>/report")
@allow(Who.READERS)
def report(name: str) -> Response:
    match = access.look(this_request.path_of(name))
    match.need_dealt()
    if request.args.get("format") == "csv":
        return download(BYTE_ORDER_MARK + votes_csv(match.state), "text/csv", f"{name}-votes.csv")
    return download(page(match.state, this_request.wants_secrets()), "text/html", f"{name}-report.html")
