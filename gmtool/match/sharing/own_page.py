"""What a player sees on their own page, and the orders that they send from it."""

from dataclasses import replace
from typing import NamedTuple

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.effects.visits import ByHand
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.dice import sha256
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.entries import Does
from gmtool.engine.journal.mail import Pm
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.match import seats, secret_status
from gmtool.match.match import Match
from gmtool.match.orders import arrivals, player_pm
from gmtool.match.orders.enter_orders import SentPm
from gmtool.match.orders.inbox import HASH_CHARS, InboxRead
from gmtool.match.orders.refusals import NotTakingOrders
from gmtool.match.outbox import player_links, published
from gmtool.match.sharing import as_published
from gmtool.publish import labels, replies
from gmtool.text import clean, tidy
from gmtool.values import Value


class Slot(Value):
    """An order that they may send."""

    verb: str
    picks: int
    targets: list[str]
    # A message, one of the choices, or any words for a role that the GM plays by hand.
    takes: str
    choices: list[str]
    may_pass: bool
    may_cancel: bool
    # How it stands, or nothing.
    standing: str = ""
    is_at_once: bool = False
    # How the whole team's order stands, since a teammate's may overrule theirs.
    of_the_team: str = ""


class Question(Value):
    verb: str
    # Each one's name, by what the form sends for it.
    options: dict[str, str]


class OwnPage(Value):
    # The PMs that have gone to them: those that tell their role, and the rest with the latest first.
    role: list[Pm]
    others: list[Pm]
    holds: dict[str, int]
    phase: str
    must_confirm: bool
    slots: list[Slot]
    question: Question | None
    # What they may hand over tonight, to whom, and what they do.
    may_give: list[str]
    takers: list[str]
    gifts: list[str]


class Form(NamedTuple):
    phase: str
    does: Does
    verb: str
    names: list[str]
    text: str
    # In place of a verb: an item to hand over and how many, or else `text` is read as a PM's words.
    item: str = ""
    copies: int = 1


class TurnedDown(Exception):
    """Nothing is saved. Any other refusal is in words for a GM, and must not reach a player."""

    def __init__(self, reply: str) -> None:
        self.reply = reply


def _phase(state: State) -> str:
    return labels.progress(state)


def of(match: Match, seat: str, told: State) -> OwnPage:
    """`told` is the match as published. Their own orders are their own knowledge, so those are always current."""
    now, held = match.state, match.state.seats[seat]
    sent = [pm for pm in now.pms if pm.seat == seat and pm.sent and (pm.serial >= held.taken_at or pm.to == held.name)]
    role = [pm for pm in sent if pm.kind in player_links.FIRST_PMS][-1:]
    is_playing = bool(role) and told.deal is not None and not told.over and not told.seats[seat].out
    current = now if _phase(now) == _phase(told) and now.takes_orders() else told
    at_night = is_playing and told.takes_orders()
    holds = (
        {name: count for name, count in told.holdings(seat).items() if not told.items[name].hidden}
        if is_playing
        else {}
    )
    return OwnPage(
        role=role,
        others=[pm for pm in reversed(sent) if pm not in role],
        holds=holds,
        phase=_phase(told),
        must_confirm=bool(role) and now.confirming and seat in now.unconfirmed(),
        slots=_slots(told, current, seat) if is_playing and not told.confirming else [],
        question=_question(now, seat) if role else None,
        may_give=[name for name in holds if at_night and not told.items[name].fixed],
        takers=told.names_of(other for other in told.living() if other != seat),
        gifts=[labels.gift(told, pledge) for pledge in current.pledges_of(seat)] if at_night else [],
    )


def _slots(told: State, current: State, seat: str) -> list[Slot]:
    if not told.takes_orders():
        by_day = orders.by_day(told, seat) if told.open_ballot() else {}
        return [_slot(told, seat, ability, None) for ability in by_day.values()]
    book = OrderBook(current)
    sent = book.of_seat(seat)
    return [
        replace(_slot(told, seat, ability, sent.get(verb)), of_the_team=_team_order(current, book, seat, ability))
        for verb, ability in orders.available(told, seat).items()
    ]


def _team_order(state: State, book: OrderBook, seat: str, ability: Ability) -> str:
    team = state.team(seat)
    is_the_teams = ability.poll and ability.verb in state.rules.teams[team].abilities
    if not (is_the_teams and team in state.introduced and seat in state.insiders(team) and state.team_size(seat) > 1):
        return ""
    choice = secret_status.team_choice(state, book, team, ability.verb)
    return replies.team_order(ability.verb, choice.leaders, choice.carried_out_by)


def _slot(state: State, seat: str, ability: Ability, sent: e.Ordered | None) -> Slot:
    standing = labels.order(sent.verb, state.names_of(sent.targets), sent.does == "order", sent.text) if sent else ""
    return Slot(
        verb=ability.verb,
        picks=ability.targets,
        targets=state.names_of(orders.legal_targets(state, seat, ability)),
        takes="words" if ability.has(ByHand) else ability.takes,
        choices=orders.choices(state, seat, ability),
        may_pass=ability.is_night_order and not orders.against_poll(ability, "pass"),
        may_cancel=sent is not None and not orders.against_poll(ability, "cancel"),
        standing="pass" if sent and sent.does == "pass" else standing,
        is_at_once=ability.is_day_order,
    )


def _question(state: State, seat: str) -> Question | None:
    """Not while a post waits, as the question may give away what that is to tell."""
    if not state.deal or state.over or published.unpublished(state):
        return None
    phase = state.phase
    for asked in (phase.question, *phase.offers):
        if asked and asked.seat == seat and asked not in phase.answers:
            return Question(asked.verb, {option: state.target_name(option) for option in asked.options})
    return None


def send(match: Match, seat: str, form: Form) -> str:
    """It is kept as a PM from the forum is, so that no undo of something else loses it. Gives the reply."""
    state, told = match.state, as_published.state_of(match)
    if told.over or not told.deal or form.phase != _phase(told):
        raise TurnedDown(replies.to_a_player([NotTakingOrders()]))
    if _would_show_what_is_untold(state, told, seat):
        raise TurnedDown(replies.A_POST_IS_COMING)
    try:
        message, name = _message(state, seat, form), state.name_of(seat)
    except Refusal:
        raise TurnedDown(replies.NOT_OFFERED) from None
    earlier = [entry.pm for step in match.journal.steps for entry in step.entries if isinstance(entry, e.Arrived)]
    number, order = min([0, *earlier]) - 1, message.picked
    arrived = e.Arrived(
        pm=number,
        author=name,
        text=message.text,
        at=match.now,
        phases=state.phases_begun,
        sent=match.now,
        fingerprint=sha256(seat, number)[:HASH_CHARS],
        picked=e.Picked(order.does, order.verb, order.targets, order.text) if order else None,
    )
    match.move, match.by, match.did = "read", name, f"{name} sent this from their page: {message.text}"
    match.record(arrived)
    found = InboxRead([], [])
    arrivals.take_one(match, arrived, found)
    read = found.pms[0]
    if not read.entered:
        raise TurnedDown(replies.turned_down(read.words, read.replies))
    return replies.to_a_player(read.replies)


def _would_show_what_is_untold(state: State, told: State, seat: str) -> bool:
    """Any true answer would. A night that has stopped at another's question must look like one that is over."""
    if _phase(state) != _phase(told) or state.living() != told.living():
        return True
    return state.phase.closed is not None and not _question(state, seat)


def _message(state: State, seat: str, form: Form) -> SentPm:
    if form.item:
        taker = state.name_of(seats.named(state, form.names[0] if form.names else ""))
        return SentPm(f"give {form.copies} {tidy(form.item)} to {taker}")
    ability = abilities.of_seat(state, seat).get(form.verb)
    if not form.verb or (ability and ability.has(ByHand) and form.does == "order"):
        return SentPm(clean(form.text).strip() or form.does)
    return player_pm.picked(state, seat, form.does, form.verb, form.names, tidy(clean(form.text)))
