"""Takes each order in a PM as a night order, as an answer, or as an answer to a question that may come."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.effects.visits import ByHand
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.abilities.orders import Order
from gmtool.engine.abilities.refusals import NoUseLeft
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.language.orders.order_reader import OrderReader
from gmtool.language.orders.refusals import NotAnOrder, OnlyAPleasantry, OnlyAQuestion, TooLong
from gmtool.match.match import Match
from gmtool.match.orders import gifts, refusals
from gmtool.messages import Note
from gmtool.publish import labels, replies
from gmtool.publish.replies import Reply
from gmtool.values import Value


class SentPm(Value):
    text: str
    bold: Sequence[str] = ()
    sent: datetime | None = None
    # The GM lets it count even if it was late.
    late: bool = False
    # It is their answer whenever they would be asked.
    standing: bool = False
    # Set if there are no words to read.
    picked: Order | None = None
    # The forum's.
    id: int = 0
    # For an order by day: the post that it follows.
    after: str = ""


class _Taken(NamedTuple):
    entries: list[e.Entry]
    replies: list[replies.Reply | Refusal]
    # An order by day, which is carried out once the whole PM is known to be sound.
    at_once: Order | None = None


class Acted(Value):
    """Secret."""

    seat: str
    name: str
    text: str
    # For the player. A part of their PM may have been refused.
    replies: list[Reply | Refusal]
    # For the GM.
    notes: list[Note]


def enter(match: Match, seat: str, message: SentPm) -> list[replies.Reply | Refusal]:
    state = match.state
    if state.seats[seat].out and not _offer_to(state, seat):
        raise refusals.SenderIsOut()
    messages, rest = ([], "") if message.picked else reader(state, seat).without_messages(message.text)
    pledges, rest = ([], "") if message.picked else gifts.read(state, seat, rest, message.id)
    if pledges and message.sent and message.sent > state.phase.deadline and not message.late:
        raise refusals.SentTooLate()
    has_more = bool(pledges or messages)
    wanted = [message.picked] if message.picked else _wanted(state, seat, replace(message, text=rest), has_more)
    wanted = [*messages, *wanted]
    if wanted == [Order("cancel")]:
        pledges += gifts.all_withdrawn(state, seat, message.id)
    by_hand = [order for order in wanted if order.does == "order" and order.verb == _played_by_hand(state, seat)]
    asked, usable = _asked(state, seat), _usable(state, seat)
    # Out of its own phase, a role that is played by hand visits nobody, and its words are still kept.
    own = [order for order in wanted if order not in by_hand or order.verb in usable]
    taken = [_take(match, seat, order, message, asked, usable) for order in own]
    told: list[replies.Reply | Refusal] = []
    for each in taken:
        match.record(*each.entries)
        told += [*each.replies, *(_carry_out(match, seat, each.at_once, message) if each.at_once else ())]
    for pledge in pledges:
        told += gifts.replies_to(state, pledge)
        if not gifts.is_overtaken(state, pledge):
            match.record(pledge)
    for order in by_hand:
        words = message.text or labels.order(order.verb, state.names_of(order.targets))
        match.record(e.Held(seat, words, (), (order.verb,), message.sent, message.id, by_hand=True))
        told = [reply for reply in told if not (isinstance(reply, replies.OrderIsIn) and reply.verb == order.verb)]
        told.append(replies.WordsKept(words))
    return told


def _wanted(state: State, seat: str, message: SentPm, has_more: bool) -> list[Order]:
    """Where the GM plays a role by hand, any words are its order, and whoever they name is visited."""
    if has_more and not message.text:
        return []
    try:
        return reader(state, seat).read(message.text, message.bold)
    except NotAnOrder as refusal:
        if isinstance(refusal, OnlyAPleasantry) and has_more:
            return []
        verb = _played_by_hand(state, seat)
        if verb and not isinstance(refusal, OnlyAPleasantry | OnlyAQuestion | TooLong):
            named = [target for order in refusal.likely if order.verb == verb for target in order.targets]
            return [Order("order", verb, tuple(reversed(named)))]
        if not refusal.likely and (not_held := gifts.of_something_else(message.text)):
            raise not_held from None
        raise


def _played_by_hand(state: State, seat: str) -> str | None:
    """The verb of that ability, if the seat has one."""
    owned = abilities.of_seat(state, seat).values()
    return next((each.verb for each in owned if each.has(ByHand)), None)


def _carry_out(match: Match, seat: str, order: Order, message: SentPm) -> list[replies.Reply]:
    from gmtool.match.orders import day_orders

    if question := _offer_to(match.state, seat):
        day_orders.answer(match, question, order.targets[0] if order.targets else "", message.sent, message.after)
        return []
    return [day_orders.carry_out(match, seat, order, message.sent, message.after)]


def _offer_to(state: State, seat: str) -> e.Question | None:
    return next((question for question in state.open_offers() if question.seat == seat), None)


def reader(state: State, seat: str) -> OrderReader:
    usable = _usable(state, seat)
    sent = OrderBook(state).of_seat(seat) if state.takes_orders() else {}
    standing = {verb: order.targets for verb, order in sent.items()}
    return OrderReader(state, seat, usable, _asked(state, seat), standing)


def _asked(state: State, seat: str) -> e.Question | None:
    question = state.phase.question
    return question if question and question.seat == seat else _offer_to(state, seat)


def _usable(state: State, seat: str) -> list[str]:
    return list(orders.available(state, seat)) if state.takes_orders() else list(orders.by_day(state, seat))


def _take(
    match: Match, seat: str, order: Order, message: SentPm, asked: e.Question | None, usable: list[str]
) -> _Taken:
    state = match.state
    ability = abilities.of_seat(state, seat).get(order.verb)
    if asked and order.verb in ("", asked.verb) and not message.standing:
        answered = _answer(state, asked, order, message.id)
        return _Taken([], answered.replies, at_once=order) if asked in state.open_offers() else answered
    if state.seats[seat].out:
        raise refusals.SenderIsOut()
    if ability and ability.is_day_order:
        from gmtool.match.orders import day_orders

        day_orders.check(match, seat, order, message.sent, message.late, message.after)
        return _Taken([], [], at_once=order)
    if order.verb and not (ability and ability.is_night_order):
        return _prepare(state, seat, order, message)
    if not order.verb and (message.standing or not usable):
        askable = _may_be_asked(state, seat, message.standing)
        if askable:
            return _prepare(state, seat, Order(order.does, askable[0]), message)
    if message.standing:
        raise refusals.OnlyAnswersStand()
    if not state.takes_orders():
        raise refusals.NotTakingOrders()
    if order.verb:
        return _night_order(match, seat, order, message)
    return _for_every_verb(match, seat, order, message)


def _answer(state: State, asked: e.Question, order: Order, pm: int) -> _Taken:
    if _is_overtaken(state, asked.seat, pm):
        return _Taken([], [replies.LaterOrderStands()])
    if order.does != "order":
        return _Taken([e.Answered(asked, pm=pm)], [replies.AnswerIsIn(asked.verb, "")])
    choice = order.targets[0] if order.targets else ""
    if not choice and len(asked.options) == 1:
        choice = asked.options[0]
    if choice not in asked.options:
        raise refusals.NotAnOption(asked.verb, [state.target_name(option) for option in asked.options])
    return _Taken([e.Answered(asked, choice, pm)], [replies.AnswerIsIn(asked.verb, state.name_of(choice))])


def _is_overtaken(state: State, seat: str, pm: int) -> bool:
    return 0 < pm < state.phase.answered_by.get(seat, 0)


def _may_be_asked(state: State, seat: str, lasting: bool) -> list[str]:
    """The verbs of the questions that a seat may get in this phase, or if `lasting` in any."""
    owned = abilities.of_seat(state, seat).values()
    answers = [ability for ability in owned if ability.is_asked]
    return [ability.verb for ability in answers if lasting or not orders.unavailable(state, seat, ability)]


def _prepare(state: State, seat: str, order: Order, message: SentPm) -> _Taken:
    """With no such ability, the verb is that of an office."""
    if _is_overtaken(state, seat, message.id):
        return _Taken([], [replies.LaterOrderStands()])
    lasting = message.standing
    ability = abilities.of_seat(state, seat).get(order.verb)
    if not ability and not lasting:
        raise refusals.NoTieToSettle()
    if ability:
        if ability.works_by_itself:
            raise refusals.WorksByItself(order.verb)
        unavailable = orders.unavailable(state, seat, ability)
        may_come_later = lasting and not isinstance(unavailable, NoUseLeft)
        if unavailable and order.does != "cancel" and not may_come_later:
            raise unavailable
        for target in order.targets:
            if refusal := orders.bad_target(state, seat, ability, target):
                raise refusal
    entry = e.Prepared(seat, order.verb, order.does, order.targets, lasting, message.id)
    if order.does == "cancel":
        return _Taken([entry], [replies.AnswerWithdrawn()])
    until = None if lasting else state.phase.id
    reply = replies.AnswerPrepared(until, order.does == "pass", order.verb, state.names_of(order.targets))
    return _Taken([entry], [reply])


def _for_every_verb(match: Match, seat: str, order: Order, message: SentPm) -> _Taken:
    """A bare pass or cancel. If a team's poll does not allow it, it still covers the seat's other orders."""
    allowed, refused = [], []
    for verb, ability in orders.available(match.state, seat).items():
        if refusal := orders.against_poll(ability, order.does):
            refused.append(refusal)
        else:
            allowed.append(verb)
    if not refused:
        return _night_order(match, seat, order, message)
    if not allowed:
        raise refused[0]
    taken = _Taken([], [])
    for verb in allowed:
        one = _night_order(match, seat, Order(order.does, verb), message)
        taken.entries.extend(one.entries)
        taken.replies.extend(one.replies)
    taken.replies.extend(refused)
    return taken


def _night_order(match: Match, seat: str, order: Order, message: SentPm) -> _Taken:
    state, phase = match.state, match.state.phase
    if order.verb and (refusal := orders.illegal(state, seat, order)):
        raise refusal
    if message.sent and message.sent > phase.deadline and not message.late:
        raise refusals.SentTooLate()
    # Orders with no time rank as entered, even if the clock was put back.
    at = message.sent or max([match.now, *(earlier.at for earlier, _ in phase.orders if not earlier.timed)])
    entry = e.Ordered(
        seat, order.does, at, order.verb, order.targets, message.sent is not None, message.late, message.id, order.text
    )
    book = OrderBook(state, [entry])
    for late, why in book.late:
        if late is entry:
            raise why
    if order.does == "cancel":
        return _Taken([entry], [replies.OrderWithdrawn(phase.id)])
    stands = any(standing is entry for standing in book.standing.values())
    if not stands and orders.available(state, seat):
        return _Taken([entry], [replies.LaterOrderStands()])
    taken = _Taken(
        [entry],
        [replies.OrderIsIn(phase.id, order.verb, state.names_of(order.targets), order.does == "order", order.text)],
    )
    taken.replies.extend(_replaced(state, book, entry))
    if warning := _still_standing(state, book, entry):
        taken.replies.append(warning)
    return taken


def _replaced(state: State, book: OrderBook, entry: e.Ordered) -> list[replies.Reply]:
    """Their orders for other verbs that this one takes the place of."""
    earlier = OrderBook(state).of_seat(entry.seat)
    gone = [order for verb, order in earlier.items() if verb not in book.of_seat(entry.seat)]
    return [
        replies.OrderReplaced(labels.order(each.verb, state.names_of(each.targets), True, each.text)) for each in gone
    ]


def _still_standing(state: State, book: OrderBook, entry: e.Ordered) -> replies.Reply | None:
    """An order that the sender may think this one replaced."""
    for verb, own in book.of_seat(entry.seat).items():
        if own is not entry and own.targets and entry.verb in abilities.of_seat(state, entry.seat)[verb].cancels:
            return replies.CalledOffByOwnOrder(verb, state.names_of(own.targets))
    for verb, ability in book.available.get(entry.seat, {}).items():
        passes_on_it = entry.does == "pass" and entry.verb in ("", verb)
        if passes_on_it and ability.poll and ability.poll.needs == "last":
            other = book.last_aimed(state.team(entry.seat), verb)
            if other and other.seat in state.teammates(entry.seat):
                return replies.TeammatesOrderStands(
                    state.name_of(other.seat), other.verb, state.names_of(other.targets)
                )
    return None
