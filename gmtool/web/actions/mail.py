"""The forms for PMs that the GM sends by hand."""

from flask import request

from gmtool.match import seats
from gmtool.match.match import Match
from gmtool.match.outbox import outbox
from gmtool.match.players import activity
from gmtool.web.actions.table import action, secret
from gmtool.web.views import News
from gmtool.web.visit import chosen, sent


@action
def mark_sent(match: Match) -> News:
    """It gives no notice, which would move the next player's button to under the pointer."""
    seat = seats.named(match.state, sent("player")) if sent("player") else ""
    outbox.mark_sent(match, seat, only=request.form.getlist("item") or None)
    return News()


@action
def mark_unsent(match: Match) -> News:
    outbox.mark_unsent(match, seats.named(match.state, chosen("player")))
    return News()


@action
def drop_pm(match: Match) -> News:
    return secret(outbox.withdraw_pm(match, sent("item")).notes)


@action
def remind(match: Match) -> News:
    return secret(activity.queue_reminders(match).notes, "Any reminders are in the outbox.")
