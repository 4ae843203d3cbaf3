"""PMs that could not be read, and wait for the GM's ruling. All of this is secret."""

from dataclasses import replace

from gmtool.engine.abilities.orders import Order
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.language.orders.refusals import NoOrderTaken, NotAnOrder, OnlyAPleasantry, OnlyAQuestion
from gmtool.match import requests
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.orders import enter_orders, player_pm
from gmtool.match.orders.enter_orders import Acted, SentPm
from gmtool.match.thread.doubts import NoSuchDoubt
from gmtool.messages import Audience, Message
from gmtool.publish import labels, replies
from gmtool.publish.private_views import Reply
from gmtool.text import clean, shorten
from gmtool.values import Value

LONGEST_KEPT = 2000


class HeldPm(Value):
    id: int
    sender: str
    text: str
    # None if it can be read now, as after a new nickname.
    reason: Refusal | None
    # As the GM would type them, the likeliest first.
    suggested: list[str]
    # It is an order that the GM plays by hand.
    by_hand: bool = False


class NothingToKeep(Refusal):
    number: int
    suggested: list[str]

    def message(self, to: Audience) -> Message:
        order = self.suggested[0] if len(self.suggested) == 1 else "ORDER"
        how = to.either(
            terminal=f'Say what it means: {to.gmtool} review {self.number} --as "{order}". '
            "If it is no order, use --ignore.",
            console="Say what it means, or that it is no order.",
        )
        return Message(f"PM {self.number} could not be read, so there is no reading to keep.", how)


def hold(match: Match, seat: str, message: SentPm, refusal: NotAnOrder) -> int | None:
    """Returns its number. None if nothing can be lost by letting it go."""
    state = match.state
    has_nothing_to_send = not refusal.hint.forms
    if has_nothing_to_send or isinstance(refusal, OnlyAPleasantry | OnlyAQuestion | NoOrderTaken):
        return None
    verbs = tuple(dict.fromkeys(order.verb for order in refusal.likely if order.verb))
    text = shorten(message.text, LONGEST_KEPT)
    entry = e.Held(seat, text, tuple(message.bold), verbs, message.sent, message.id)
    if any(entry.is_overtaken_by(order, read_later=False) for order, _ in state.phase.orders):
        return None
    match.record(entry)
    return list(state.phase.held)[-1]


def all_waiting(state: State) -> list[HeldPm]:
    return [_described(state, number, held) for number, held in state.held_pms().items()]


def _described(state: State, number: int, held: e.Held) -> HeldPm:
    if held.by_hand:
        return HeldPm(number, state.name_of(held.seat), held.text, None, [], by_hand=True)
    reason = None
    try:
        likely = tuple(enter_orders.reader(state, held.seat).read(held.text, held.bold))
    except Refusal as refusal:
        reason, likely = refusal, refusal.likely if isinstance(refusal, NotAnOrder) else ()
    return HeldPm(number, state.name_of(held.seat), held.text, reason, [_as_typed(state, order) for order in likely])


def _as_typed(state: State, order: Order) -> str:
    if order.does != "order":
        return f"{order.does} {order.verb}".strip()
    return labels.as_sent(state, order)


def is_held(state: State, number: int) -> bool:
    return number in state.held_pms()


def enter_as(match: Match, number: int, words: str) -> Acted:
    """The order keeps its PM's place among the sender's others."""
    held = _waiting(match.state, number)
    acted = player_pm.enter(match, held.seat, SentPm(clean(words), sent=held.sent, id=held.pm))
    if is_held(match.state, number):
        match.record(e.Dismissed(number))
    requests.close_the_question_in(match, held.seat, held.text)
    if match.state.delivery.connection:
        # They were told that their PM could not be read.
        match.queue(Reply(acted.seat, replies.to_a_player(acted.replies)))
    return replace(acted, text=held.text)


def keep(match: Match, number: int) -> Acted | Done:
    """Lets it stand as it reads. One that cannot be read has no reading to keep."""
    held = _described(match.state, number, _waiting(match.state, number))
    if held.by_hand:
        return dismiss(match, number)
    if held.reason:
        raise NothingToKeep(number, held.suggested)
    return enter_as(match, number, held.text)


def dismiss(match: Match, number: int) -> Done:
    held = _waiting(match.state, number)
    match.record(e.Dismissed(number))
    if held.by_hand:
        return match.done(f"Dealt with the order from {match.state.name_of(held.seat)}.")
    return match.done(f"The PM from {match.state.name_of(held.seat)} is no order.")


def _waiting(state: State, number: int) -> e.Held:
    if not is_held(state, number):
        raise NoSuchDoubt(number)
    return state.held_pms()[number]
