"""Orders and answers from players. A refusal here is fit to send back: it rests only on what the sender knows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from gmtool.engine import entries as e
from gmtool.engine import orders
from gmtool.engine.state import State
from gmtool.errors import Refusal
from gmtool.forum.multiquote import fill
from gmtool.forum.posts import Body, RawPost
from gmtool.language import orders as grammar
from gmtool.language.orders import Grammar, Wish
from gmtool.match.sitting import Sitting
from gmtool.publish import private, public, rulebook
from gmtool.text import listing


@dataclass(frozen=True)
class Message:
    text: str
    bold: str = ""
    sent: datetime | None = None
    late: bool = False
    standing: bool = False
    # Set when the order was picked from a list, so that there are no words to read.
    wish: Wish | None = None


def picked_message(sitting: Sitting, seat: str, does: str, verb: str, names: Sequence[str]) -> Message:
    state, question = sitting.state, sitting.state.phase.question
    asked = question if question and (question.seat, question.verb) == (seat, verb) else None
    ability = state.abilities(seat).get(verb)
    if does in ("pass", "cancel"):
        return Message(f"{does}: {verb}", wish=Wish("pass" if does == "pass" else "cancel", verb))
    if not all(names) or len(names) != (1 if asked else ability.targets if ability else -1):
        raise Refusal("That order has no target.", "Choose a player, or pass.")
    targets = tuple(name if asked and name in asked.options else sitting.seat(name) for name in names)
    return Message(private.spoken(state, verb, targets), wish=Wish("order", verb, targets))


def typed_message(state: State, typed: str, sent: datetime | None, late: bool, standing: bool) -> Message:
    """Words that the GM typed or pasted, perhaps with the PM's markup still on them."""
    if (
        grammar.command(state, typed)[0]
        or len(typed) > grammar.LONGEST
        or any(name in typed for name in _marked(state))
    ):
        return Message(typed, "", sent, late, standing)
    body = fill(RawPost("", Body()), typed).body
    return Message(body.said().strip(), " ".join(body.bold()), sent, late, standing)


def _marked(state: State) -> list[str]:
    return [seat.name for seat in state.seats.values() if set(seat.name) & set("[*_`~<")]


def act(sitting: Sitting, seat: str, message: Message) -> str:
    """Enters all of a PM's orders or none of them, and gives the reply."""
    sitting.need_play()
    sitting.did = f"{sitting.state.name_of(seat)}: {message.text[:100]}"
    first, *rest = grammar.sections(sitting.state, message.text)
    replies = [_section(sitting, seat, replace(message, text=first))]
    for text in rest:
        try:
            replies.append(_section(sitting, seat, Message(text)))
        except Refusal as refusal:
            replies.append(str(refusal))
    return " ".join(replies)


def _section(sitting: Sitting, seat: str, message: Message) -> str:
    state = sitting.state
    kind, rest = grammar.command(state, message.text)
    if kind:
        return _command(sitting, seat, kind, rest)
    if state.seats[seat].out:
        raise Refusal("You are out of the game, and can no longer act.", "Thank you for playing.")
    asked = state.phase.question if state.phase.question and state.phase.question.seat == seat else None
    taking = state.stage == "night" and not state.phase.closed
    usable = list(orders.available(state, seat)) if taking else []
    entries: list[e.Entry] = []
    replies = []
    wishes = [message.wish] if message.wish else Grammar(state, seat, usable, asked).read(message.text, message.bold)
    for wish in wishes:
        ability = state.abilities(seat).get(wish.verb)
        if asked and wish.verb in ("", asked.verb) and not message.standing:
            entry, reply = _answer(state, asked, wish)
        elif wish.verb and (not ability or ability.when != "night"):
            entry, reply = _prepare(state, seat, wish, message.standing)
        elif not wish.verb and (not usable or message.standing) and (ahead := _askable(state, seat, message.standing)):
            entry, reply = _prepare(state, seat, Wish(wish.does, ahead[0]), message.standing)
        elif message.standing:
            raise Refusal("Only the answer to a question can be a standing one.", "Leave out --standing.")
        elif not taking:
            raise Refusal("No orders are being taken now.", "Send it when the next night is open.")
        else:
            entry, reply = _order(sitting, seat, wish, message, usable)
        entries.append(entry)
        replies.append(reply)
    sitting.record(*entries)
    return " ".join(replies)


def _answer(state: State, asked: e.Question, wish: Wish) -> tuple[e.Entry, str]:
    if wish.does != "order":
        return e.Answered(asked), "Your answer is in: pass."
    choice = wish.targets[0] if wish.targets else asked.options[0] if len(asked.options) == 1 else ""
    if choice not in asked.options:
        options = listing((public.target_name(state, option) for option in asked.options), "or")
        raise Refusal("That is not one of the choices.", f'Send "{asked.verb} NAME", with {options}.')
    return e.Answered(asked, choice), f"Your answer is in: {private.spoken(state, asked.verb, [choice])}."


def _askable(state: State, seat: str, lasting: bool) -> list[str]:
    """The questions that a seat may yet be asked."""
    later = [verb for verb, a in state.abilities(seat).items() if a.when != "night" and a.is_ordered]
    return [verb for verb in later if lasting or not orders.unavailable(state, seat, verb)]


def _prepare(state: State, seat: str, wish: Wish, lasting: bool) -> tuple[e.Entry, str]:
    ability = state.abilities(seat).get(wish.verb)
    if ability and not ability.is_ordered:
        raise Refusal(f'"{wish.verb}" works by itself.', "There is nothing to send.")
    if not ability and not lasting:
        raise Refusal("There is no tie to settle.", "You will be asked if there is one.")
    why = ability and orders.unavailable(state, seat, wish.verb)
    if why and wish.does != "cancel" and (not lasting or state.uses_left(seat, wish.verb) == 0):
        raise Refusal(why, "Nothing has changed.")
    for target in wish.targets if ability else ():
        if why := orders.bad_target(state, seat, wish.verb, target):
            raise Refusal(why, "Choose another player.")
    what = "pass" if wish.does == "pass" else " ".join([wish.verb, *state.names_of(wish.targets)])
    when = "Whenever you would be asked" if lasting else f"If you would be asked during {state.phase.title}"
    reply = "Your standing answer is withdrawn." if wish.does == "cancel" else f"{when}, your answer is: {what}."
    return e.Prepared(seat, wish.verb, wish.does, wish.targets, lasting), reply


def _order(sitting: Sitting, seat: str, wish: Wish, message: Message, usable: list[str]) -> tuple[e.Entry, str]:
    state, phase = sitting.state, sitting.state.phase
    if wish.verb and (why := orders.unavailable(state, seat, wish.verb)):
        raise Refusal(why, "Any earlier order still stands.")
    for target in wish.targets:
        if why := orders.bad_target(state, seat, wish.verb, target):
            raise Refusal(why, "Choose another player. Any earlier order still stands.")
    if len(set(wish.targets)) < len(wish.targets):
        raise Refusal("That order needs two different players.", "Choose again.")
    if message.sent and message.sent > phase.deadline and not message.late:
        raise Refusal("That was sent after the deadline.", "It counts only if the GM allows it (--late).")
    # Orders with no time rank as entered, even if the clock was put back.
    at = message.sent or max([sitting.now, *(order.at for order in phase.orders if not order.timed)])
    order = e.Ordered(seat, wish.does, at, wish.verb, wish.targets, timed=bool(message.sent), waived=message.late)
    book = orders.book(state, [order])
    for late, why in book.late:
        if late is order:
            raise Refusal(why, "It does not count.")
    if wish.does == "cancel":
        return order, f"Your order for {phase.title} is withdrawn."
    if usable and not any(standing is order for standing in book.standing.values()):
        return order, "That is noted, but an order that you sent later stands."
    what = private.spoken(state, wish.verb, wish.targets) if wish.verb else "pass"
    return order, f"Your order for {phase.title} is in: {what}.{_overruled(state, book, order)}"


def _overruled(state: State, book: orders.Book, order: e.Ordered) -> str:
    """What still stands that the sender may think this order replaced."""
    seat, team = order.seat, state.role(order.seat).team
    for (sender, verb), other in book.standing.items():
        if other is order or not other.targets:
            continue
        ability, standing = state.abilities(sender)[verb], private.spoken(state, verb, other.targets)
        if sender == seat and order.verb in ability.cancels:
            return f' But "{standing}" still stands, and calls it off. To change that, send "cancel {verb}".'
        shared = ability.poll and ability.poll.needs == "last" and state.role(sender).team == team
        if shared and order.verb == verb and not order.targets and sender in state.allies(seat):
            return f' But "{standing}" from {state.name_of(sender)} still stands, until they cancel it.'
    return ""


def _command(sitting: Sitting, seat: str, kind: str, rest: str) -> str:
    state, held = sitting.state, sitting.state.seats[seat]
    if kind == "status":
        sitting.queue(seat, "status", private.standing(state, seat))
    elif kind == "settings":
        sitting.queue(seat, "settings", {"settings": rulebook.settings(state)})
    elif kind == "leave" and held.out:
        sitting.record(e.Left(seat))
        return "You have left, and will get no more PMs."
    elif kind == "leave":
        sitting.tell(f"{held.name} wants to leave. Use gmtool player replace OLD NEW, or gmtool player remove NAME.")
        return "The GM will replace or remove you. Until then you are still in the game."
    else:
        word = state.rules.commands.chat
        if held.out or state.role(seat).team not in state.introduced:
            raise Refusal(f"You cannot use {word}.", "It is only for a team whose living members know one another.")
        if state.stage != "night" or not rest:
            raise Refusal(f"{word} works only at night, and needs a message.", "Send it again then.")
        for member in state.members(state.role(seat).team):
            if member != seat:
                sitting.queue(member, "chat", {"sender": held.name, "message": rest})
        return "Your message will be passed to your team."
    return "The answer follows in a PM of its own."
