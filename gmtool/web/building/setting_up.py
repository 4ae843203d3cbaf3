"""The sign-up screen, the settings, and the list of matches."""

from dataclasses import replace
from pathlib import Path

from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.match import access, requests
from gmtool.match.delivery import watching
from gmtool.match.match import Match
from gmtool.match.players import roster
from gmtool.match.setup import custom_roles, new_match, settings
from gmtool.match.status import status_of
from gmtool.match.thread import doubts
from gmtool.publish import rulebook
from gmtool.rules import vocabulary
from gmtool.simulate import balance
from gmtool.values import Note
from gmtool.web import views, visit
from gmtool.web.building import steps

SETUP = "setup"


def settings_screen(match: Match, secrets: bool) -> views.Settings:
    every = settings.listed(match.state)
    shown = [setting for setting in every if secrets or not setting.secret]
    return views.Settings(shown, hidden_settings=len(every) - len(shown))


def sign_up(match: Match, secrets: bool) -> views.SignUp:
    shown = settings_screen(match, secrets)
    others = [setting for setting in shown.settings if setting.key != SETUP]
    setup = _setup(match) if secrets else None
    rules = match.state.rules
    return views.SignUp(others, shown.hidden_settings, rulebook.teams(rules, rulebook.listed_roles(rules)), setup)


def _setup(match: Match) -> views.Setup:
    state = match.state
    written = settings.find(state, SETUP) if SETUP in state.rules.settings else None
    named = vocabulary.of(state.table, state.rules).setups if written else {}
    shown = views.Setup(
        written=written,
        named={key: f"{each.players} players. {each.about}" for key, each in named.items()},
        rows=[_row(state, key) for key in state.seats],
        offices={key: office.name for key, office in state.rules.offices.items()},
        readings=_readings(state),
        balance=_balance(state),
    )
    try:
        return replace(shown, roles=new_match.would_deal(match))
    except Refusal as refusal:
        return replace(shown, problem=refusal)


def _row(state: State, key: str) -> views.ListRow:
    row = roster.row_of(state, key)
    uses = "|".join(f"{verb}={left}" for verb, left in row.uses.items())
    return views.ListRow(row.name, state.role(key).name if row.role else "", row.note, row.out, uses, row.office)


def _readings(state: State) -> list[Note]:
    found: list[Note] = [*custom_roles.of_the_setup(state)]
    is_in_the_setup = bool(found)
    for key, seat in state.seats.items():
        if seat.role and not is_in_the_setup:
            found += custom_roles.understood(state, state.role(key).name, seat.role, seat.name)
        found += roster.of_the_note(state, key)
    return found


def _balance(state: State) -> balance.Balance | None:
    """Only while it is of the setup as it stands."""
    weighed = visit.desk().weighed
    if not weighed:
        return None
    trial, found = weighed
    try:
        now = balance.of_the_match(state, trial.play)
    except Refusal:
        return None
    return found if replace(now, seed=trial.seed) == trial else None


def summary(name: str, path: Path) -> views.Summary:
    """Public."""
    try:
        match = access.look(path)
    except Refusal:
        return views.Summary(name, None)
    state = match.state
    is_watched = bool(state.wire.connection) and watching.is_watched(path)
    step = steps.main_button(match, False, visit.desk(name), is_watched)
    asked = len(requests.waiting(state, secrets=False))
    return views.Summary(name, status_of(match), step.about, len(doubts.open_fates(state)), asked)
