"""The cast, as a table to edit beside each row's PM, and the reviewer's pack."""

from dataclasses import field

from flask import request
from werkzeug import Response

from gmtool import limits
from gmtool.errors import Refusal, Worded
from gmtool.language.setup import casts
from gmtool.match import access, meanwhile
from gmtool.match.match import Match
from gmtool.match.setup import cast, pack, setup_warnings
from gmtool.messages import Note
from gmtool.values import Value
from gmtool.web import cards, pastes, this_request
from gmtool.web.cards import Paper
from gmtool.web.news import News
from gmtool.web.permits import Who, allow
from gmtool.web.registry import View, about, action, routes, screen, secret
from gmtool.web.this_request import sent_as_it_is
from gmtool.wording import pack_page

TABLE = "The table"


class Row(Value):
    cells: dict[str, str]
    pm: Paper | None = None
    flip: Paper | None = None


class CastScreen(View):
    rows: list[Row] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
    # Why the PMs cannot be shown.
    problem: Refusal | None = None


@screen("cast")
def cast_screen(match: Match, secrets: bool) -> CastScreen:
    state = match.state
    if not secrets:
        return CastScreen()
    written, problem = cast.as_written(state), None
    rows = [Row(cells) for cells in written]
    try:
        letters = pack.letters(match) if written else []
        rows = [
            Row(cells, cards.paper(match, each.pm, pm=True), cards.paper(match, each.flip))
            for cells, each in zip(written, letters, strict=True)
        ]
    except Refusal as refusal:
        problem = refusal
    spare = 0 if state.deal else max(1, len(state.seats) - len(rows))
    blank = Row(dict.fromkeys(casts.COLUMNS, ""))
    return CastScreen([*rows, *[blank] * spare], setup_warnings.of_the_setup(state, state.cast), problem)


def _without_what_the_screen_shows(notes: list[Note]) -> News:
    return secret([note for note in notes if not isinstance(note, setup_warnings.SetupWarning)])


@action
@about(lambda: meanwhile.the_outcome)
def paste_cast(match: Match) -> News:
    written = pastes.cast()
    if not written:
        raise Worded("Nothing was pasted.", "Copy the cells of your spreadsheet, with their header, or drop its CSV.")
    return _without_what_the_screen_shows(cast.change(match, written).notes)


@action
@about(lambda: meanwhile.the_outcome)
def edit_cast(match: Match) -> News:
    """A row that is emptied is deleted."""
    written = casts.Cast(TABLE)
    for number in range(1, limits.PLAYERS + 1):
        cells = {column: sent_as_it_is(f"{column}-{number}") for column in casts.COLUMNS}
        if any(map(str.strip, cells.values())) and request.form.get("delete") != str(number):
            written.rows.append(casts.row(cells, number, TABLE))
    return _without_what_the_screen_shows(cast.change(match, written).notes)


@routes.get("/match/<name>/pack")
@allow(Who.READERS)
def download_pack(name: str) -> Response:
    match = access.look(this_request.path_of(name))
    if not this_request.wants_secrets():
        raise Worded("The pack holds the whole setup.", "Show secrets, and download it there.")
    return this_request.download(pack_page.page(match, pack.of(match)), "text/html", "pack.html")
