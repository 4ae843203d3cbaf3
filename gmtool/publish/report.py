"""The story of a match as one web page, and its votes as CSV."""

import csv
import io
import re
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from gmtool.engine import ballot
from gmtool.engine.entries import UNVOTE, Vote
from gmtool.engine.state import Phase, State
from gmtool.publish import chart, public
from gmtool.publish.rulebook import View
from gmtool.text import clean

# Where the list separator is a semicolon, a spreadsheet starts a cell after one, quotes or not.
FORMULA = re.compile(r"""(^|[;,\t])(?=[\s"]*[=+\-@＝＋－＠])""")


def page(state: State, secrets: bool = False) -> str:
    told = secrets or state.over
    chapters = [_chapter(state, phase, told) for phase in state.phases]
    cast = public.cast(state) if told else [{} for _ in state.seats]
    view = public.common(state) | {
        "told": told,
        "over": state.over,
        "winners": [state.rules.teams[key].name for key in state.winners] if state.over else [],
        "cast": [
            {"name": s.name, "earlier": s.earlier, "out": s.out_in if s.out else "", "shown": s.out and s.out.shown}
            | secret
            for s, secret in zip(state.seats.values(), cast, strict=True)
        ],
        "chapters": chapters,
        "ballots": [chapter for chapter in chapters if chapter["votes"]],
    }
    loader = FileSystemLoader(Path(__file__).parent)
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return clean(pages.get_template("report.html").render(view)) + "\n"


def _chapter(state: State, phase: Phase, told: bool) -> View:
    chapter: View = {
        "title": phase.title,
        "open": phase is state.phase and not state.over,
        "gone": public.leavers(state, phase.removed),
        "story": phase.story if told else (),
        "votes": None,
    }
    if not phase.is_ballot:
        return chapter
    count = ballot.result(state, phase)
    moves = [chart.Move(state.name_of(v.seat), _target(state, v), _post(v)) for v in count.history]
    trails: dict[str, list[str]] = {state.name_of(seat): [] for seat in phase.living}
    for move in moves:
        trails.setdefault(move.voter, []).append(move.target or "unvote")
    votes = public.votes(state, phase, count)
    return chapter | {"votes": votes, "trails": trails, "chart": chart.wagons(moves, votes["ballot"]["needed"])}


def _target(state: State, vote: Vote) -> str:
    return "" if vote.target == UNVOTE else public.target_name(state, vote.target)


def _post(vote: Vote) -> str:
    return f"#{vote.post}" if isinstance(vote.post, int) else ""


def votes_csv(state: State) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(["ballot", "order", "post", "voter", "target", "final", "url"])
    for phase in state.ballots():
        count = ballot.result(state, phase)
        for at, vote in enumerate(count.history, 1):
            final = "yes" if count.votes.get(vote.seat) == vote else "no"
            cells = [phase.title, at, vote.post, state.name_of(vote.seat), state.name_of(vote.target), final, vote.url]
            writer.writerow(FORMULA.sub(r"\1'", clean(str(cell))) for cell in cells)
    return sheet.getvalue()
