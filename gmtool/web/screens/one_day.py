"""One day's count. It needs no match."""

from http import HTTPStatus

from flask import g, render_template, request
from flask.typing import ResponseReturnValue

from gmtool.errors import Refusal
from gmtool.forum.markup import dialects
from gmtool.match.setup import rulesets
from gmtool.match.thread.read_report import ReadReport
from gmtool.match.votes import audits, one_day
from gmtool.match.votes.audits import Audit
from gmtool.messages import Note
from gmtool.values import Value
from gmtool.web import cards, pastes
from gmtool.web.cards import Paper
from gmtool.web.registry import routes
from gmtool.web.this_request import sent


class OneDay(Value):
    paper: Paper
    reading: ReadReport
    notes: list[Note]
    audit: Audit


@routes.route("/count", methods=["GET", "POST"])
def count() -> ResponseReturnValue:
    day, status = None, HTTPStatus.OK
    if request.method == "POST":
        g.keeps_what_was_typed = True
        try:
            day = _one_day()
        except Refusal as refusal:
            g.error, status = refusal, HTTPStatus.CONFLICT
    forum, forums = sent("forum"), list(dialects.all_dialects())
    return render_template("count.html", games=rulesets.all_bundled(), forum=forum, forums=forums, day=day), status


def _one_day() -> OneDay:
    listed, gms = pastes.players(), [sent("gm")] if sent("gm") else []
    counted, audited = (one_day.open_day(sent("rules"), listed.players, gms, sent("forum")) for _ in range(2))
    found = pastes.posts(counted)
    for source in found:
        source.posts = list(source.posts)
    standing, report = one_day.count(counted, found, sent("from") or None, sent("to") or None)
    paper = cards.paper(counted, counted.post_text(standing.public))
    return OneDay(paper, report, [*listed.notes, *report.notes], audits.of_a_day(audited, found))
