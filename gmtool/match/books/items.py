"""Who holds what. All of it is secret."""

from gmtool import limits
from gmtool.engine import quarries
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal, SecretRefusal
from gmtool.match import seats
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.orders import standing_orders
from gmtool.match.outbox import item_news
from gmtool.match.setup import item_kinds
from gmtool.messages import Audience, Message, Note, quoted
from gmtool.text import so_many
from gmtool.values import Value


class ItemRow(Value):
    name: str
    # The name of the role that it lends.
    role: str
    about: str
    fixed: bool
    hidden: bool
    on_leaving: str
    described: str
    # How many each player has.
    holders: dict[str, int]

    @property
    def held_by(self) -> str:
        return (
            ", ".join(name if count == 1 else f"{name} ({count})" for name, count in self.holders.items()) or "nobody"
        )


class NotACount(Refusal):
    typed: str

    def message(self, to: Audience) -> Message:
        return Message(
            f"{quoted(self.typed)} is not a count.", f"A player holds from 1 to {limits.ITEMS:,} of a thing."
        )


class HasTooFew(SecretRefusal):
    name: str
    item: str
    count: int

    def message(self, to: Audience) -> Message:
        has = f"only {self.count}" if self.count else "no"
        return Message(f"{self.name} has {has} {self.item}.", "A count never goes below nothing.")


class NotDealtYet(Refusal):
    def message(self, to: Audience) -> Message:
        remedy = "To have a player start with it, put it in the holds column of the cast."
        return Message("Items are handed out once the match has started.", remedy)


class SamePlayer(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("That is the same player twice.", "Name who has it, and then who gets it.")


def listed(state: State) -> list[ItemRow]:
    return [
        ItemRow(
            name,
            state.rules.roles[item.lends].name if item.lends else "",
            item.about,
            item.fixed,
            item.hidden,
            item.on_leaving,
            item_kinds.described(state, name),
            {state.name_of(seat): count for seat in state.living() if (count := state.count_of(seat, name))},
        )
        for name, item in state.items.items()
    ]


def give(match: Match, player: str, typed: str, count: str = "1") -> Done:
    taker = _holder(match, player)
    item, found = item_kinds.known_or_new(match, typed)
    passed = e.Passed(item, _count(count), taker=taker, until=match.state.end_of(match.state.items[item]))
    return _pass(match, passed, f"gives {so_many(passed.count, item)} to {match.state.name_of(taker)}", found)


def take(match: Match, player: str, typed: str, count: str = "1") -> Done:
    giver = _holder(match, player)
    passed = e.Passed(item_kinds.find(match.state, typed), _count(count), giver)
    return _pass(match, passed, f"takes {so_many(passed.count, passed.item)} from {match.state.name_of(giver)}", [])


def move(match: Match, source: str, target: str, typed: str, count: str = "1") -> Done:
    giver, taker = _holder(match, source), _holder(match, target)
    if giver == taker:
        raise SamePlayer()
    passed = e.Passed(item_kinds.find(match.state, typed), _count(count), giver, taker)
    names = match.state.names_of([giver, taker])
    return _pass(match, passed, f"moves {so_many(passed.count, passed.item)} from {names[0]} to {names[1]}", [])


def _holder(match: Match, player: str) -> str:
    if not match.state.deal:
        raise NotDealtYet()
    match.need_play()
    return seats.living(match.state, player)


def _count(typed: str) -> int:
    if not typed.isdecimal() or len(typed) > len(str(limits.ITEMS)) or not 0 < int(typed) <= limits.ITEMS:
        raise NotACount(typed)
    return int(typed)


def _pass(match: Match, passed: e.Passed, what: str, found: list[Note]) -> Done:
    state = match.state
    if passed.giver and (has := state.count_of(passed.giver, passed.item)) < passed.count:
        raise HasTooFew(state.name_of(passed.giver), passed.item, has)
    if passed.taker and (total := state.count_of(passed.taker, passed.item) + passed.count) > limits.ITEMS:
        raise NotACount(str(total))
    concerned = [seat for seat in (passed.giver, passed.taker) if seat]
    before = [standing_orders.of(state, seat) for seat in concerned]
    did = f"The GM {what}."
    match.record(passed, e.Explained((did,)))
    match.record(*quarries.still_needed(state))
    item_news.tell_the_holders(match, [passed])
    dropped = [note for each in before for note in standing_orders.keep_what_can_stand(match, each)]
    return match.done(did, *found, *dropped)
