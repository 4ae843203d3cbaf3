"""The PMs that the GM sends by hand."""

from flask import request

from gmtool.errors import Refusal
from gmtool.match import seats, secret_status
from gmtool.match.match import Match
from gmtool.match.outbox import outbox
from gmtool.match.players import activity
from gmtool.messages import Note
from gmtool.publish import private
from gmtool.values import Value
from gmtool.web import this_request
from gmtool.web.cards import Paper, PmCard, paper, pm_card
from gmtool.web.news import News
from gmtool.web.registry import View, action, screen, secret
from gmtool.web.this_request import chosen, sent


class Knowledge(Value):
    name: str
    paper: Paper


class Outbox(View):
    cards: list[PmCard]
    earlier: list[PmCard]
    knowledge: Knowledge | None = None
    awaits_a_ruling: bool = False
    publish_first: Note | None = None


@screen("outbox")
def outbox_screen(match: Match, secrets: bool) -> Outbox:
    """A card that is ticked off stays where it is, so that a second click finds no other."""
    if not secrets:
        return Outbox([], [])
    state, just_sent = match.state, outbox.just_marked(match)
    cards, earlier = [], []
    for seat in outbox.readers(state):
        every = outbox.pms(state, seat, history=True)
        in_hand = outbox.pms(state, seat) or [pm for pm in every if pm.id in just_sent]
        if in_hand:
            cards.append(pm_card(match, in_hand))
        if rest := [pm for pm in every if pm not in in_hand]:
            earlier.append(pm_card(match, rest))
    return Outbox(
        cards,
        earlier,
        _what_they_know(match),
        secret_status.awaits_a_ruling(state),
        outbox.post_to_come_first(match, outbox.pms(state)),
    )


def _what_they_know(match: Match) -> Knowledge | None:
    try:
        match.need_dealt()
        seat = seats.named(match.state, this_request.asked("knows")) if this_request.asked("knows") else ""
    except Refusal:
        return None
    if not seat:
        return None
    text = match.pm_text(private.status(match.state, seat))
    return Knowledge(match.state.name_of(seat), paper(match, text, pm=True))


@action
def mark_sent(match: Match) -> News:
    """It gives no notice, which would move the next player's button to under the pointer."""
    seat = seats.reader_named(match.state, sent("player")) if sent("player") else ""
    outbox.mark_sent(match, seat, only=request.form.getlist("item") or None)
    return News()


@action
def mark_unsent(match: Match) -> News:
    outbox.mark_unsent(match, seats.reader_named(match.state, chosen("player")))
    return News()


@action
def drop_pm(match: Match) -> News:
    return secret(outbox.withdraw_pm(match, sent("item")).notes)


@action
def remind(match: Match) -> News:
    return secret(activity.queue_reminders(match).notes, "Any reminders are in the outbox.")
