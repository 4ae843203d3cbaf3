"""Plays a match to its end. `Players` decide, and a `Table` carries out what they decide."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import Protocol

from gmtool.engine import fold, turns
from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.orders import Order
from gmtool.engine.ballot import ballot
from gmtool.engine.ballot.wagons import Wagons
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import day_orders, outcomes
from gmtool.errors import Refusal
from gmtool.messages import Audience, Message
from gmtool.records import TomlTable
from gmtool.rules.schema import Rules, SettingValue

MOST_PHASES = 500
# No clock runs in a simulation.
NOON = datetime(2000, 1, 1, 12, tzinfo=UTC)

# Each voter and target, and each sender and order.
Votes = Sequence[tuple[str, str]]
Orders = Sequence[tuple[str, Order]]


class Players(Protocol):
    def votes(self, state: State) -> Votes: ...

    def orders(self, state: State) -> Orders:
        """Those of the night, or by day those that are resolved at once."""

    def answer(self, state: State, question: e.Question) -> str:
        """One of the options, or nothing for silence."""


class Table(Protocol):
    """Where a match that has started is played: in memory, or through a front end."""

    @property
    def state(self) -> State: ...

    def take_votes(self, votes: Votes, /) -> None: ...

    def take_orders(self, orders: Orders, /) -> None: ...

    def take_answer(self, question: e.Question, choice: str) -> None: ...

    def advance(self) -> None:
        """Plays on to the next question or phase, without waiting for anyone."""


class NeverEnds(Refusal):
    """Invented players went on for more phases than any real match has."""

    def message(self, to: Audience) -> Message:
        remedy = "Check that a team can win by the day's votes."
        return Message("The invented players cannot finish this game.", remedy)


def play(table: Table, players: Players) -> None:
    while not table.state.over:
        if len(table.state.phases) > MOST_PHASES:
            raise NeverEnds()
        play_phase(table, players)


def play_phase(table: Table, players: Players) -> None:
    state = table.state
    if state.phase.kind == "day" and abilities.compose(state.rules).has_day_orders:
        _play_day_orders(table, players)
        state = table.state
    if state.over:
        return
    if state.phase.is_ballot:
        table.take_votes(players.votes(state))
    else:
        table.take_orders(players.orders(state))
    table.advance()
    while question := outcomes.open_question(table.state):
        table.take_answer(question, players.answer(table.state, question))
        table.advance()


def _play_day_orders(table: Table, players: Players) -> None:
    """One at a time, as each may take a later one's sender or target, or end the match."""
    for seat, order in players.orders(table.state):
        state = table.state
        if not (state.over or state.seats[seat].out or orders.illegal(state, seat, order)):
            table.take_orders([(seat, order)])
        while offers := table.state.open_offers():
            question = offers[0]
            choice = players.answer(table.state, question)
            table.take_answer(question, choice if choice in table.state.living() else "")


class Simulation:
    """A table in memory, with no file, template or front end. An illegal vote or order is raised as an error."""

    def __init__(
        self,
        table: TomlTable,
        rules: Rules,
        seed: str,
        players: Iterable[e.Joined],
        settings: Mapping[str, SettingValue] | None = None,
    ) -> None:
        self.state = State("simulation", seed, NOON, table, rules, dict(settings or {}))
        self.entries: list[e.Entry] = []
        self.record(*players)
        turns.start(self, NOON)

    def record(self, *entries: e.Entry) -> None:
        for entry in entries:
            fold.apply(self.state, entry)
        self.entries += entries

    def take_votes(self, votes: Votes) -> None:
        state = self.state
        rules, living = state.rules.ballot(state.phase.kind), state.living()
        for seat, target in votes:
            if reason := ballot.forbidden(state, rules, living, seat, target):
                raise ValueError(f"{seat} cannot vote for {target}: {reason}")
            self.record(e.Entered(seat, target))

    def take_orders(self, sent: Orders, /) -> None:
        for seat, order in sent:
            if order.verb and (refusal := orders.illegal(self.state, seat, order)):
                raise refusal
            if self.state.open_ballot():
                self.record(*day_orders.resolve(self.state, seat, order).entries)
                turns.end_if_decided(self)
            else:
                self.record(e.Ordered(seat, order.does, NOON, order.verb, order.targets, text=order.text))

    def take_answer(self, question: e.Question, choice: str) -> None:
        if question in self.state.open_offers():
            self.record(*day_orders.resolve_parting(self.state, question, choice).entries)
            turns.end_if_decided(self)
        else:
            self.record(e.Answered(question, choice))

    def advance(self) -> None:
        turns.advance(self, NOON, True, turns.Announcer())


class ShowOfHands(Simulation):
    """A quicker table. Its votes are counted as they are cast, and are not kept as posts."""

    def take_votes(self, votes: Votes) -> None:
        state = self.state
        wagons = Wagons(state.rules.ballot(state.phase.kind), state.living())
        ends_on_a_majority = wagons.rules.ends_on_a_majority(state.phase.number)
        needed = {target: wagons.needed_for(state, target) for target in {target for _, target in votes}}
        weights = state.phase.weights
        for seat, target in votes:
            vote = e.Vote(seat, target, "")
            wagons.move(vote, weights)
            if ends_on_a_majority and wagons.totals[target] >= needed[target]:
                wagons.majority = vote
                break
        self.record(wagons.final_vote(state))

    def take_orders(self, sent: Orders, /) -> None:
        """Its players are trusted to keep to the rules."""
        if self.state.open_ballot():
            super().take_orders(sent)
        else:
            self.record(
                *(e.Ordered(seat, order.does, NOON, order.verb, order.targets, text=order.text) for seat, order in sent)
            )
