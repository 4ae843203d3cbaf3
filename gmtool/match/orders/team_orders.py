"""One order, entered for every member of a team."""

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.abilities.orders import Order
from gmtool.engine.journal.state import State
from gmtool.errors import NoSuch, Thing
from gmtool.language.orders.order_reader import OrderReader
from gmtool.match import notes, refusals
from gmtool.match.match import Match
from gmtool.match.orders import enter_orders
from gmtool.match.orders.enter_orders import SentPm
from gmtool.match.orders.replies import Acted

LONGEST_IN_HISTORY = 100


def by_id(state: State, key: str) -> str:
    if key not in state.rules.teams:
        raise NoSuch(Thing.TEAM, key, list(state.rules.teams))
    return key


def enter(match: Match, team: str, message: SentPm) -> Acted:
    """The reply is the same for each member."""
    state, name = match.state, match.state.rules.teams[team].name
    verbs, members = list(abilities.of_team(state.rules, team)), state.insiders(team)
    if not verbs or not members:
        raise refusals.NoTeamOrder(name)
    if not state.takes_orders():
        raise refusals.NotTakingOrders()
    # The last order's sender may be the one to carry it out, and so should be one with nothing else to do.
    members.sort(key=lambda seat: len(orders.available(state, seat)), reverse=True)
    acted = Acted(members[-1], name, message.text, replies=[], notes=[])
    reader = OrderReader(state, members[-1], verbs, None, {})
    for order in [message.picked] if message.picked else reader.read(message.text, message.bold):
        if order.verb and order.verb not in verbs:
            raise refusals.NotATeamsOrder(name, order.verb, verbs)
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
    acted.notes.append(notes.EnteredForTeam(entered_for, carries_it_out))
