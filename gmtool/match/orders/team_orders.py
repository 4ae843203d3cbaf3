"""One order, entered for every member of a team."""

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.abilities.orders import Order
from gmtool.errors import NoSuch, Refusal, Thing
from gmtool.language.orders.order_reader import OrderReader
from gmtool.match import seats
from gmtool.match.match import Match
from gmtool.match.orders import enter_orders, refusals
from gmtool.match.orders.enter_orders import Acted, SentPm
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels
from gmtool.text import listing

LONGEST_IN_HISTORY = 100


class EnteredForTeam(Note):
    names: list[str]
    # Empty unless one member does.
    carries_it_out: str

    def worded(self, to: Audience) -> str:
        doer = f" {self.carries_it_out} carries it out, unless another sends it later." if self.carries_it_out else ""
        return f"Entered for {listing(self.names)}.{doer}"


class NoTeamOrder(Refusal):
    team: str

    def message(self, to: Audience) -> Message:
        return Message(f"There is no order that {self.team} sends as a team.", "Name the player who sent it.")


class NotATeamsOrder(Refusal):
    team: str
    verb: str
    verbs: list[str]

    def message(self, to: Audience) -> Message:
        remedy = f"Name the player who sent it. The team sends: {listing(self.verbs, 'or')}."
        return Message(f'"{self.verb}" is not an order of {self.team} as a team.', remedy)


def pick(match: Match, team: str, verb: str, target: str | None) -> Acted:
    """An order that the GM chose from a list. With no target, the team passes."""
    match.need_play()
    state = match.state
    if team not in state.rules.teams:
        raise NoSuch(Thing.TEAM, team, list(state.rules.teams))
    order = Order("pass", verb) if target is None else Order("order", verb, (seats.named(state, target),))
    return enter(match, team, SentPm(labels.order(verb, state.names_of(order.targets)), picked=order))


def enter(match: Match, team: str, message: SentPm) -> Acted:
    """The reply is the same for each member."""
    state, name = match.state, match.state.rules.teams[team].name
    verbs, members = list(abilities.of_team(state.rules, team)), state.insiders(team)
    if not verbs or not members:
        raise NoTeamOrder(name)
    if not state.takes_orders():
        raise refusals.NotTakingOrders()
    # The last order's sender may be the one to carry it out, and so should be one with nothing else to do.
    members.sort(key=lambda seat: len(orders.available(state, seat)), reverse=True)
    acted = Acted(members[-1], name, message.text, replies=[], notes=[])
    reader = OrderReader(state, members[-1], verbs, None, {})
    for order in [message.picked] if message.picked else reader.read(message.text, message.bold):
        if order.verb and order.verb not in verbs:
            raise NotATeamsOrder(name, order.verb, verbs)
        for verb in [order.verb] if order.verb else verbs:
            _enter_for_each(match, acted, members, Order(order.does, verb, order.targets), message)
    match.did = f"{name}: {message.text[:LONGEST_IN_HISTORY]}"
    return acted


def _enter_for_each(match: Match, acted: Acted, members: list[str], order: Order, message: SentPm) -> None:
    state, team = match.state, match.state.team(members[0])
    able = [seat for seat in members if order.verb in orders.available(state, seat)] or members
    entered_for: list[str] = []
    for seat in able:
        if entered_for and (team, order.verb) in OrderBook(state).locks:
            break
        replies = enter_orders.enter(match, seat, SentPm("", sent=message.sent, late=message.late, picked=order))
        entered_for.append(state.name_of(seat))
    acted.replies.extend(replies)
    poll = abilities.of_team(state.rules, team)[order.verb].poll
    carries_it_out = entered_for[-1] if poll and poll.needs == "last" and order.targets else ""
    acted.notes.append(EnteredForTeam(entered_for, carries_it_out))
