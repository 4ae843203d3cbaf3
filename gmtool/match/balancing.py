"""Weighs a setup by playing it many times, in the engine's own loop."""

import math
import os
import secrets
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from gmtool import limits
from gmtool.engine import deal, loop, strategies
from gmtool.engine import entries as e
from gmtool.engine.phases import PhaseId
from gmtool.engine.refusals import NeverEnds
from gmtool.engine.ruleset import compile_rules
from gmtool.engine.state import Seat, State
from gmtool.errors import Faults, NoSuch, Thing
from gmtool.match import casting, refusals, rulesets
from gmtool.records import TomlTable
from gmtool.rules.finding import merged
from gmtool.rules.refusals import SetupTooLarge
from gmtool.rules.schema import Rules, SettingValue
from gmtool.rules.settings import read_setting
from gmtool.values import Note, Value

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
        cast = casting.Casting(table, rules, settings)
        players = len(cast.setup(setup)[0])
        table, found = merged(table, cast.patch), cast.notes
    trial = Trial(table, settings, players, play, str(secrets.randbelow(10**9) if seed is None else seed))
    # A setup that cannot be dealt is refused here, and not in another process.
    seats = {name: Seat(name, name) for name in _names(trial)}
    deal.deal(State("trial", trial.seed, loop.NOON, table, compile_rules(table, settings), settings, seats))
    return trial, found


def _settings(table: TomlTable, rules: Rules, chosen: Mapping[str, str]) -> dict[str, SettingValue]:
    settings = {}
    for key, typed in chosen.items():
        if key not in rules.settings:
            raise NoSuch(Thing.SETTING, key, list(rules.settings))
        settings[key] = read_setting(key, rules.settings[key], typed)
        try:
            compile_rules(table, settings)
        except Faults as error:
            raise refusals.BadSetting(key, typed, error.faults[0].problem) from None
    return settings


def _names(trial: Trial) -> list[str]:
    return [f"p{number}" for number in range(trial.players)]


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
        notes=notes,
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
    pool = ProcessPoolExecutor(workers)
    try:
        yield from zip(map(len, batches), pool.map(_play, [trial] * len(batches), batches), strict=True)
    finally:
        pool.shutdown(cancel_futures=True)


def _play(trial: Trial, numbers: range) -> _Tally:
    rules, tally = compile_rules(trial.table, trial.settings), _Tally()
    players = [e.Joined(name) for name in _names(trial)]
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
        tally.wins.update(state.winners)
        tally.days[len([phase for phase in state.phases if phase.kind == "day"])] += 1
        if not state.winners:
            tally.draws += 1
        elif rules.innocents not in state.winners:
            tally.losses.add((len([phase for phase in state.phases if phase.kind != "election"]), state.phase.id))
    return tally
