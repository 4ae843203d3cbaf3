"""One day's count. It needs no match."""

import contextlib
import secrets
from dataclasses import replace
from http import HTTPStatus

from flask import g, render_template, request
from flask.typing import ResponseReturnValue

from gmtool.errors import Refusal, Worded
from gmtool.forum.markup import dialects
from gmtool.forum.posts import Context, Source
from gmtool.match.setup import rulesets
from gmtool.match.thread import post_reader
from gmtool.match.thread.read_report import ReadReport
from gmtool.match.votes import audits, one_day
from gmtool.match.votes.audits import Audit
from gmtool.messages import Note
from gmtool.values import Value
from gmtool.web import cards, pastes, this_request
from gmtool.web.cards import Paper
from gmtool.web.permits import Who, allow
from gmtool.web.registry import routes
from gmtool.web.this_request import sent

TOKEN_BYTES = 8
COUNTS_KEPT = 10


class OneDay(Value):
    paper: Paper
    reading: ReadReport
    notes: list[Note]
    audit: Audit


@routes.route("/count", methods=["GET", "POST"])
@allow(Who.OWNER)
def count() -> ResponseReturnValue:
    day, status = None, HTTPStatus.OK
    if request.method == "POST":
        g.keeps_what_was_typed = True
        try:
            day = _one_day()
        except Refusal as refusal:
            g.error, status = refusal, HTTPStatus.CONFLICT
    forum, forums = sent("forum"), list(dialects.all_dialects())
    return render_template(
        "count.html", games=rulesets.titles(), forum=forum, forums=forums, day=day, pasted=len(_earlier_pastes())
    ), status


def _earlier_pastes() -> list[Source]:
    """The form carries their token from one paste to the next."""
    if "pastes" not in g:
        kept = this_request.console_state().pastes
        g.pastes = sent("pastes") if sent("pastes") in kept else secrets.token_hex(TOKEN_BYTES)
        kept.setdefault(g.pastes, [])
        for old in list(kept)[:-COUNTS_KEPT]:
            del kept[old]
    return this_request.console_state().pastes[g.pastes]


def _with_the_earlier_pastes(context: Context) -> list[Source]:
    found = _earlier_pastes()
    if sent("pastes") not in ("", g.pastes):
        raise Worded("The console no longer has your earlier pastes.", "Paste the day's pages again, from the first.")
    if not found or pastes.has_posts():
        fresh = [replace(source, posts=list(source.posts)) for source in pastes.posts_in(context)]
        found += [source for source in fresh if source not in found]
    return found


def _one_day() -> OneDay:
    gms = [sent("gm")] if sent("gm") else []
    try:
        listed = pastes.players()
        counted, audited = (one_day.open_day(sent("rules"), listed.players, gms, sent("forum")) for _ in range(2))
    except Refusal:
        # A browser cannot fill the form's files in again.
        with contextlib.suppress(Refusal):
            _with_the_earlier_pastes(Context(author=sent("author")))
        raise
    found = _with_the_earlier_pastes(post_reader.context(counted.state, sent("author")))
    first, last = sent("from") or None, sent("to") or None
    standing, report = one_day.count(counted, found, first, last)
    paper = cards.paper(counted, counted.post_text(standing.public))
    return OneDay(paper, report, [*listed.notes, *report.notes], audits.of_a_day(audited, found, first, last))
