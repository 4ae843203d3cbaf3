"""What the GM must do in a browser, since it failed its rehearsal or has had none."""

from gmtool import remedies
from gmtool.engine.journal.entries import Chore
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.forum import sites
from gmtool.messages import Audience, Message, Note

DOING: dict[Chore, str] = {
    "read-thread": "reading the thread",
    "post": "posting",
    "send-pms": "sending a PM",
    "read-pms": "reading a PM",
}


def rehearse(to: Audience) -> str:
    return to.either(terminal=f"{to.gmtool} connect --rehearse", console="“Rehearse”, under Forum.")


def instead(chore: Chore, to: Audience, item: str = "ID") -> str:
    if chore == "read-thread":
        return remedies.copy_the_page(to)
    if chore == "read-pms":
        return to.either(terminal=f"Copy each PM, and run: {to.gmtool} inbox", console="Paste each PM yourself.")
    if chore == "post":
        return to.either(
            terminal=f"Post it yourself from {to.gmtool} post, and then say so: {to.gmtool} send --done {item}",
            console="Post it yourself, and then press “I have sent it myself”.",
        )
    return to.either(
        terminal=f"Send each yourself: {to.gmtool} pm PLAYER --open --mark-sent",
        console="Send each yourself, from the outbox.",
    )


class ByHand(Refusal):
    chore: Chore
    item: str = "ID"

    def message(self, to: Audience) -> Message:
        cause = f"In the rehearsal on this forum, {DOING[self.chore]} did not work."
        return Message(cause, f"{instead(self.chore, to, self.item).rstrip('.')}. To try again: {rehearse(to)}")


class Unrehearsed(Refusal):
    def message(self, to: Audience) -> Message:
        cause = "On Discourse no PM goes to a player until one to yourself has been sent and read back."
        return Message(cause, f"To do that: {rehearse(to)}")


class LeftToTheGm(Note):
    why: ByHand

    def worded(self, to: Audience) -> str:
        return self.why.worded(to)


class PmsAreNotRead(Note):
    def worded(self, to: Audience) -> str:
        return f"With no login, only the thread is read. {instead('read-pms', to)}"


def for_pms(state: State) -> ByHand | Unrehearsed | None:
    delivery, site = state.delivery, sites.of(state.thread)
    if delivery.has_failed("send-pms"):
        return ByHand("send-pms")
    has_passed = delivery.rehearsed.get("send-pms") and delivery.rehearsed.get("read-pms")
    return Unrehearsed() if delivery.connection and site and site.engine.has_keys and not has_passed else None


def for_posts(state: State, item: str = "ID") -> ByHand | None:
    """One that could not be looked for afterwards is not sent either."""
    delivery = state.delivery
    return ByHand("post", item) if delivery.has_failed("post") or delivery.has_failed("read-thread") else None


def unread(state: State) -> list[Note]:
    """What a reading of the forum leaves out."""
    if not state.delivery.connection:
        return [PmsAreNotRead()] if state.deal else []
    readings: tuple[Chore, ...] = ("read-thread", "read-pms")
    return [LeftToTheGm(ByHand(chore)) for chore in readings if state.delivery.has_failed(chore)]
