"""The pages that need no match: a game's roles and their balance, and one day's count."""

from http import HTTPStatus

from flask import Blueprint, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from gmtool.errors import Refusal
from gmtool.forum.markup import dialects
from gmtool.match.setup import glossary, rulesets
from gmtool.match.votes import audits, one_day
from gmtool.rules.finding import bundled
from gmtool.simulate import balance
from gmtool.web import screens, views, visit
from gmtool.web.actions import pastes, setting_up
from gmtool.web.visit import asked, sent

routes = Blueprint("tools", __name__)


def _game() -> str:
    return asked("game") or bundled()[0]


@routes.get("/roles")
def roles() -> ResponseReturnValue:
    if asked("format") == "toml":
        return screens.download(rulesets.exported(_game()), "text/plain", "ruleset.toml")
    return _roles()


def _roles() -> str:
    desk, letter = visit.desk(), None
    if asked("role"):
        try:
            parts, notes = glossary.role_pm(_game(), asked("role"), "html")
            letter = views.Letter(views.trusted(parts), notes)
        except Refusal as refusal:
            g.error = refusal
    if trouble := desk.take_trouble():
        g.error = trouble
    return render_template(
        "roles.html",
        games=rulesets.all_bundled(),
        game=rulesets.described(_game()),
        glossary=glossary.of(_game()),
        letter=letter,
        busy=desk.busy_with,
        balance=desk.weighed[1] if desk.weighed and asked("setup") and not desk.busy_with else None,
    )


@routes.post("/roles")
def weigh() -> ResponseReturnValue:
    desk = visit.desk()
    try:
        trial, notes = balance.prepare(sent("setup"), _game(), {}, setting_up.play(), seed=None)
        desk.weighed = None
        setting_up.start_weighing(desk, trial, notes)
    except Refusal as refusal:
        g.error = refusal
        return _roles(), HTTPStatus.CONFLICT
    return redirect(url_for("tools.roles", game=_game(), setup=sent("setup"), play=sent("play")), HTTPStatus.SEE_OTHER)


@routes.get("/job")
def job() -> Response:
    """Empty once it is done."""
    return Response(visit.desk(asked("match")).busy_with, mimetype="text/plain")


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


def _one_day() -> views.OneDay:
    listed, gms = pastes.players(), [sent("gm")] if sent("gm") else []
    counted, audited = (one_day.open_day(sent("rules"), listed.players, gms, sent("forum")) for _ in range(2))
    found = pastes.posts(counted)
    for source in found:
        source.posts = list(source.posts)
    standing, report = one_day.count(counted, found, sent("from") or None, sent("to") or None)
    paper = views.paper(counted, counted.post_text(standing.public))
    return views.OneDay(paper, report, [*listed.notes, *report.notes], audits.of_a_day(audited, found))
