"""Before the start: the player list, the setup, and the deal."""

from dataclasses import field, replace
from pathlib import Path

from flask import request

from gmtool.engine import casting
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal, Worded
from gmtool.language.setup import signups
from gmtool.language.setup.signups import Signup
from gmtool.match import access, meanwhile
from gmtool.match.match import Match
from gmtool.match.notes import Did
from gmtool.match.orders import player_pm
from gmtool.match.setup import (
    custom_roles,
    new_match,
    other_game,
    rulesets,
    settings,
    signup,
    signup_thread,
    table_size,
    takeover,
)
from gmtool.match.setup.custom_roles import RoleUnderstood
from gmtool.match.setup.new_match import RoleCount
from gmtool.match.setup.settings import SETUP, CurrentSetting
from gmtool.match.setup.signup import NoteMissing, NoteUnused
from gmtool.messages import Note, PublicNote
from gmtool.publish import rulebook
from gmtool.publish.rulebook import TeamText
from gmtool.rules import vocabulary
from gmtool.simulate import balance, fair_setups
from gmtool.simulate.balance import Balance
from gmtool.simulate.fair_setups import Suggestions
from gmtool.values import Value
from gmtool.web import pastes, permits, this_request
from gmtool.web.news import News
from gmtool.web.registry import NO_SUCH_FORM, about, action, errand, in_public, public, secret
from gmtool.web.screens.roles import play, start_suggesting, start_weighing
from gmtool.web.screens.settings import Settings, settings_screen
from gmtool.web.this_request import chosen, sent, ticked
from gmtool.web.wording import worded

# The setup's card shows these for as long as they hold.
ON_THE_CARD = (RoleUnderstood, NoteMissing, NoteUnused)
SEE_WHAT_WAS_DROPPED = "Before you deal, press Show secrets to see whether any role or setting had to be dropped."


class ListRow(Value):
    seat: str
    name: str
    role: str
    # Its own role, or that of the cast's row which is fixed to it.
    plays: str
    note: str
    out: bool
    uses: str
    office: str


class Setup(Value):
    # None if the game takes no list of roles.
    written: CurrentSetting | None
    # What each named setup is, by its name.
    named: dict[str, str]
    rows: list[ListRow]
    offices: dict[str, str]
    readings: list[Note]
    balance: Balance | None
    has_a_cast: bool
    # For the table as it stands.
    suggested: Suggestions | None
    # What would be dealt, or why nothing can be.
    roles: list[RoleCount] = field(default_factory=list)
    problem: Refusal | None = None


class SignUp(Settings):
    teams: list[TeamText]
    setup: Setup | None
    # The bundled games' titles, by name.
    games: dict[str, str]


def sign_up(match: Match, secrets: bool) -> SignUp:
    shown = settings_screen(match, secrets)
    others = [setting for setting in shown.settings if setting.key != SETUP]
    setup = _setup(match) if secrets else None
    rules = match.state.rules
    teams = rulebook.teams(rules, rulebook.listed_roles(rules))
    return SignUp(others, shown.hidden_settings, teams, setup, rulesets.titles())


def _setup(match: Match) -> Setup:
    state = match.state
    written = settings.find(state, SETUP) if SETUP in state.rules.settings else None
    named = vocabulary.of(state.table, state.rules).setups if written else {}
    shown = Setup(
        written=written,
        named={key: f"{each.players} players. {each.about}" for key, each in named.items()},
        rows=[_row(state, key) for key in state.seats],
        offices={key: office.name for key, office in state.rules.offices.items()},
        readings=_readings(state),
        balance=_balance(state),
        has_a_cast=bool(state.cast),
        suggested=_suggested(state),
    )
    try:
        return replace(shown, roles=new_match.would_deal(match))
    except Refusal as refusal:
        return replace(shown, problem=refusal)


def _row(state: State, key: str) -> ListRow:
    row = signup.row_of(state, key)
    uses = "|".join(f"{verb}={left}" for verb, left in row.uses.items())
    role = state.role(key).name if row.role else ""
    cast_as = [each.role for each in state.cast if casting.is_fixed_to(state, each, key)]
    plays = state.rules.roles[cast_as[0]].name if cast_as else role
    return ListRow(key, row.name, role, plays, row.note, row.out, uses, row.office)


def _readings(state: State) -> list[Note]:
    found: list[Note] = [] if state.cast else [*custom_roles.of_the_setup(state)]
    is_in_the_setup = bool(found)
    for key, seat in state.seats.items():
        if seat.role and not is_in_the_setup:
            found += custom_roles.understood(state, state.role(key).name, seat.role, seat.name)
        found += signup.of_the_note(state, key)
    return [*found, *table_size.warnings(state)]


def _balance(state: State) -> balance.Balance | None:
    """Only while it is of the setup as it stands."""
    weighed = this_request.console_state().weighed
    if not weighed:
        return None
    trial, found = weighed
    try:
        now = balance.of_the_match(state, trial.play)
    except Refusal:
        return None
    return found if replace(now, seed=trial.seed) == trial else None


def _suggested(state: State) -> Suggestions | None:
    suggested = this_request.console_state().suggested
    return suggested if suggested and suggested.found[0].balance.players == len(state.seats) else None


def of_a_list(notes: list[Note], listed: signups.Signups) -> News:
    """What was skipped is public. Anything else may be about a role."""
    told = [note for note in notes if isinstance(note, Did | PublicNote) or note in listed.notes]
    return replace(
        public(told), secret_notes=[note for note in notes if note not in told and not isinstance(note, ON_THE_CARD)]
    )


@action
def add(match: Match) -> News:
    listed = pastes.players()
    if not listed.players:
        raise Worded("There is no name to add.", "Type one a line.")
    return of_a_list(signup.bring_up_to_date(match, listed).notes, listed)


@errand
@in_public
def read_sign_ups(path: Path) -> News:
    found = pastes.posts(access.look(path))
    with access.change(path) as match:
        return public(signup_thread.read(match, found).notes)


def _rows(match: Match) -> list[Signup]:
    """Each seat's row of the list, with whatever the form has for it. A field goes by its seat, as rows can shift."""
    state, rows = match.state, []
    for key, seat in state.seats.items():
        row = signup.row_of(state, key)
        if f"role-{key}" in request.form:
            is_the_same = seat.role and sent(f"role-{key}") == state.role(key).name
            row = replace(row, role=seat.role if is_the_same else sent(f"role-{key}"), note=sent(f"note-{key}"))
        if f"uses-{key}" in request.form:
            uses = signups.uses_in(sent(f"uses-{key}"), "The list")
            row = replace(row, out=ticked(f"out-{key}"), uses=uses, office=sent(f"office-{key}"))
        rows.append(row)
    return rows


@action
@about(lambda: meanwhile.the_outcome)
def cast(match: Match) -> News:
    return secret(signup.relist(match, _rows(match)).notes)


@action
@about(lambda: meanwhile.the_outcome)
def adopt(match: Match) -> News:
    done = signup.relist(match, _rows(match))
    return secret(done.notes) if ticked("only_save") else public(takeover.adopt(match, sent("phase")).notes)


@action
@about(lambda: meanwhile.the_outcome)
def start(match: Match) -> News:
    return public(new_match.start(match, sent("flavor"), ticked("wait")).notes)


@action
@in_public
def confirm(match: Match) -> News:
    return News([f"{player_pm.act(match, chosen('player'), 'confirm').name} has confirmed."])


@action
@about(lambda: meanwhile.the_outcome)
def change_game(match: Match) -> News:
    if sent("own"):
        permits.need_the_owner()
    elif chosen("rules") not in rulesets.titles():
        raise Worded(*NO_SUCH_FORM)
    did, *more = other_game.change_to(match, sent("own") or sent("rules")).notes
    return secret(more, worded(did), *([] if this_request.wants_secrets() else [SEE_WHAT_WAS_DROPPED]))


@errand
def weigh(path: Path) -> News:
    start_weighing(this_request.console_state(), balance.of_the_match(access.look(path).state, play()), [])
    return News()


@errand
def suggest(path: Path) -> News:
    search = fair_setups.for_the_match(access.look(path).state, sent("allow"), "informed")
    start_suggesting(this_request.console_state(), search)
    return News()
