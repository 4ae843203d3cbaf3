"""The night board, and the forms for orders and answers."""

from flask import request

from gmtool.engine.abilities.orders import Order
from gmtool.engine.journal.entries import Does
from gmtool.errors import Refusal
from gmtool.language.orders.refusals import OnlyAPleasantry
from gmtool.match import advancing, requests, seats, secret_status
from gmtool.match.lookups import NoSuchPost
from gmtool.match.match import Match
from gmtool.match.orders import held_pms, inbox, player_pm, team_orders
from gmtool.match.orders.enter_orders import Acted, SentPm
from gmtool.match.orders.held_pms import HeldPm
from gmtool.match.orders.inbox import PmRead
from gmtool.match.orders.refusals import NotForTheSender, ReadBefore, SentBeforePhase
from gmtool.match.outbox import outbox
from gmtool.match.secret_status import OrderSlot, Secrets, TeamSlot
from gmtool.publish import labels
from gmtool.text import plural
from gmtool.values import Value
from gmtool.web import cards, pastes, visit
from gmtool.web.cards import PmCard, ReplyCard
from gmtool.web.news import News
from gmtool.web.registry import action, secret
from gmtool.web.visit import chosen, sent, ticked
from gmtool.web.wording import worded

BUTTONS: dict[str, Does] = {"pass": "pass", "cancel": "cancel"}
# Nothing can be lost by letting these go.
NEEDS_NOTHING = (ReadBefore, SentBeforePhase, OnlyAPleasantry)


class Board(Value):
    secrets: Secrets
    slots: list[OrderSlot]
    team_slots: list[TeamSlot]
    held: list[HeldPm]
    # Replies to orders that were not entered.
    unsent: list[PmCard]


def _board(match: Match) -> Board:
    state = match.state
    replies = [] if state.delivery.connection else outbox.replies_waiting(state)
    return Board(
        secrets=secret_status.secrets_of(state),
        slots=secret_status.order_slots(state),
        team_slots=secret_status.team_slots(state),
        held=held_pms.all_waiting(state),
        unsent=[cards.pm_card(match, [pm]) for pm in replies],
    )


def _entered(match: Match, acted: Acted) -> ReplyCard:
    reply = player_pm.reply_pm(match, acted.seat, worded(*acted.replies))
    return ReplyCard(acted.name, acted.text, cards.paper(match, reply, pm=True))


def _news(match: Match, acted: Acted) -> News:
    return News(secret_notes=acted.notes, replies=[_entered(match, acted)])


@action
def pms(match: Match) -> News:
    found = inbox.read(match, pastes.posts(match, of_pms=True), late=ticked("late"))
    cards = [_card(match, pm) for pm in found.pms]
    # Even how many there were is a secret.
    told = f"Entered {found.entered} of {plural(len(cards), 'PM')}." if visit.wants_secrets() else "The PMs are read."
    return News([told], found.notes, replies=cards)


def _card(match: Match, pm: PmRead) -> ReplyCard:
    """One that was not entered is also kept, until the GM has dealt with it."""
    if isinstance(pm.outcome, Acted):
        return ReplyCard(pm.sender, pm.text, _entered(match, pm.outcome).paper)
    if not pm.held and not isinstance(pm.outcome, NEEDS_NOTHING):
        if pm.replies:
            player_pm.turn_down(match, pm.seat, pm.text, worded(*pm.replies))
        else:
            requests.keep_unread(match, pm.sender or "Someone", f"{pm.text} (Not entered. {worded(pm.outcome)})")
    return ReplyCard(pm.sender, pm.text, None, pm.outcome)


@action
def act(match: Match) -> News:
    match.need_play()
    state, player = match.state, chosen("player")
    team = seats.team_named(state, player)
    seat = "" if team else seats.named(state, player)
    if sent("verb"):
        does = BUTTONS.get(sent("does"), "order")
        message = player_pm.picked(state, seat, does, sent("verb"), request.form.getlist("target"))
    else:
        message = player_pm.typed(match, sent("words"), sent("at"), ticked("late"), ticked("standing"), sent("after"))
    if team:
        return _news(match, team_orders.enter(match, team, message))
    try:
        return _news(match, player_pm.enter(match, seat, message))
    except Refusal as refusal:
        if match.entries or isinstance(refusal, NoSuchPost | NotForTheSender):
            raise
        player_pm.turn_down(match, seat, message.text, worded(refusal))
        return News(refusal=refusal)


@action
def act_as_a_team(match: Match) -> News:
    match.need_play()
    state, verb = match.state, sent("verb")
    team = team_orders.by_id(state, sent("team"))
    order = (
        Order("pass", verb) if sent("does") == "pass" else Order("order", verb, (seats.named(state, chosen("target")),))
    )
    message = SentPm(labels.order(verb, state.names_of(order.targets)), picked=order)
    return _news(match, team_orders.enter(match, team, message))


@action
def rule_on_pm(match: Match) -> News:
    if ticked("ignore"):
        return secret(held_pms.dismiss(match, visit.number()).notes)
    acted = held_pms.enter_as(match, visit.number(), sent("pick") or sent("words"))
    held_pms.tell_the_sender(match, acted, worded(*acted.replies))
    return _news(match, acted)


@action
def answer(match: Match) -> News:
    return secret(advancing.answer(match, chosen("target")).notes)
