"""The forms before the start, and the settings."""

from dataclasses import replace
from pathlib import Path

from flask import request

from gmtool.errors import Worded
from gmtool.language.setup import signups
from gmtool.language.setup.signups import Signup
from gmtool.match import access
from gmtool.match.match import Match
from gmtool.match.notes import Did, NoteMissing, NoteUnused, RoleUnderstood
from gmtool.match.orders import player_pm
from gmtool.match.players import roster
from gmtool.match.setup import new_match, settings, takeover
from gmtool.simulate import balance
from gmtool.values import Note
from gmtool.web import visit
from gmtool.web.actions import pastes
from gmtool.web.actions.table import action, errand, public, secret
from gmtool.web.console_state import Desk
from gmtool.web.jobs import Job
from gmtool.web.views import News
from gmtool.web.visit import chosen, sent, ticked

GAMES_WEIGHED = 5000
# The setup's card shows these for as long as they hold.
ON_THE_CARD = (RoleUnderstood, NoteMissing, NoteUnused)


def of_a_list(notes: list[Note], listed: signups.Signups) -> News:
    """What was skipped is public. Anything else may be about a role."""
    told = [note for note in notes if isinstance(note, Did) or note in listed.notes]
    return replace(
        public(told), secret_notes=[note for note in notes if note not in told and not isinstance(note, ON_THE_CARD)]
    )


@action
def add(match: Match) -> News:
    listed = pastes.players()
    if not listed.players:
        raise Worded("There is no name to add.", "Type one a line.")
    return of_a_list(roster.add(match, listed).notes, listed)


@action
def configure(match: Match) -> News:
    """Only what the GM changed on the page, which may be an old one."""
    keys = [field.removeprefix("set-") for field in request.form if field.startswith("set-")]
    changed = [key for key in keys if f"was-{key}" not in request.form or sent(f"was-{key}") != sent(f"set-{key}")]
    values = {"setup": sent("named")} if sent("named") else {key: sent(f"set-{key}") for key in changed}
    return public(settings.change_all(match, values).notes)


def _rows(match: Match) -> list[Signup]:
    """Each seat's row of the list, with whatever the form has for it."""
    state, rows = match.state, []
    for place, (key, seat) in enumerate(state.seats.items()):
        row = roster.row_of(state, key)
        if f"role-{place}" in request.form:
            is_the_same = seat.role and sent(f"role-{place}") == state.role(key).name
            row = replace(row, role=seat.role if is_the_same else sent(f"role-{place}"), note=sent(f"note-{place}"))
        if f"uses-{place}" in request.form:
            uses = signups.uses_in(sent(f"uses-{place}"), "The list")
            row = replace(row, out=ticked(f"out-{place}"), uses=uses, office=sent(f"office-{place}"))
        rows.append(row)
    return rows


@action
def cast(match: Match) -> News:
    return secret(roster.relist(match, _rows(match)).notes)


@action
def adopt(match: Match) -> News:
    done = roster.relist(match, _rows(match))
    return secret(done.notes) if ticked("only_save") else public(takeover.adopt(match, sent("phase")).notes)


@action
def start(match: Match) -> News:
    if not (ticked("wait") and sent("flavor")):
        return public(new_match.start(match, sent("flavor"), ticked("wait")).notes)
    visit.desk().paragraphs[None] = sent("flavor")
    news = public(new_match.start(match, wait=True).notes)
    news.notes.append("Your paragraph is kept for the opening post, for as long as the console runs.")
    return news


@action
def confirm(match: Match) -> News:
    return News([f"{player_pm.act(match, chosen('player'), 'confirm').name} has confirmed."])


@errand
def weigh(path: Path) -> News:
    start_weighing(visit.desk(), balance.of_the_match(access.look(path).state, play()), [])
    return News()


def play() -> balance.Play:
    return "random" if sent("play") == "random" else "informed"


def start_weighing(desk: Desk, trial: balance.Trial, notes: list[Note]) -> None:
    def work(job: Job) -> None:
        played = 0

        def on_progress(more: int) -> None:
            nonlocal played
            played += more
            job.doing = f"Played {played:,} of {GAMES_WEIGHED:,} matches."
            job.rest(0)

        desk.weighed = trial, balance.weigh(trial, GAMES_WEIGHED, notes, on_progress)

    desk.begin(f"Playing {GAMES_WEIGHED:,} matches.", work)
