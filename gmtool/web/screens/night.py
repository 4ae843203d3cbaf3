"""The night board, and the forms for orders and answers."""

from flask import request

from gmtool.engine.journal.entries import Does
from gmtool.match import advancing, meanwhile, secret_status
from gmtool.match.match import Match
from gmtool.match.orders import held_pms, inbox, player_pm, team_orders
from gmtool.match.orders.enter_orders import Acted
from gmtool.match.orders.follow_up import PmRead
from gmtool.match.orders.held_pms import HeldPm
from gmtool.match.outbox import outbox
from gmtool.match.secret_status import OrderSlot, Secrets, TeamSlot
from gmtool.text import plural
from gmtool.values import Value
from gmtool.web import cards, pastes, this_request
from gmtool.web.cards import PmCard, ReplyCard
from gmtool.web.news import News
from gmtool.web.registry import about, action, secret
from gmtool.web.this_request import chosen, sent, ticked

BUTTONS: dict[str, Does] = {"pass": "pass", "cancel": "cancel"}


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
    return ReplyCard(acted.name, acted.text, cards.paper(match, player_pm.reply_pm(match, acted), pm=True))


def _news(match: Match, acted: Acted) -> News:
    return News(secret_notes=acted.notes, replies=[_entered(match, acted)])


@action
def pms(match: Match) -> News:
    found = inbox.read(match, pastes.posts(match, of_pms=True), late=ticked("late"))
    cards = [_card(match, pm) for pm in found.pms]
    # Even how many there were is a secret.
    told = (
        f"Entered {found.entered} of {plural(len(cards), 'PM')}."
        if this_request.wants_secrets()
        else "The PMs are read."
    )
    return News([told], found.notes, replies=cards)


def _card(match: Match, pm: PmRead) -> ReplyCard:
    if isinstance(pm.outcome, Acted):
        return ReplyCard(pm.sender, pm.text, _entered(match, pm.outcome).paper)
    return ReplyCard(pm.sender, pm.text, None, pm.outcome)


@action
@about(lambda: meanwhile.a_player(sent("player")))
def act(match: Match) -> News:
    player = chosen("player")
    if sent("verb"):
        does = BUTTONS.get(sent("does"), "order")
        acted = player_pm.pick(match, player, does, sent("verb"), request.form.getlist("target"), sent("text"))
    else:
        late, standing = ticked("late"), ticked("standing")
        acted = player_pm.act(match, player, sent("words"), sent("at"), late, standing, sent("after"))
    return _news(match, acted)


@action
@about(lambda: meanwhile.the_outcome)
def act_as_a_team(match: Match) -> News:
    target = None if sent("does") == "pass" else chosen("target")
    return _news(match, team_orders.pick(match, sent("team"), sent("verb"), target))


@action
def rule_on_pm(match: Match) -> News:
    if ticked("ignore"):
        return secret(held_pms.dismiss(match, this_request.number()).notes)
    acted = held_pms.enter_as(match, this_request.number(), sent("pick") or sent("words"))
    return _news(match, acted)


@action
def answer(match: Match) -> News:
    return secret(advancing.answer(match, chosen("target")).notes)
