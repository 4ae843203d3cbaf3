"""An order that is given by day. It is resolved at once, and a death has its own post and its place in the thread."""

from dataclasses import replace
from datetime import datetime, timedelta

from gmtool.engine import quarries, turns
from gmtool.engine.abilities import orders
from gmtool.engine.abilities.effects.effect import Resolution
from gmtool.engine.abilities.orders import Order
from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.post_labels import post_called
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import day_orders
from gmtool.errors import Refusal
from gmtool.match import lookups
from gmtool.match.match import Match
from gmtool.match.orders import refusals
from gmtool.match.orders.refusals import NotForTheSender
from gmtool.match.outbox import announcements
from gmtool.match.outbox.announcements import LeavesAMajority
from gmtool.match.thread import roster_timing
from gmtool.messages import Audience, Message
from gmtool.publish import labels, private, public, replies, story
from gmtool.publish.public_views import Notice

# Many forums show no seconds.
TOO_CLOSE_TO_TELL = timedelta(minutes=1)


class DayIsOver(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("The day's vote has already ended.", "Send it when the next day is open.")


class DayMayBeOver(NotForTheSender):
    hammer: int | str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"name the post that it came after: {to.gmtool} act NAME WORDS --after POST",
            console="enter it under “PMs from players, and orders by day”, with the post that it came after",
        )
        cause = f"The day's vote has already ended, at {post_called(self.hammer)}, and this order may have come first."
        return Message(cause, f"If it did, {how}.")


class NothingToPassOn(Refusal):
    verb: str

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.verb}" is carried out as soon as it is sent.', "To pass, send nothing.")


def check(match: Match, seat: str, order: Order, sent: datetime | None, late: bool, after: str) -> None:
    state = match.state
    if order.does != "order":
        raise NothingToPassOn(order.verb)
    if refusal := orders.illegal(state, seat, order):
        raise refusal
    if not state.open_ballot():
        raise DayIsOver()
    if hammer := ballot.count(state, state.phase).majority:
        _need_before(state, hammer, sent, after)
    if sent and sent > state.phase.deadline and not late:
        raise refusals.SentTooLate()


def _need_before(state: State, hammer: e.Vote, sent: datetime | None, after: str) -> None:
    """The votes may only have been read first."""
    if not hammer.seat:
        raise DayIsOver()
    post = lookups.find_post(state, str(hammer.post))
    if after:
        items = state.ledger.items
        if items.index(lookups.find_post(state, after)) >= items.index(post):
            raise DayIsOver()
    elif not sent or not post.sent or abs(sent - post.sent) < TOO_CLOSE_TO_TELL:
        raise DayMayBeOver(post.label)
    elif sent > post.sent:
        raise DayIsOver()


def carry_out(match: Match, seat: str, order: Order, sent: datetime | None, after: str) -> replies.Reply:
    state = match.state
    _record(match, day_orders.resolve(state, seat, order), sent, after)
    return replies.OrderIsDone(labels.as_sent(state, order))


def answer(match: Match, question: e.Question, choice: str, sent: datetime | None, after: str) -> None:
    _record(match, day_orders.resolve_parting(match.state, question, choice), sent, after)


def _record(match: Match, outcome: Resolution, sent: datetime | None, after: str) -> None:
    state = match.state
    before = announcements.Before(state)
    had_a_majority = bool(public.majority_on(state))
    first, weights = len(match.entries), {seat: state.weight(seat) for seat in state.living()}
    match.record(e.Explained(tuple(story.told(line).text for line in outcome.lines)), *outcome.entries)
    removed = [entry for entry in outcome.entries if isinstance(entry, e.Removed)]
    if removed:
        turns.end_if_decided(match)
    match.record(*quarries.still_needed(state))
    notice = Notice(killed=[public.leaver(state, entry) for entry in removed], news=public.news(state, outcome.entries))
    named = [each.name for each in notice.killed] + notice.news.duel
    line = roster_timing.line_of(match, notice, named[0]) if named else ""
    if named or any(state.weight(seat) != weight for seat, weight in weights.items()):
        match.warnings += roster_timing.place(match, len(match.entries) - first, after, line, sent)
    majority = public.majority_on(state) if removed else ""
    if majority and not had_a_majority:
        match.warnings.append(LeavesAMajority(majority))
    if notice != Notice():
        match.publish(replace(notice, majority=majority))
    announcements.tell_the_players(match, state.phase, outcome.entries, before)
    if state.over:
        announcements.the_end(match)
        return
    for question in outcome.unasked:
        match.queue(private.prompt(state, question))
