"""A game's roles and their balance. It needs no match."""

from collections.abc import Callable
from http import HTTPStatus

from flask import Response, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.match.setup import glossary, rulesets
from gmtool.messages import Note
from gmtool.rules.finding import bundled
from gmtool.simulate import balance, fair_setups
from gmtool.values import Value
from gmtool.web import cards, this_request
from gmtool.web.console_state import ConsoleState
from gmtool.web.jobs import Job
from gmtool.web.permits import Who, allow
from gmtool.web.registry import routes
from gmtool.web.this_request import asked, sent

GAMES_WEIGHED = 5000


class Letter(Value):
    shown: Markup
    notes: list[Note]


def play() -> balance.Play:
    return "random" if sent("play") == "random" else "informed"


def _counting(job: Job, in_all: str) -> Callable[[int], None]:
    played = 0

    def on_progress(more: int) -> None:
        nonlocal played
        played += more
        job.doing = f"Played {played:,} of {in_all} matches."
        job.rest(0)

    return on_progress


def start_suggesting(console: ConsoleState, search: fair_setups.Search) -> None:
    def work(job: Job) -> None:
        console.suggested = fair_setups.suggest(search, _counting(job, f"up to {fair_setups.MOST_GAMES:,}"))

    console.suggested = None
    console.begin("Looking for fair setups.", work)


def start_weighing(console: ConsoleState, trial: balance.Trial, notes: list[Note]) -> None:
    def work(job: Job) -> None:
        console.weighed = trial, balance.weigh(trial, GAMES_WEIGHED, notes, _counting(job, f"{GAMES_WEIGHED:,}"))

    console.begin(f"Playing {GAMES_WEIGHED:,} matches.", work)


def _game() -> str:
    return asked("game") or bundled()[0]


@routes.get("/roles")
@allow(Who.OWNER)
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
        suggested=console.suggested if asked("players") else None,
    )


@routes.post("/roles")
@allow(Who.OWNER)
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


@routes.post("/roles/suggest")
@allow(Who.OWNER)
def suggest_setups() -> ResponseReturnValue:
    typed = sent("players").strip()
    try:
        players = int(typed) if typed.isdecimal() and len(typed) <= len(str(limits.PLAYERS)) else 0
        search = fair_setups.prepare(players, sent("allow"), _game(), {}, "informed", seed=None)
        start_suggesting(this_request.console_state(), search)
    except Refusal as refusal:
        g.error = refusal
        return _roles(), HTTPStatus.CONFLICT
    return redirect(url_for("screens.roles", game=_game(), players=typed, allow=sent("allow")), HTTPStatus.SEE_OTHER)


@routes.get("/job")
@allow(Who.OWNER)
def job() -> Response:
    """Empty once it is done."""
    return Response(
        this_request.console_state(asked("match") if asked("match") in this_request.matches() else None).busy_with,
        mimetype="text/plain",
    )
