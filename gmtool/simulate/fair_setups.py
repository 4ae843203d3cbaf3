"""Searches for setups in which the innocents and their main enemy win about as often."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from random import Random

from gmtool import limits
from gmtool.engine.journal.state import State
from gmtool.engine.ruleset import compile_rules
from gmtool.errors import Refusal
from gmtool.match.setup import custom_roles, rulesets
from gmtool.messages import Audience, Message, Note
from gmtool.records import TomlTable
from gmtool.rules.finding import merged
from gmtool.rules.lineup import switched_off
from gmtool.rules.schema import Rules, SettingValue
from gmtool.simulate import balance, trials
from gmtool.simulate.balance import Balance
from gmtool.simulate.trials import Play, Tally, Trial
from gmtool.values import Value

# Several searches each take some steps, judged by a few matches. The best that they met are then played for longer.
SEARCHES, STEPS, GAMES_A_STEP = 8, 5, 100
FINALISTS, GAMES_A_FINALIST, SUGGESTED = 6, 750, 3
MOST_GAMES = SEARCHES * STEPS * GAMES_A_STEP + FINALISTS * GAMES_A_FINALIST
# As gaps between the two sides' shares: one that is fair, and one that no single power would close.
NEAR_EVEN, TOO_WIDE_FOR_A_POWER = 0.1, 0.45
SETUP = "setup"

# Roles that come into a setup together, as the members of a circle do.
Unit = tuple[str, ...]


class Search(Value):
    trial: Trial
    # Each role that may be used, with the words that name it.
    words: dict[str, str]
    allowed: tuple[Unit, ...]
    notes: list[Note]


class Suggestion(Value):
    # As the `setup` setting takes it.
    setup: str
    balance: Balance


class Suggestions(Value):
    found: list[Suggestion]
    notes: list[Note]


class NoneIsEven(Note):
    def worded(self, to: Audience) -> str:
        return "None of these is near even. Allow more roles, or try another number of players."


class CannotSuggestFor(Refusal):
    fewest: int

    def message(self, to: Audience) -> Message:
        cause = f"gmtool suggests a setup for {self.fewest} to {limits.PLAYERS_TO_SUGGEST_FOR} players."
        return Message(cause, "Give a number in that range.")


class NoPlainRoles(Refusal):
    def message(self, to: Audience) -> Message:
        cause = "This ruleset does not say which role most players get, and which their enemies get."
        return Message(cause, "Give it a deal.rest and a group in deal.groups, or weigh your own setups one by one.")


@dataclass(frozen=True)
class _Setup:
    enemies: int
    # Places in the search's `allowed`.
    powers: frozenset[int]


def prepare(players: int, allow: str, game: str, chosen: Mapping[str, str], play: Play, seed: int | None) -> Search:
    """With nothing in `allow`, the roles are those of the game's usual deal."""
    table, rules = rulesets.load(game)
    settings = balance.settings_of(table, rules, chosen)
    return _prepare(players, allow, table, settings, play, balance.any_seed() if seed is None else str(seed))


def for_the_match(state: State, allow: str, play: Play) -> Search:
    """For those who have signed up so far."""
    settings = {key: value for key, value in state.settings.items() if key in state.rules.settings}
    return _prepare(len(state.seats), allow, state.table, settings, play, balance.any_seed())


def _prepare(
    players: int, allow: str, table: TomlTable, settings: dict[str, SettingValue], play: Play, seed: str
) -> Search:
    settings = {key: value for key, value in settings.items() if key != SETUP}
    rules = compile_rules(table, settings)
    if not _enemy(rules):
        raise NoPlainRoles()
    if not max(rules.deal.fewest, 3) <= players <= limits.PLAYERS_TO_SUGGEST_FOR:
        raise CannotSuggestFor(max(rules.deal.fewest, 3))
    reading = custom_roles.CustomRoles(table, rules, settings)
    usual = [role for group in rules.deal.groups.values() for role in group.roles if role not in switched_off(rules)]
    typed = reading.roles_in(allow) or [rules.roles[role].name for role in usual]
    counts = Counter(reading.role(words) for words in typed)
    words = {reading.role(each): each for each in typed}
    table = merged(table, reading.patch)
    rules = compile_rules(table, settings)
    allowed: list[Unit] = []
    for role, count in counts.items():
        if rules.roles[role].circles:
            allowed.append((role,) * max(count, 2))
        elif role not in (rules.deal.rest, _enemy(rules)):
            allowed += [(role,)] * (1 if rules.roles[role].unique else count)
    words |= {role: rules.roles[role].name for role in (rules.deal.rest, _enemy(rules))}
    return Search(Trial(table, settings, players, play, seed), words, tuple(allowed), reading.notes)


def _enemy(rules: Rules) -> str:
    """The plain role of the innocents' main enemy. Empty if the ruleset does not say."""
    fills = [group.fill for group in rules.deal.groups.values()] if rules.deal.rest else []
    return next((role for role in fills if rules.roles[role].team != rules.innocents), "")


def suggest(search: Search, on_progress: Callable[[int], None] | None = None) -> Suggestions:
    seeker = _Seeker(search)
    tallies: dict[_Setup, Tally] = {}
    with trials.Workers(MOST_GAMES, on_progress) as workers:
        at = [seeker.any_setup() for _ in range(SEARCHES)]
        for _ in range(STEPS):
            new = list(dict.fromkeys(setup for setup in at if setup not in tallies))
            tallies.update(
                zip(new, workers.play([seeker.trial(each) for each in new], range(GAMES_A_STEP)), strict=True)
            )
            at = [seeker.step(setup, seeker.gap(tallies[setup], GAMES_A_STEP)) for setup in at]
        finalists = sorted(tallies, key=lambda setup: abs(seeker.gap(tallies[setup], GAMES_A_STEP)))[:FINALISTS]
        # Other matches than those that chose them, so that no luck carries over.
        afresh = range(GAMES_A_STEP, GAMES_A_STEP + GAMES_A_FINALIST)
        played = dict(zip(finalists, workers.play([seeker.trial(each) for each in finalists], afresh), strict=True))
    gaps = {setup: abs(seeker.gap(tally, GAMES_A_FINALIST)) for setup, tally in played.items()}
    best = sorted(gaps, key=lambda setup: gaps[setup])[:SUGGESTED]
    found = [
        Suggestion(seeker.as_typed(setup), balance.summed_up(seeker.trial(setup), played[setup], GAMES_A_FINALIST, []))
        for setup in best
    ]
    notes = list(search.notes)
    for each in found:
        notes += [note for note in each.balance.notes if note not in notes]
    return Suggestions(found, [*notes, NoneIsEven()] if gaps[best[0]] > NEAR_EVEN else notes)


class _Seeker:
    def __init__(self, search: Search) -> None:
        self.search = search
        self.players = search.trial.players
        self.rules = compile_rules(search.trial.table, search.trial.settings)
        self.enemy = _enemy(self.rules)
        self.enemy_team = self.rules.roles[self.enemy].team
        self.dice = Random(search.trial.seed)

    def _team(self, place: int) -> str:
        return self.rules.roles[self.search.allowed[place][0]].team

    def roles(self, setup: _Setup) -> list[str]:
        """Empty if they do not fit the table, or the enemy would have won already."""
        special = [role for place in sorted(setup.powers) for role in self.search.allowed[place]]
        hostile = [role for role in special if self.rules.roles[role].team == self.enemy_team]
        others = [role for role in special if role not in hostile]
        aside = len([role for role in others if self.rules.roles[role].team != self.rules.innocents])
        plain = self.players - setup.enemies - len(others)
        if not max(len(hostile), 1) <= setup.enemies < (self.players - aside) / 2 or plain < 0:
            return []
        return [*[self.enemy] * (setup.enemies - len(hostile)), *hostile, *others, *[self.rules.deal.rest] * plain]

    def trial(self, setup: _Setup) -> Trial:
        return replace(self.search.trial, fixed=tuple(self.roles(setup)))

    def as_typed(self, setup: _Setup) -> str:
        words = self.search.words
        return ", ".join(
            words[role] if count == 1 else f"{count} × {words[role]}"
            for role, count in Counter(self.roles(setup)).items()
        )

    def gap(self, tally: Tally, games: int) -> float:
        """Above nothing if the innocents win more often."""
        return (tally.wins[self.rules.innocents] - tally.wins[self.enemy_team]) / games

    def any_setup(self) -> _Setup:
        group = next(group for group in self.rules.deal.groups.values() if group.fill == self.enemy)
        usual = int(self.players * group.share + self.dice.random())
        setup = _Setup(min(max(usual, 1), (self.players - 1) // 2), frozenset())
        places = range(len(self.search.allowed))
        for place in self.dice.sample(places, min(len(places), self.dice.randint(1, self.players // 2))):
            if self.roles(more := _Setup(setup.enemies, setup.powers | {place})):
                setup = more
        return setup

    def step(self, setup: _Setup, gap: float) -> _Setup:
        """One change that helps whichever side is behind."""
        behind, ahead = (self.enemy_team, self.rules.innocents) if gap > 0 else (self.rules.innocents, self.enemy_team)
        unused = [place for place in range(len(self.search.allowed)) if place not in setup.powers]
        powers = [setup.powers | {place} for place in unused if self._team(place) == behind]
        powers += [setup.powers - {place} for place in sorted(setup.powers) if self._team(place) == ahead]
        by_a_power = [each for each in (_Setup(setup.enemies, each) for each in powers) if self.roles(each)]
        by_a_seat = _Setup(setup.enemies + (1 if gap > 0 else -1), setup.powers)
        if self.roles(by_a_seat) and (abs(gap) > TOO_WIDE_FOR_A_POWER or not by_a_power):
            return by_a_seat
        return self.dice.choice(by_a_power or [setup])
