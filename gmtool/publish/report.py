"""The story of a match as one web page, and its votes as CSV."""

import csv
import io
import re
from dataclasses import replace
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from gmtool.engine.ballot import ballot
from gmtool.engine.journal.entries import UNVOTE
from gmtool.engine.journal.posts import Event
from gmtool.engine.journal.state import Phase, State
from gmtool.publish import chart, flips, labels, public, vote_history
from gmtool.publish.ending import CastMember, also_won, cast_member
from gmtool.publish.markup import as_prose
from gmtool.publish.public_views import Leaver, Tally
from gmtool.text import clean
from gmtool.values import Value

# Where the list separator is a semicolon, a spreadsheet starts a cell after one, quotes or not.
FORMULA = re.compile(r"""(^|[;,\t])(?=[\s"]*[=+\-@＝＋－＠])""")
DROPPED = "dropped, as a player left"
PAGES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Seat(Value):
    name: str
    earlier: list[str]
    out: str
    shown: str
    # Whom everyone knows that they play.
    character: str
    # Only if the secrets are told.
    secret: CastMember | None


class Voting(Value):
    tally: Tally
    # Each voter's targets, in order.
    trails: dict[str, list[str]]
    chart: chart.Chart | None


class Chapter(Value):
    title: str
    open: bool
    gone: list[Leaver]
    returned: list[str]
    voting: Voting | None
    # Only if the secrets are told.
    story: tuple[str, ...]
    # The GM's own paragraphs, as they were posted.
    paragraph: str
    epilogue: str


class Report(Value):
    told: bool
    over: bool
    winners: list[str]
    prologue: str
    cast: list[Seat]
    chapters: list[Chapter]


def page(state: State, secrets: bool = False) -> str:
    report = _report(state, told=secrets or state.over)
    return clean(PAGES.get_template("report.html").render(vars(public.common(state)) | vars(report))) + "\n"


def as_published(state: State) -> Report:
    """Even the ending post does not tell what happened each night."""
    report = _report(state, told=state.over)
    return replace(report, chapters=[replace(chapter, story=()) for chapter in report.chapters])


def chart_of(chapter: Chapter) -> Markup:
    return Markup(clean(PAGES.get_template("chart.html").render(chapter=chapter)))


def _report(state: State, told: bool) -> Report:
    return Report(
        told=told,
        over=state.over,
        winners=_winners(state) if state.over else [],
        prologue=as_prose(next((post.flavor for post in state.posts if post.flavor), "")),
        cast=[_seat(state, key, told) for key in state.seats],
        chapters=[_chapter(state, phase, told) for phase in state.phases],
    )


def _seat(state: State, key: str, told: bool) -> Seat:
    seat = state.seats[key]
    flip = flips.of(state, seat.out) if seat.out else Leaver(seat.name, "")
    shown = ", ".join(filter(None, [flip.character, flip.shown, flip.team if flip.role else ""]))
    secret = cast_member(state, key) if told else None
    return Seat(seat.name, seat.earlier, labels.out_in(state, key), shown, seat.character, secret)


def _winners(state: State) -> list[str]:
    return [*(state.rules.teams[key].name for key in state.winners), *(each.name for each in also_won(state))]


def _chapter(state: State, phase: Phase, told: bool) -> Chapter:
    is_posted = phase is not state.phase or (state.over and phase.closed is not None)
    return Chapter(
        title=labels.title(phase.id),
        open=phase is state.phase and not state.over,
        gone=public.leavers(state, phase.removed),
        returned=_returned(state, phase),
        voting=_voting(state, phase) if phase.is_ballot else None,
        story=phase.story if told else (),
        paragraph=as_prose(phase.paragraph) if is_posted else "",
        epilogue=as_prose(phase.epilogue) if is_posted else "",
    )


def _voting(state: State, phase: Phase) -> Voting:
    count = ballot.result(state, phase)
    trails: dict[str, list[str]] = {name: [] for name in state.names_of(phase.living)}
    for place, vote in enumerate(count.history):
        target = UNVOTE if vote.target == UNVOTE else state.target_name(vote.target)
        trails.setdefault(state.name_of(vote.seat), []).append(DROPPED if place in count.dropped else target)
    return Voting(public.votes(Tally, state, phase, count), trails, chart.wagons(vote_history.of(state, phase, count)))


def _returned(state: State, phase: Phase) -> list[str]:
    events = [item for item in state.ledger.items if isinstance(item, Event) and item.phase == phase.start.phase]
    return state.names_of(event.name for event in events if event.kind == "back")


def votes_csv(state: State) -> str:
    sheet = io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(["ballot", "order", "post", "voter", "target", "final", "url"])
    for phase in state.ballots():
        count = ballot.result(state, phase)
        for place, vote in enumerate(count.history):
            post = "" if place in count.dropped else vote.post
            final = "yes" if count.votes.get(vote.seat) == vote else "no"
            voter, target = state.names_of([vote.seat, vote.target])
            cells = [labels.title(phase.id), place + 1, post, voter, target, final, vote.url]
            writer.writerow(FORMULA.sub(r"\1'", clean(str(cell))) for cell in cells)
    return sheet.getvalue()
