"""Weighs a setup by playing it many times, in the engine's own loop."""

import math
import secrets
from collections import Counter
from collections.abc import Callable, Mapping

from gmtool import limits
from gmtool.engine import deal
from gmtool.engine.journal.state import Seat, State
from gmtool.engine.phases import PhaseId
from gmtool.engine.ruleset import compile_rules
from gmtool.errors import Faults, NoSuch, Thing
from gmtool.match.setup import custom_roles, rulesets, setup_warnings
from gmtool.match.setup.settings import BadSetting
from gmtool.messages import Note
from gmtool.records import TomlTable
from gmtool.rules.finding import merged
from gmtool.rules.refusals import SetupTooLarge
from gmtool.rules.schema import Rules, SettingValue
from gmtool.rules.settings import read_setting
from gmtool.simulate import loop, trials
from gmtool.simulate.trials import Play as Play
from gmtool.simulate.trials import Tally
from gmtool.simulate.trials import Trial as Trial
from gmtool.values import Value

# Nineteen times in twenty, the true share is within this many standard errors.
STANDARD_ERRORS = 1.96


class Share(Value):
    team: str
    name: str
    share: float
    margin: float


class Balance(Value):
    games: int
    play: Play
    seed: str
    players: int
    # Each role's name, with how many of it a match has on average.
    roles: dict[str, float]
    shares: list[Share]
    draws: float
    # The matches that nobody could end.
    endless: int
    # The commonest number of days, and the range that holds the middle four fifths.
    usual_days: int
    most_days: tuple[int, int]
    innocents: str
    # Among these matches. None if they never lost.
    earliest_loss: PhaseId | None
    notes: list[Note]


def prepare(setup: str, game: str, chosen: Mapping[str, str], play: Play, seed: int | None) -> tuple[Trial, list[Note]]:
    """`setup` is a list of roles, a setup's name, or the number of players for the game's usual deal."""
    table, rules = rulesets.load(game)
    settings = settings_of(table, rules, chosen)
    found: list[Note] = []
    rules = compile_rules(table, settings)
    setup, players = setup.strip(), 0
    if setup.isdecimal():
        if len(setup) > len(str(limits.PLAYERS)) or int(setup) > limits.PLAYERS:
            raise SetupTooLarge()
        players, setup = int(setup), rules.deal.setup
    if setup:
        cast = custom_roles.CustomRoles(table, rules, settings)
        players = len(cast.setup(setup)[0])
        table, found = merged(table, cast.patch), cast.notes
    trial = Trial(table, settings, players, play, any_seed() if seed is None else str(seed))
    _try_the_deal(trial)
    return trial, found


def of_the_match(real: State, play: Play) -> Trial:
    """Secret: its setup and players as they stand, before the start. Its own dice are not used."""
    state = custom_roles.as_it_would_start(real)
    variants = [[row.role for row in state.cast]] if state.cast else state.rules.deal.variants
    players = len(variants[0]) if variants else len(state.seats)
    settings = {key: value for key, value in state.settings.items() if key in state.rules.settings}
    fixed = tuple(row.role for row in state.cast) or tuple(seat.role for seat in state.seats.values() if seat.role)
    trial = Trial(state.table, settings, max(players, len(fixed)), play, any_seed(), fixed, tuple(state.items))
    _try_the_deal(trial)
    return trial


def any_seed() -> str:
    return str(secrets.randbelow(10**9))


def _try_the_deal(trial: Trial) -> None:
    """A setup that cannot be dealt is refused here, and not in another process."""
    seats = {each.name: Seat(each.name, each.name, each.role) for each in trials.players(trial)}
    rules = compile_rules(trial.table, trial.settings)
    deal.deal(State("trial", trial.seed, loop.NOON, trial.table, rules, trial.settings, seats))


def settings_of(table: TomlTable, rules: Rules, chosen: Mapping[str, str]) -> dict[str, SettingValue]:
    settings = {}
    for key, typed in chosen.items():
        if key not in rules.settings:
            raise NoSuch(Thing.SETTING, key, list(rules.settings))
        settings[key] = read_setting(key, rules.settings[key], typed)
        try:
            compile_rules(table, settings)
        except Faults as error:
            raise BadSetting(key, typed, error.faults[0].problem) from None
    return settings


def weigh(trial: Trial, games: int, notes: list[Note], on_progress: Callable[[int], None] | None = None) -> Balance:
    with trials.Workers(games, on_progress) as workers:
        (total,) = workers.play([trial], range(games))
    return summed_up(trial, total, games, notes)


def summed_up(trial: Trial, total: Tally, games: int, notes: list[Note]) -> Balance:
    rules = compile_rules(trial.table, trial.settings)
    in_play = {rules.roles[role].team for role in total.roles} | set(total.wins)
    shares = [_share(key, team.name, total.wins[key], games) for key, team in rules.teams.items() if key in in_play]
    days = sorted(total.days.elements()) or [0]
    return Balance(
        games=games,
        play=trial.play,
        seed=trial.seed,
        players=trial.players,
        roles={role.name: total.roles[key] / games for key, role in rules.roles.items() if total.roles[key]},
        shares=shares,
        draws=total.draws / games,
        endless=total.endless,
        usual_days=Counter(days).most_common(1)[0][0],
        most_days=(days[len(days) // 10], days[-1 - len(days) // 10]),
        innocents=rules.teams[rules.innocents].name,
        earliest_loss=min(total.losses)[1] if total.losses else None,
        notes=[
            *notes,
            *setup_warnings.for_bots(rules, total.roles, trial.items),
            *setup_warnings.rules_for_bots(rules),
        ],
    )


def _share(key: str, name: str, wins: int, games: int) -> Share:
    """Its margin is never nil, as it would be for a team that won no match of a few."""
    adjusted = (wins + 2) / (games + 4)
    return Share(key, name, wins / games, STANDARD_ERRORS * math.sqrt(adjusted * (1 - adjusted) / (games + 4)))
