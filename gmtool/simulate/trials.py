"""Plays a setup many times in the engine's own loop, on every core."""

import math
import os
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import zip_longest
from multiprocessing import get_context
from random import Random
from typing import Literal, Self

from gmtool import limits
from gmtool.engine.journal import entries as e
from gmtool.engine.phases import PhaseId
from gmtool.engine.ruleset import compile_rules
from gmtool.records import TomlTable
from gmtool.rules.schema import SettingValue
from gmtool.simulate import loop, strategies
from gmtool.simulate.loop import NeverEnds
from gmtool.values import Value

Play = Literal["random", "informed"]
STRATEGIES = {"random": strategies.ByChance, "informed": strategies.Informed}
BATCH = 250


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


@dataclass
class Tally:
    wins: Counter[str] = field(default_factory=Counter)
    roles: Counter[str] = field(default_factory=Counter)
    days: Counter[int] = field(default_factory=Counter)
    # Each with how many phases had been played by then.
    losses: set[tuple[int, PhaseId]] = field(default_factory=set)
    draws: int = 0
    endless: int = 0

    def add(self, other: "Tally") -> None:
        self.wins += other.wins
        self.roles += other.roles
        self.days += other.days
        self.losses |= other.losses
        self.draws += other.draws
        self.endless += other.endless


def players(trial: Trial) -> list[e.Joined]:
    return [e.Joined(f"p{number}", role or "") for number, role in zip_longest(range(trial.players), trial.fixed)]


class Workers:
    """Processes that play matches. Each match has its own dice, so no result depends on how many there are."""

    def __init__(self, games: int, on_progress: Callable[[int], None] | None) -> None:
        """`games` is about how many will be played in all."""
        self.on_progress = on_progress
        count = min(math.ceil(games / BATCH), os.cpu_count() or 1, limits.WORKERS)
        # A program with threads, as the console is, cannot safely be forked.
        context = get_context("spawn") if threading.active_count() > 1 else None
        self.pool = ProcessPoolExecutor(count, context) if count > 1 else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *trouble: object) -> None:
        if self.pool:
            self.pool.shutdown(cancel_futures=True)

    def play(self, trials: Sequence[Trial], numbers: range) -> list[Tally]:
        """Those matches of each trial."""
        batches = [numbers[first : first + BATCH] for first in range(0, len(numbers), BATCH)]
        jobs = [(place, batch) for place in range(len(trials)) for batch in batches]
        arguments = [trials[place] for place, _ in jobs], [batch for _, batch in jobs]
        played = self.pool.map(_play, *arguments) if self.pool else map(_play, *arguments)
        totals = [Tally() for _ in trials]
        for (place, batch), tally in zip(jobs, played, strict=True):
            totals[place].add(tally)
            if self.on_progress:
                self.on_progress(len(batch))
        return totals


def _play(trial: Trial, numbers: range) -> Tally:
    rules, tally = compile_rules(trial.table, trial.settings), Tally()
    joined = players(trial)
    for number in numbers:
        seed = f"{trial.seed} {number}"
        match = loop.ShowOfHands(trial.table, rules, seed, joined, trial.settings)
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
