"""Weighs a setup by playing it many times, in the engine's own loop."""

import math
import os
import secrets
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import zip_longest
from multiprocessing import get_context
from random import Random
from typing import Literal

from gmtool import limits
from gmtool.engine import deal
from gmtool.engine.journal import entries as e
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
from gmtool.simulate import loop, strategies
from gmtool.simulate.loop import NeverEnds
from gmtool.values import Value

Play = Literal["random", "informed"]
STRATEGIES = {"random": strategies.ByChance, "informed": strategies.Informed}
BATCH = 250
# Nineteen times in twenty, the true share is within this many standard errors.
STANDARD_ERRORS = 1.96


class Trial(Value):
    """All that another process needs to play the matches."""

    table: TomlTable
    settings: dict[str, SettingValue]
    players: int
    play: Play
    seed: str
    # The roles that the player list gives.
    fixed: tuple[str, ...] = ()
    # Only to say that they are left out.
    items: tuple[str, ...] = ()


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


@dataclass
class _Tally:
    wins: Counter[str] = field(default_factory=Counter)
    roles: Counter[str] = field(default_factory=Counter)
    days: Counter[int] = field(default_factory=Counter)
    # Each with how many phases had been played by then.
    losses: set[tuple[int, PhaseId]] = field(default_factory=set)
    draws: int = 0
    endless: int = 0

    def add(self, other: "_Tally") -> None:
        self.wins += other.wins
        self.roles += other.roles
        self.days += other.days
        self.losses |= other.losses
        self.draws += other.draws
        self.endless += other.endless


def prepare(setup: str, game: str, chosen: Mapping[str, str], play: Play, seed: int | None) -> tuple[Trial, list[Note]]:
    """`setup` is a list of roles, a setup's name, or the number of players for the game's usual deal."""
    table, rules = rulesets.load(game)
    settings = _settings(table, rules, chosen)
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
    trial = Trial(table, settings, players, play, _any_seed() if seed is None else str(seed))
    _try_the_deal(trial)
    return trial, found


def of_the_match(real: State, play: Play) -> Trial:
    """Secret: its setup and players as they stand, before the start. Its own dice are not used."""
    state = custom_roles.as_it_would_start(real)
    variants = [[row.role for row in state.cast]] if state.cast else state.rules.deal.variants
    players = len(variants[0]) if variants else len(state.seats)
    settings = {key: value for key, value in state.settings.items() if key in state.rules.settings}
    fixed = tuple(row.role for row in state.cast) or tuple(seat.role for seat in state.seats.values() if seat.role)
    trial = Trial(state.table, settings, max(players, len(fixed)), play, _any_seed(), fixed, tuple(state.items))
    _try_the_deal(trial)
    return trial


def _any_seed() -> str:
    return str(secrets.randbelow(10**9))


def _try_the_deal(trial: Trial) -> None:
    """A setup that cannot be dealt is refused here, and not in another process."""
    seats = {each.name: Seat(each.name, each.name, each.role) for each in _players(trial)}
    rules = compile_rules(trial.table, trial.settings)
    deal.deal(State("trial", trial.seed, loop.NOON, trial.table, rules, trial.settings, seats))


def _settings(table: TomlTable, rules: Rules, chosen: Mapping[str, str]) -> dict[str, SettingValue]:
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


def _players(trial: Trial) -> list[e.Joined]:
    return [e.Joined(f"p{number}", role or "") for number, role in zip_longest(range(trial.players), trial.fixed)]


def weigh(trial: Trial, games: int, notes: list[Note], on_progress: Callable[[int], None] | None = None) -> Balance:
    """Each match has its own dice, so the result does not depend on how many cores there are."""
    total = _Tally()
    for played, tally in _batches(trial, games):
        total.add(tally)
        if on_progress:
            on_progress(played)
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


def _batches(trial: Trial, games: int) -> Iterator[tuple[int, _Tally]]:
    batches = [range(first, min(first + BATCH, games)) for first in range(0, games, BATCH)]
    workers = min(len(batches), os.cpu_count() or 1, limits.WORKERS)
    if workers == 1:
        yield from ((len(batch), _play(trial, batch)) for batch in batches)
        return
    # A program with threads, as the console is, cannot safely be forked.
    pool = ProcessPoolExecutor(workers, get_context("spawn") if threading.active_count() > 1 else None)
    try:
        yield from zip(map(len, batches), pool.map(_play, [trial] * len(batches), batches), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _play(trial: Trial, numbers: range) -> _Tally:
    rules, tally = compile_rules(trial.table, trial.settings), _Tally()
    players = _players(trial)
    for number in numbers:
        seed = f"{trial.seed} {number}"
        match = loop.ShowOfHands(trial.table, rules, seed, players, trial.settings)
        state = match.state
        assert state.deal
        tally.roles.update(state.deal.roles.values())
        try:
            loop.play(match, STRATEGIES[trial.play](Random(seed)))
        except NeverEnds:
            tally.endless += 1
            continue
        tally.wins.update({*state.winners, *(state.team(key) for key, seat in state.seats.items() if seat.credited)})
        tally.days[len([phase for phase in state.phases if phase.kind == "day"])] += 1
        if not state.winners:
            tally.draws += 1
        elif rules.innocents not in state.winners:
            tally.losses.add((len([phase for phase in state.phases if phase.kind != "election"]), state.phase.id))
    return tally
