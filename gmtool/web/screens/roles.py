"""A game's roles and their balance. It needs no match."""

from http import HTTPStatus

from flask import Response, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from gmtool.errors import Refusal
from gmtool.match.setup import glossary, rulesets
from gmtool.messages import Note
from gmtool.rules.finding import bundled
from gmtool.simulate import balance
from gmtool.values import Value
from gmtool.web import cards, this_request
from gmtool.web.console_state import ConsoleState
from gmtool.web.jobs import Job
from gmtool.web.registry import routes
from gmtool.web.this_request import asked, sent

GAMES_WEIGHED = 5000


class Letter(Value):
    shown: Markup
    notes: list[Note]


def play() -> balance.Play:
    return "random" if sent("play") == "random" else "informed"


def start_weighing(console: ConsoleState, trial: balance.Trial, notes: list[Note]) -> None:
    def work(job: Job) -> None:
        played = 0

        def on_progress(more: int) -> None:
            nonlocal played
            played += more
            job.doing = f"Played {played:,} of {GAMES_WEIGHED:,} matches."
            job.rest(0)

        console.weighed = trial, balance.weigh(trial, GAMES_WEIGHED, notes, on_progress)

    console.begin(f"Playing {GAMES_WEIGHED:,} matches.", work)


def _game() -> str:
    return asked("game") or bundled()[0]


@routes.get("/roles")
def roles() -> ResponseReturnValue:
    if asked("format") == "toml":
        return this_request.download(rulesets.exported(_game()), "text/plain", "ruleset.toml")
    return _roles()


def _roles() -> str:
    console, letter = this_request.console_state(), None
    if asked("role"):
        try:
            parts, notes = glossary.role_pm(_game(), asked("role"), "html")
            letter = Letter(cards.trusted(parts), notes)
        except Refusal as refusal:
            g.error = refusal
    if trouble := console.take_trouble():
        g.error = trouble
    return render_template(
        "roles.html",
        games=rulesets.all_bundled(),
        game=rulesets.described(_game()),
        glossary=glossary.of(_game()),
        letter=letter,
        busy=console.busy_with,
        balance=console.weighed[1] if console.weighed and asked("setup") and not console.busy_with else None,
    )


@routes.post("/roles")
def weigh() -> ResponseReturnValue:
    console = this_request.console_state()
    try:
        trial, notes = balance.prepare(sent("setup"), _game(), {}, play(), seed=None)
        console.weighed = None
        start_weighing(console, trial, notes)
    except Refusal as refusal:
        g.error = refusal
        return _roles(), HTTPStatus.CONFLICT
    return redirect(
        url_for("screens.roles", game=_game(), setup=sent("setup"), play=sent("play")), HTTPStatus.SEE_OTHER
    )


@routes.get("/job")
def job() -> Response:
    """Empty once it is done."""
    return Response(this_request.console_state(asked("match")).busy_with, mimetype="text/plain")
