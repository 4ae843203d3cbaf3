"""What follows from a PM that was read: a reply to its sender, or a request for the GM."""

from gmtool.engine.abilities.refusals import CannotTarget, CannotUse
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.language.orders.refusals import NotAnOrder, OnlyAPleasantry
from gmtool.match.match import Match
from gmtool.match.orders import refusals
from gmtool.match.orders.enter_orders import Acted
from gmtool.match.orders.held_pms import LONGEST_KEPT
from gmtool.match.orders.refusals import NotForTheSender, ReadBefore, SenderIsOut, SentBeforePhase
from gmtool.match.outbox import outbox
from gmtool.messages import ANYONE
from gmtool.publish import private_views, replies
from gmtool.publish.replies import Reply
from gmtool.text import fold, sentences, shorten, tidy
from gmtool.values import Value

LONGEST_SHOWN = 200


class PmRead(Value):
    sender: str
    # Empty for a stranger.
    seat: str
    # All of it.
    words: str
    outcome: Acted | Refusal
    # Its number, if it waits for a ruling.
    held: int | None = None
    # How many things it asks of the GM.
    requests: int = 0

    @property
    def text(self) -> str:
        return shorten(tidy(self.words), LONGEST_SHOWN)

    @property
    def entered(self) -> bool:
        return isinstance(self.outcome, Acted)

    @property
    def replies(self) -> list[Reply | Refusal]:
        """Empty if there is nothing to send back."""
        if isinstance(self.outcome, Acted):
            return self.outcome.replies
        return [] if isinstance(self.outcome, refusals.NotForTheSender) else [self.outcome]


def see_to(match: Match, pm: PmRead, is_pasted: bool) -> None:
    """Nothing that a player sent is left with neither a reply nor the GM's eye on it."""
    if _needs_nothing(match.state, pm, is_pasted):
        return
    if pm.entered or pm.held:
        # Whoever pasted it is shown the reply, or the PM that waits.
        if not is_pasted:
            match.queue(private_views.Reply(pm.seat, replies.to_a_player(pm.replies)))
    elif pm.replies and not isinstance(pm.outcome, NotAnOrder | SenderIsOut):
        _turn_down(match, pm, is_pasted)
    elif not pm.requests:
        why = pm.outcome.message(ANYONE).cause if isinstance(pm.outcome, NotForTheSender) else ""
        keep_for_the_gm(match, pm.sender, pm.words, f"Not entered. {why}" if why else "")


def _needs_nothing(state: State, pm: PmRead, is_pasted: bool) -> bool:
    # A pasted page may well show the PMs of earlier nights.
    if is_pasted and isinstance(pm.outcome, SentBeforePhase):
        return True
    return isinstance(pm.outcome, OnlyAPleasantry | ReadBefore) or _only_confirms(state, pm)


def _only_confirms(state: State, pm: PmRead) -> bool:
    """It gets no thanks, as forums limit how many PMs go in an hour. One that names a player may hold an order."""
    others = [seat.name for seat in state.seats.values() if seat.id != pm.seat]
    return pm.replies == [replies.RoleConfirmed()] and not any(fold(name) in fold(pm.words) for name in others)


def _turn_down(match: Match, pm: PmRead, is_pasted: bool) -> None:
    """The reply waits in the outbox, so that the player does not go on believing that their order is in."""
    reply = private_views.Reply(pm.seat, replies.turned_down(pm.words, pm.replies))
    text = match.pm_text(reply)
    if match.state.seats[pm.seat].left or text in [each.text for each in outbox.pms(match.state, pm.seat)]:
        return
    verb = pm.outcome.verb if isinstance(pm.outcome, CannotUse | CannotTarget) else ""
    match.record(e.Queued(pm.seat, reply.template, text, refuses=True, verb=verb, needs_a_look=is_pasted))


def keep_for_the_gm(match: Match, sender: str, words: str, remark: str) -> None:
    author, text = sender or "Someone", sentences(shorten(words, LONGEST_KEPT), f"({remark})" if remark else "")
    if not any((each.author, each.text) == (author, text) for each in match.state.requests.values()):
        match.record(e.Requested("message", author, text))
