"""A player's PM: its orders, answers and commands. A refusal here is fit to send back."""

from collections.abc import Sequence
from dataclasses import replace

from gmtool import remedies
from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.abilities.orders import Order
from gmtool.engine.journal.entries import Does, Ordered
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.forum.sources import sources
from gmtool.language.orders import commands, pm_talk, worded_orders
from gmtool.language.orders.order_reader import LONGEST
from gmtool.language.times import read_time, zone_taken
from gmtool.match import seats
from gmtool.match.match import Match
from gmtool.match.orders import enter_orders, game_commands, team_orders
from gmtool.match.orders.enter_orders import Acted, SentPm
from gmtool.match.setup import confirmation
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels, replies
from gmtool.publish.private_views import Reply
from gmtool.text import clean, tidy

LONGEST_IN_HISTORY = 100
MARKUP_SIGNS = set("[*_`~<")


class WantsToLeave(Note):
    name: str

    def worded(self, to: Audience) -> str:
        return f"{self.name} wants to leave. {remedies.replace_or_remove(to)}"


class TakenAsTheLater(Note):
    name: str
    replaced: str

    def worded(self, to: Audience) -> str:
        cause = f'This PM shows no time, so it is taken as later than {self.name}\'s order "{self.replaced}".'
        return f"{cause} If it was sent before that, enter that order again."


class NoTargetPicked(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("That order has no target.", "Choose a player, or pass.")


def act(
    match: Match, player: str, words: str, at: str = "", late: bool = False, standing: bool = False, after: str = ""
) -> Acted:
    """Words that the GM typed or pasted, perhaps with the PM's markup still on them."""
    match.need_play()
    team = seats.team_named(match.state, player)
    seat = "" if team else seats.named(match.state, player)
    message = _typed(match, words, at, late, standing, after)
    acted = team_orders.enter(match, team, message) if team else enter(match, seat, message)
    if message.sent:
        acted.notes.extend(zone_taken(at, message.sent))
    return acted


def _typed(match: Match, words: str, at: str, late: bool, standing: bool, after: str) -> SentPm:
    text = clean(words)
    sent = read_time(at, match.zone, match.now, ahead=False) if at else None
    message = SentPm(text, sent=sent, late=late, standing=standing, after=after)
    if _is_taken_as_typed(match.state, text):
        return message
    body = sources.one_post(text).body
    return replace(message, text=pm_talk.text_of(body).strip(), bold=body.bold())


def _is_taken_as_typed(state: State, text: str) -> bool:
    """A message to the team keeps its markup, and a player's name may only look like some."""
    if len(text) > LONGEST or commands.read(state.rules.commands, text):
        return True
    return any(seat.name in text and not MARKUP_SIGNS.isdisjoint(seat.name) for seat in state.seats.values())


def pick(match: Match, player: str, does: Does, verb: str, names: Sequence[str], text: str = "") -> Acted:
    """An order that the GM chose from lists, so that there are no words to read."""
    match.need_play()
    seat = seats.named(match.state, player)
    return enter(match, seat, picked(match.state, seat, does, verb, names, tidy(text)))


def picked(state: State, seat: str, does: Does, verb: str, names: Sequence[str], text: str) -> SentPm:
    if does != "order":
        return SentPm(f"{does}: {verb}", picked=Order(does, verb))
    question = next((each for each in state.open_offers() if each.seat == seat), state.phase.question)
    ability = abilities.of_seat(state, seat).get(verb)
    options: tuple[str, ...] = ()
    wanted = ability.targets if ability else None
    if question and (question.seat, question.verb) == (seat, verb):
        options, wanted = question.options, 1
    if len(names) != wanted or not all(names):
        raise NoTargetPicked()
    targets = tuple(name if name in options else seats.named(state, name) for name in names)
    if ability and ability.takes == "message" and not ability.targets:
        worded_orders.need_to_be_unofficial(text)
    order = Order(does, verb, targets, text if ability and ability.takes else "")
    return SentPm(labels.as_sent(state, order), picked=order)


def enter(match: Match, seat: str, message: SentPm) -> Acted:
    """Enters all of a PM's orders or none of them. A command that follows them stands or falls alone."""
    state = match.state
    name = state.name_of(seat)
    if state.confirming:
        match.did = f"{name}: {message.text[:LONGEST_IN_HISTORY]}"
        return Acted(seat, name, message.text, [confirmation.tick_off(match, seat, message.text)], notes=[])
    first, *rest = commands.sections(state.rules.commands, abilities.verbs(state.rules), message.text)
    acted = Acted(seat, name, message.text, replies=[], notes=[])
    timed = [order for order in _standing(state, seat) if order.timed]
    _enter_section(match, acted, replace(message, text=first))
    for text in rest:
        try:
            _enter_section(match, acted, SentPm(text))
        except Refusal as refusal:
            acted.replies.append(refusal)
    replaced = [order for order in timed if order not in _standing(state, seat)]
    if replaced and not (message.sent or message.picked):
        acted.notes.append(TakenAsTheLater(name, labels.order(replaced[0].verb, state.names_of(replaced[0].targets))))
    match.did = f"{name}: {message.text[:LONGEST_IN_HISTORY]}"
    return acted


def _standing(state: State, seat: str) -> list[Ordered]:
    has_a_timed_one = state.takes_orders() and any(order.timed for order, _ in state.phase.orders)
    return list(OrderBook(state).of_seat(seat).values()) if has_a_timed_one else []


def _enter_section(match: Match, acted: Acted, message: SentPm) -> None:
    command = commands.read(match.state.rules.commands, message.text)
    if not command:
        acted.replies.extend(enter_orders.enter(match, acted.seat, message))
        return
    reply = game_commands.obey(match, acted.seat, command)
    acted.replies.append(reply)
    if isinstance(reply, replies.LeavingNoted):
        acted.notes.append(WantsToLeave(acted.name))


def reply_pm(match: Match, acted: Acted) -> str:
    """What to send back, through the match's template."""
    return match.pm_text(Reply(acted.seat, replies.to_a_player(acted.replies)))
