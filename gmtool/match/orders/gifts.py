"""Gifts that a player sends beside their other orders. A refusal here is fit to send back."""

from collections.abc import Sequence
from typing import NamedTuple

from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.refusals import TargetIsOut
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.language.names.roster import Roster
from gmtool.language.orders import gifts
from gmtool.language.orders.gifts import Gift
from gmtool.messages import Audience, Message, quoted
from gmtool.publish import labels, replies
from gmtool.text import without_repeats

GIVE = "give"


class Pledges(NamedTuple):
    entries: list[e.Pledged]
    # What is left of the PM.
    rest: str


class GiftUnclear(Refusal):
    def message(self, to: Audience) -> Message:
        cause = "It is not clear whether that is a gift, or to whom, so none of it was entered."
        return Message(cause, 'Send it all again, with any gift like "give ITEM to NAME".')


class NotHeld(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(f"You have no {quoted(self.typed)} to give.", "Any earlier order still stands.")


class TooFewHeld(Refusal):
    item: str
    count: int

    def message(self, to: Audience) -> Message:
        return Message(f"You have only {self.count} {self.item}.", "Give no more than that.")


class CannotBeGiven(Refusal):
    item: str

    def message(self, to: Audience) -> Message:
        return Message(f"You cannot give away your {self.item}.", "Any earlier order still stands.")


class GiftToSelf(Refusal):
    item: str

    def message(self, to: Audience) -> Message:
        return Message("You cannot give to yourself.", f'To take a gift back, send "keep {self.item}".')


class GiftsAreForNights(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("A gift can be made only at night.", "Send it when the next night is open.")


def known_to(state: State, seat: str) -> list[str]:
    return [item for item in state.holdings(seat) if not state.items[item].hidden]


def read(state: State, seat: str, text: str, pm: int = 0) -> Pledges:
    held = known_to(state, seat)
    if not held:
        return Pledges([], text)
    verbs = {word for verb, ability in abilities.of_seat(state, seat).items() for word in (verb, *ability.also)}
    found = gifts.split(text, held, verbs, Roster(state.known_as(), state.gone()))
    if found.is_unclear:
        raise GiftUnclear()
    if found.gifts and not state.takes_orders():
        raise GiftsAreForNights()
    items = without_repeats(gift.item for gift in found.gifts)
    return Pledges([_pledge(state, seat, item, found.gifts, pm) for item in items], found.rest)


def of_something_else(text: str) -> NotHeld | None:
    """For a PM that gave no order. It is the same whether or not anyone has such a thing."""
    gift = gifts.ANY_GIFT.match(text)
    return NotHeld(gift["item"]) if gift else None


def _pledge(state: State, seat: str, item: str, every: Sequence[Gift], pm: int) -> e.Pledged:
    has = state.count_of(seat, item)
    shares = [e.Share(gift.seat, gift.amount or has) for gift in every if gift.item == item and gift.amount != 0]
    for share in shares:
        if state.items[item].fixed:
            raise CannotBeGiven(item)
        if share.seat == seat:
            raise GiftToSelf(item)
        if state.seats[share.seat].out:
            raise TargetIsOut(GIVE, state.name_of(share.seat))
    if sum(share.count for share in shares) > has:
        raise TooFewHeld(item, has)
    return e.Pledged(seat, item, tuple(shares), pm)


def is_overtaken(state: State, pledge: e.Pledged) -> bool:
    earlier = state.phase.pledges.get((pledge.seat, pledge.item))
    return earlier is not None and 0 < pledge.pm < earlier.pm


def replies_to(state: State, pledge: e.Pledged) -> list[replies.Reply]:
    """Before it is recorded."""
    if is_overtaken(state, pledge):
        return [replies.LaterOrderStands()]
    if not pledge.shares:
        return [replies.GiftWithdrawn(pledge.item)]
    found: list[replies.Reply] = [replies.GiftIsIn(state.phase.id, labels.gift(state, pledge))]
    earlier = state.phase.pledges.get((pledge.seat, pledge.item))
    if earlier and earlier.shares and earlier.shares != pledge.shares:
        found.append(replies.OrderReplaced(labels.gift(state, earlier)))
    return found


def all_withdrawn(state: State, seat: str, pm: int) -> list[e.Pledged]:
    return [e.Pledged(seat, pledge.item, pm=pm) for pledge in state.pledges_of(seat)] if state.takes_orders() else []
