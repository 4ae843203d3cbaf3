"""What becomes of a player's orders when their role or their items change in mid-phase."""

from dataclasses import replace

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.abilities.orders import Order
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.match.match import Match
from gmtool.messages import Audience, Note
from gmtool.publish import labels, private_views, replies
from gmtool.values import Value


class Standing(Value):
    """One seat's, before the change."""

    seat: str
    orders: list[e.Ordered]
    answers: list[e.Prepared]


class OrderDropped(Note):
    name: str
    order: str

    def worded(self, to: Audience) -> str:
        return f'{self.name} can no longer send "{self.order}", so it is dropped. A PM tells them so.'


def of(state: State, seat: str) -> Standing:
    sent = OrderBook(state).of_seat(seat).values() if state.progress == "night" else ()
    return Standing(seat, [order for order in sent if order.does == "order"], list(state.seats[seat].prepared.values()))


def keep_what_can_stand(match: Match, before: Standing) -> list[Note]:
    state, seat, dropped = match.state, before.seat, []
    owned = abilities.of_seat(state, seat)
    for order in before.orders:
        if not _can_stand(state, order):
            match.record(replace(order, does="cancel", targets=()))
            dropped.append(labels.as_sent(state, order))
    offices = [state.rules.offices[key].verb for key, holder in state.offices.items() if holder == seat]
    for answer in before.answers:
        if answer.verb in offices or (answer.verb in owned and owned[answer.verb].is_asked):
            match.record(answer)
        else:
            match.record(replace(answer, does="cancel", targets=()))
            dropped.append(replies.prepared_answer(answer.does == "pass", answer.verb, state.names_of(answer.targets)))
    for pledge in state.pledges_of(seat):
        if sum(share.count for share in pledge.shares) > state.count_of(seat, pledge.item):
            match.record(replace(pledge, shares=()))
            dropped.append(labels.gift(state, pledge))
    for words in dropped:
        match.queue(private_views.Reply(seat, replies.to_a_player([replies.OrderLapsed(words)])))
    return [OrderDropped(state.name_of(seat), words) for words in dropped]


def _can_stand(state: State, order: e.Ordered) -> bool:
    ability = orders.available(state, order.seat).get(order.verb)
    if not ability or (order.targets and len(order.targets) != ability.targets):
        return False
    return not orders.illegal(state, order.seat, Order(order.does, order.verb, order.targets, order.text))
