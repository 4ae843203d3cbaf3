"""How a match stands, as only the GM may know it. No template can be given these views."""

from dataclasses import field
from datetime import datetime
from enum import Enum, auto

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.ballot import polls
from gmtool.engine.journal.entries import Ordered
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import outcomes
from gmtool.match import clock, requests
from gmtool.match.books import secret_votes
from gmtool.match.outbox import publish_time
from gmtool.publish import labels
from gmtool.times import stated
from gmtool.values import Value


class PlayerSecrets(Value):
    """Roles and teams are ids, and None before the deal."""

    role: str | None
    team: str | None
    # Only those that are limited.
    uses: dict[str, int]
    aliases: list[str]
    weight: int
    # Whom the cast has dealt them, or else whom everyone knows that they play.
    character: str = ""
    holds: dict[str, int] = field(default_factory=dict)
    won: bool = False


class OpenQuestion(Value):
    # None if it is for the GM.
    player: str | None
    verb: str
    kind: str
    options: list[str]


class StandingOrder(Value):
    player: str
    verb: str
    names: list[str]
    passes: bool
    text: str


class PreparedAnswer(Value):
    player: str
    verb: str
    names: list[str]
    passes: bool


class Accord(Enum):
    SO_FAR = auto()
    UNANIMOUS = auto()
    SPLIT = auto()
    LOCKED = auto()
    CALLED_OFF = auto()


class TeamChoice(Value):
    team: str
    name: str
    verb: str
    leaders: list[str]
    agree: bool
    accord: Accord
    # Empty unless one member does.
    carried_out_by: str


class TimeToPost(Value):
    after_a_day: bool
    when: str
    is_closed: bool


class Secrets(Value):
    # By name.
    players: dict[str, PlayerSecrets]
    # Those who have won so far.
    winners: list[str]
    question: OpenQuestion | None
    prepared: list[PreparedAnswer]
    orders: list[StandingOrder]
    # The verbs that each player owes.
    waiting: dict[str, list[str]]
    teams: list[TeamChoice]
    time_to_post: TimeToPost | None
    # What each player gives tonight, as an order.
    gifts: dict[str, list[str]]
    secret_votes: dict[str, str]

    @property
    def sent(self) -> list[PreparedAnswer | StandingOrder]:
        return [*self.prepared, *self.orders]


class OrderSlot(Value):
    """An order that a player can send tonight."""

    player: str
    role: str
    verb: str
    picks: int
    targets: list[str]
    owed: bool
    order: StandingOrder | None
    may_pass: bool
    may_cancel: bool
    # A message, or one of the choices, if it needs either.
    takes: str
    choices: list[str]


class TeamSlot(Value):
    """An order that can be entered for all of a team at once."""

    team: str
    name: str
    verb: str
    targets: list[str]
    may_pass: bool


def secrets_of(state: State) -> Secrets:
    book = OrderBook(state) if state.progress == "night" else None
    standing = book.standing if book else {}
    owed = book.owed() if book and state.takes_orders() else {}
    return Secrets(
        players={seat.name: _player(state, key) for key, seat in state.seats.items()},
        winners=list(state.winners),
        question=_question(state),
        prepared=[
            PreparedAnswer(state.name_of(seat), verb, state.names_of(answer.targets), answer.does == "pass")
            for seat in state.living()
            for verb, answer in state.seats[seat].prepared.items()
        ],
        orders=[_standing(state, verb, order) for (seat, verb), order in standing.items()],
        waiting={state.name_of(seat): verbs for seat, verbs in owed.items()},
        teams=_team_choices(state, book) if book else [],
        time_to_post=time_to_post(state, clock.now()),
        gifts={
            state.name_of(seat): [labels.gift(state, pledge) for pledge in state.pledges_of(seat)]
            for seat in state.living()
            if book and state.pledges_of(seat)
        },
        secret_votes=secret_votes.standing(state),
    )


def _standing(state: State, verb: str, order: Ordered) -> StandingOrder:
    names = state.names_of(order.targets)
    return StandingOrder(state.name_of(order.seat), verb, names, order.does == "pass", order.text)


def _player(state: State, key: str) -> PlayerSecrets:
    seat = state.seats[key]
    if not seat.role:
        return PlayerSecrets(None, None, {}, list(seat.aliases), state.weight(key))
    uses = {verb: abilities.uses_left(state, key, verb) for verb in abilities.of_seat(state, key)}
    limited = {verb: left for verb, left in uses.items() if left is not None}
    limited = {verb: left for verb, left in seat.uses.items() if verb in uses} | limited
    character = seat.row.character if seat.row and seat.row.character else seat.character
    return PlayerSecrets(
        seat.role,
        state.team(key),
        limited,
        list(seat.aliases),
        state.weight(key),
        character,
        state.holdings(key),
        seat.won,
    )


def _question(state: State) -> OpenQuestion | None:
    asked = outcomes.open_question(state) or next(iter(state.open_offers()), None)
    if not asked:
        return None
    return OpenQuestion(state.name_of(asked.seat) or None, asked.verb, asked.kind, state.names_of(asked.options))


def _team_choices(state: State, book: OrderBook) -> list[TeamChoice]:
    teams = [key for key in state.rules.teams if state.insiders(key)]
    return [team_choice(state, book, team, verb) for team in teams for verb in state.rules.teams[team].abilities]


def team_choice(state: State, book: OrderBook, team: str, verb: str) -> TeamChoice:
    votes, leaders = book.team_votes(team, verb), book.team_leaders(team, verb)
    agree = polls.is_unanimous(votes, len(state.insiders(team)))
    if book.is_called_off(team, verb):
        accord = Accord.CALLED_OFF
    elif len(set(votes.values())) > 1 and not leaders:
        accord = Accord.SPLIT
    elif (team, verb) in book.locks:
        accord = Accord.LOCKED
    else:
        accord = Accord.UNANIMOUS if agree else Accord.SO_FAR
    names = [state.target_name(leader) for leader in leaders]
    poll, last = abilities.of_team(state.rules, team)[verb].poll, book.last_aimed(team, verb)
    doer = state.name_of(last.seat) if last and poll and poll.needs == "last" else ""
    return TeamChoice(team, state.rules.teams[team].name, verb, names, agree, accord, doer)


def order_slots(state: State) -> list[OrderSlot]:
    if not state.takes_orders():
        return []
    book = OrderBook(state)
    owed, slots = book.owed(), []
    for seat in state.living():
        name = state.name_of(seat)
        for verb, ability in orders.available(state, seat).items():
            sent = book.standing.get((seat, verb))
            slot = OrderSlot(
                player=name,
                role=state.role(seat).name,
                verb=verb,
                picks=ability.targets,
                targets=state.names_of(orders.legal_targets(state, seat, ability)),
                owed=verb in owed.get(seat, ()),
                order=_standing(state, verb, sent) if sent else None,
                may_pass=not orders.against_poll(ability, "pass"),
                may_cancel=not orders.against_poll(ability, "cancel"),
                takes=ability.takes,
                choices=orders.choices(state, seat, ability),
            )
            slots.append(slot)
    return slots


def team_slots(state: State) -> list[TeamSlot]:
    slots = []
    for team in state.rules.teams if state.takes_orders() else ():
        for verb, ability in abilities.of_team(state.rules, team).items():
            able = [seat for seat in state.insiders(team) if verb in orders.available(state, seat)]
            if len(able) > 1 and ability.targets == 1:
                legal = [orders.legal_targets(state, seat, ability) for seat in able]
                targets = state.names_of(each for each in legal[0] if all(each in theirs for theirs in legal))
                may_pass = not orders.against_poll(ability, "pass")
                slots.append(TeamSlot(team, state.rules.teams[team].name, verb, targets, may_pass))
    return slots


def time_to_post(state: State, now: datetime) -> TimeToPost | None:
    """If any role in play could be asked a question. It is the same whether one is or not, so a pause shows nothing."""
    when = publish_time.time_to_post(state, state.phase, now) if state.progress in ("day", "night") else None
    return (
        TimeToPost(state.progress == "day", stated(when, state.timezone), state.phase.closed is not None)
        if when
        else None
    )


def awaits_a_ruling(state: State) -> bool:
    """Secret."""
    if not state.deal or state.over:
        return False
    by_pm = [each for each in requests.waiting(state, secrets=True) if each.post is None]
    return bool(by_pm or state.held_pms() or state.open_offers() or outcomes.open_question(state))
