"""Roles go out first, and the clock starts once the players have confirmed them."""

from gmtool.engine import turns
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.thread import post_reader
from gmtool.messages import Audience, Message
from gmtool.publish import labels, public, replies
from gmtool.text import listing


class YetToConfirm(Refusal):
    names: list[str]

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"Wait for them, or begin now: {to.gmtool} next --force",
            console="Wait for them, or begin without waiting.",
        )
        return Message(f"Still to confirm: {listing(self.names)}.", how)


def tick_off(match: Match, seat: str, text: str) -> replies.Reply:
    """Any PM will do, unless it asks for a substitute."""
    state = match.state
    if any(kind == "replace" for kind, _ in post_reader.request_reader(state).in_pm(text)):
        return replies.LeavingNoted()
    if seat not in state.confirmed:
        match.record(e.Acknowledged(seat))
    return replies.RoleConfirmed()


def not_ready(state: State, force: bool) -> YetToConfirm | None:
    waiting = state.unconfirmed()
    return YetToConfirm(state.names_of(waiting)) if waiting and not force else None


def begin(match: Match, force: bool) -> Done:
    state = match.state
    if refusal := not_ready(state, force):
        raise refusal
    paragraph, epilogue = state.phase.paragraph, state.phase.epilogue
    match.record(e.Began(match.now, turns.deadline_from(match.now, state.rules, state.phase.kind)))
    match.publish(public.opening(state), paragraph, state.phase.boundary("from"), epilogue=epilogue)
    return match.done(f"Opened: {labels.title(state.phase.id)}.")
