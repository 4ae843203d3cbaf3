"""The screens. None of them changes the match."""

from collections.abc import Callable

from flask import Blueprint, current_app, g, redirect, render_template, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from gmtool.errors import Refusal
from gmtool.forum import dialects
from gmtool.match import activity, advancing, counting, history, outbox, status, store
from gmtool.match.sitting import Sitting
from gmtool.publish import public, rulebook
from gmtool.publish import report as story
from gmtool.publish.rulebook import View
from gmtool.rules import load
from gmtool.web import views, visit

routes = Blueprint("screens", __name__)
SCREENS: dict[str, Callable[[str], str]] = {}


def screen(address: str) -> Callable[[Callable[[Sitting, bool], View]], None]:
    """Serves the template named after the function, with the view that the function gives."""

    def register(build: Callable[[Sitting, bool], View]) -> None:
        title = build.__name__.removeprefix("_")

        def show(name: str) -> str:
            path, secrets = visit.path_of(name), visit.wants_secrets()
            text = store.text_of(path)
            sitting = store.look(path, text)
            frame = public.common(sitting.state) | {
                "screen": title,
                "secrets": secrets,
                "stamp": visit.stamp(text),
                "facts": status.open_facts(sitting),
                "step": views.next_step(sitting, secrets),
                "forum": sitting.state.settings.get("forum", ""),
                "news": visit.news(),
            }
            return render_template(f"{title}.html", **frame | build(sitting, secrets))

        SCREENS[title] = show
        routes.add_url_rule(f"/match/<name>/{address}", title, show)

    return register


@screen("")
def _phase(sitting: Sitting, secrets: bool) -> View:
    state = sitting.state
    if not state.deal:
        return views.rules_of(state, secrets) | {
            "teams": rulebook.teams(state.rules),
            "setup": views.setup(state) if secrets else None,
        }
    voting = state.stage in ("day", "election") and counting.find_ballot(state)
    return {
        "tally": views.tally(sitting, voting) if voting else None,
        "board": views.board(sitting) if secrets and not state.over else None,
        "latest": views.posts(sitting)[0],
    }


@screen("preview")
def _preview(sitting: Sitting, secrets: bool) -> View:
    if not sitting.state.deal or sitting.state.over:
        return {"barred": Refusal("No phase is open.")}
    barred, early = advancing.not_ready(sitting, force=True), advancing.not_ready(sitting, force=False)
    advice = status.all_facts(sitting)["advice"]
    return {
        "barred": barred,
        "early": early if secrets or sitting.state.phase.is_ballot else None,
        "advice": advice,
        "reasons": advancing.outlook(sitting) if secrets and not barred else [],
    }


@screen("posts")
def _posts(sitting: Sitting, secrets: bool) -> View:
    return {
        "posts": views.posts(sitting),
        "roster": views.paper(sitting, outbox.post(sitting, "players").text),
        "fresh": "news" in request.args,
    }


@screen("outbox")
def _outbox(sitting: Sitting, secrets: bool) -> View:
    return {"cards": views.mail(sitting) if secrets else []}


@screen("players")
def _players(sitting: Sitting, secrets: bool) -> View:
    state = sitting.state
    quiet = {row["name"]: row for row in activity.rows(sitting)} if state.deal else {}
    hidden = status.all_facts(sitting)["players"] if secrets else [None] * len(state.seats)
    rules = state.rules
    return {
        "seats": [
            {"name": s.name, "aliases": s.aliases, "out": s.out_in if s.out else "", "shown": s.out and s.out.shown}
            | {"activity": quiet.get(s.name), "secret": secret}
            for s, secret in zip(state.seats.values(), hidden, strict=True)
        ],
        "roles": {key: role.name for key, role in rules.roles.items()},
        "teams": {key: team.name for key, team in rules.teams.items()},
        "titles": {key: office.name for key, office in rules.offices.items()},
        "verbs": sorted({verb for role in rules.roles.values() for verb in role.abilities}),
    }


@screen("history")
def _history(sitting: Sitting, secrets: bool) -> View:
    journal = sitting.journal
    last, undone = journal.standing[1:][-1:], journal.undone[-1:]
    return {
        "rows": history.log(sitting, secrets)[::-1],
        "last": [step.did if secrets else " ".join(history.in_public(sitting.state, step)) for step in last],
        "undone": [step.did if secrets else "" for step in undone],
    }


@screen("settings")
def _settings(sitting: Sitting, secrets: bool) -> View:
    return views.rules_of(sitting.state, secrets)


@routes.get("/")
def home() -> Response:
    try:
        path = current_app.config["MATCH"] or store.find()
    except Refusal:
        return redirect(visit.link("screens.lobby"))
    return redirect(visit.link("screens.phase", name=path.stem))


@routes.get("/matches")
def lobby() -> str:
    games = {name: load.compile_rules(load.load(name), {}) for name in load.bundled()}
    return render_template("lobby.html", matches=visit.matches(), games=games, forums=list(dialects.all_dialects()))


@routes.get("/match/<name>/stamp")
def stamp(name: str) -> Response:
    return Response(visit.stamp(store.text_of(visit.path_of(name))), mimetype="text/plain")


@routes.get("/match/<name>/report")
def report(name: str) -> Response:
    sitting, table = store.look(visit.path_of(name)), request.args.get("format") == "csv"
    sitting.need_dealt()
    text = "\ufeff" + story.votes_csv(sitting.state) if table else story.page(sitting.state, visit.wants_secrets())
    response = Response(text, mimetype="text/csv" if table else "text/html")
    response.headers.set("Content-Disposition", "attachment", filename="votes.csv" if table else "report.html")
    return response


@routes.app_errorhandler(Refusal)
def refused(refusal: Refusal) -> tuple[str, int]:
    """The screen itself cannot be shown, most often because the match file is broken."""
    g.pop("error", None)
    name = (request.view_args or {}).get("name")
    restorable = "--restore" in refusal.remedy and name
    return render_template("trouble.html", cause=refusal.cause, remedy=refusal.remedy, restorable=restorable), 409


@routes.app_errorhandler(HTTPException)
def failed(fault: HTTPException) -> tuple[str, int]:
    causes = {404: "There is no such page or match.", 413: "That is too much at once. Paste or drop less."}
    cause = causes.get(fault.code or 500, "The console could not do that.")
    return render_template("trouble.html", cause=cause, remedy="Go back, and try again.", restorable=False), (
        fault.code or 500
    )
