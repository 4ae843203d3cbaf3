"""Putting an old night right. What was private is corrected, and what was announced is never rewritten."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.orders import Order
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import Phase, State
from gmtool.errors import Refusal, SecretRefusal
from gmtool.language.orders.order_reader import OrderReader
from gmtool.match import seats
from gmtool.match.books import differences, old_nights
from gmtool.match.books.differences import Difference, Overrule
from gmtool.match.match import Match
from gmtool.match.notes import Did
from gmtool.match.orders import gifts, standing_orders
from gmtool.match.outbox import item_news
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels, private, story
from gmtool.publish.private_views import Correction
from gmtool.text import clean, listing

Kind = TypeVar("Kind", e.Learned, e.Spent, e.Passed, e.Linked, e.Aimed, e.Described, e.Assigned)


@dataclass
class Amendment:
    """Secret."""

    private: list[Difference] = field(default_factory=list)
    # These are not applied.
    public: list[Overrule] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


class NoSuchNight(Refusal):
    number: int
    over: list[str]

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"For tonight's orders, use {to.gmtool} act.", console="Tonight's orders go on the night board."
        )
        choices = f"Choose Night {listing(self.over, 'or')}." if self.over else ""
        return Message(f"gmtool has not resolved a Night {self.number} in this match.", f"{choices} {how}".strip())


class WasOutThen(SecretRefusal):
    name: str
    number: int

    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} was out of the game on Night {self.number}.", "Check the player and the night.")


class CouldNotBeSent(SecretRefusal):
    number: int
    why: Refusal

    def message(self, to: Audience) -> Message:
        return Message(f"On Night {self.number} that would have been refused:", self.why.message(to).cause)


def nights(state: State) -> list[Phase]:
    """Those that can be amended."""
    return [phase for phase in state.phases[:-1] if phase.kind == "night"]


def preview(real: Match, player: str, words: str, number: int) -> Amendment:
    found = amend(Match(real.journal.replayed(real.entries), real.path, real.now), player, words, number, real)
    return replace(found, notes=[note for note in found.notes if not isinstance(note, Did)])


def amend(match: Match, player: str, words: str, number: int, history: Match | None = None) -> Amendment:
    """`history` has the steps, if `match` is only a copy to try it on."""
    match.need_play()
    state = match.state
    night = next((phase for phase in nights(state) if phase.number == number), None)
    if not night:
        raise NoSuchNight(number, [str(phase.number) for phase in nights(state)])
    seat = seats.named(state, player)
    then = old_nights.before_its_dawn((history or match).journal, number)
    if then.seats[seat].out:
        raise WasOutThen(state.name_of(seat), number)
    try:
        amendment = _read(then, seat, clean(words), match)
    except Refusal as refusal:
        raise CouldNotBeSent(number, refusal) from None
    gone = [removed.seat for removed in night.removed if not then.seats[removed.seat].out]
    before = old_nights.resolved(then, gone).outcome
    old_nights.put_in(then, amendment)
    unforced, after = old_nights.resolved(then), old_nights.resolved(then, gone).outcome

    found = Amendment(public=differences.not_applied(state, then, gone, before, unforced.outcome))
    found.notes += [differences.NotAsked(state.name_of(each.seat), each.verb) for each in unforced.unasked]
    lines = tuple(story.told(line).text for line in after.lines)
    _correct_results(match, found, replace(amendment, story=lines), before.entries, after.entries)
    standing = [standing_orders.of(state, each) for each in state.living()]
    _correct_uses(match, found, then, before.entries, after.entries)
    _correct_items(match, found, gone, before.entries, after.entries)
    _correct_what_was_made(match, found, before.entries, after.entries)
    _correct_assignments(match, number, before.entries, after.entries)
    found.notes += [note for each in standing for note in standing_orders.keep_what_can_stand(match, each)]
    found.notes.insert(0, *match.done(f"Amended Night {number}. {state.name_of(seat)}: {words}").notes)
    return found


def _read(then: State, seat: str, words: str, match: Match) -> e.Amended:
    closed, then.phase.closed = then.phase.closed, None
    reader = OrderReader(then, seat, list(orders.available(then, seat)), None, {})
    wanted, rest = reader.without_messages(words)
    pledges = gifts.read(then, seat, rest)
    if pledges.rest or not (pledges.entries or wanted):
        wanted += reader.read(pledges.rest)
    sent, answers = list[e.Ordered](), list[e.Prepared]()
    for order in wanted:
        ability = abilities.of_seat(then, seat).get(order.verb)
        if ability and ability.is_asked:
            answers.append(e.Prepared(seat, order.verb, "order" if order.does == "order" else "pass", order.targets))
        else:
            _check(then, seat, order)
            sent.append(e.Ordered(seat, order.does, match.now, order.verb, order.targets, waived=True, text=order.text))
    then.phase.closed = closed
    return e.Amended(then.phase.number, tuple(sent), tuple(pledges.entries), tuple(answers))


def _check(then: State, seat: str, order: Order) -> None:
    if order.verb in abilities.of_seat(then, seat) and (refusal := orders.illegal(then, seat, order)):
        raise refusal


def _of(kind: type[Kind], entries: Sequence[e.Entry]) -> list[Kind]:
    return [entry for entry in entries if isinstance(entry, kind)]


def _correct_results(
    match: Match, found: Amendment, amendment: e.Amended, before: list[e.Entry], after: list[e.Entry]
) -> None:
    state, night = match.state, next(each.id for each in nights(match.state) if each.number == amendment.night)
    was, now = (
        {seat: [each for each in _of(e.Learned, entries) if each.seat == seat] for seat in state.seats}
        for entries in (before, after)
    )
    corrected = tuple(seat for seat in state.seats if was[seat] != now[seat])
    learned = tuple(each for seat in corrected for each in now[seat])
    match.record(replace(amendment, corrected=corrected, learned=learned, aimed=tuple(_of(e.Aimed, after))))
    match.record(*(link for link in _of(e.Linked, after) if link.circle not in state.circles(link.seat)))
    for seat in corrected:
        told = [[private.finding(state, night, each) for each in results] for results in (was[seat], now[seat])]
        match.queue(Correction(seat, told[1], labels.title(night)))
        found.private.append(differences.ResultChanged(state.name_of(seat), *told))


def _correct_uses(match: Match, found: Amendment, then: State, before: list[e.Entry], after: list[e.Entry]) -> None:
    state, more_spent = match.state, Counter(_of(e.Spent, after))
    more_spent.subtract(_of(e.Spent, before))
    for spent, count in more_spent.items():
        if not count:
            continue
        seat, verb = _where_it_is_now(state, then, spent)
        left = abilities.uses_left(state, seat, verb) if seat else None
        if left is None or left < count:
            found.notes.append(differences.UsesNotCorrected(state.name_of(spent.seat), spent.verb))
        else:
            match.record(e.Granted(seat, verb, left - count))
            found.private.append(differences.UsesChanged(state.name_of(seat), verb, left, left - count))


def _where_it_is_now(state: State, then: State, spent: e.Spent) -> tuple[str, str]:
    """The seat that has that ability today, and its verb there. An item takes its uses with it."""
    lent = abilities.of_seat(then, spent.seat)[spent.verb].lent
    if not lent:
        return (spent.seat, spent.verb) if spent.verb in abilities.of_seat(state, spent.seat) else ("", "")
    holders = {
        seat: verb
        for seat in state.living()
        for verb, each in abilities.of_seat(state, seat).items()
        if each.lent == lent
    }
    if spent.seat in holders:
        return spent.seat, holders[spent.seat]
    return next(iter(holders.items())) if len(holders) == 1 else ("", "")


def _correct_items(
    match: Match, found: Amendment, gone: list[str], before: list[e.Entry], after: list[e.Entry]
) -> None:
    state = match.state
    was, now = (
        Counter(each for each in _of(e.Passed, entries) if each.giver and each.taker) for entries in (before, after)
    )
    # An announced death stands, so what its killer took stays with them, unless another killer now takes it.
    retaken = {(each.giver, each.item) for each in now}
    undone = [each for each in (was - now).elements() if each.giver not in gone or (each.giver, each.item) in retaken]
    back = [replace(each, giver=each.taker, taker=each.giver) for each in undone]
    moved = []
    for passed in _without_detours(back, list((now - was).elements())):
        names = state.names_of([passed.giver, passed.taker])
        if state.holdings(passed.giver).get(passed.item, 0) < passed.count:
            found.notes.append(differences.ItemNotMoved(passed.item, passed.count, *names))
            continue
        moved.append(replace(passed, taker="") if state.seats[passed.taker].out else passed)
        match.record(moved[-1])
        found.private.append(differences.ItemMoved(names[1], passed.item, passed.count, names[0]))
    item_news.tell_the_holders(match, moved)


def _made(entries: list[e.Entry]) -> Counter[tuple[str, str, int]]:
    """What a night put on each seat, less what it took off. Each is by seat, item and end."""
    made = Counter[tuple[str, str, int]]()
    for each in _of(e.Passed, entries):
        if not each.giver:
            made[each.taker, each.item, each.until] += each.count
        elif not each.taker:
            made[each.giver, each.item, each.until] -= each.count
    return made


def _correct_what_was_made(match: Match, found: Amendment, before: list[e.Entry], after: list[e.Entry]) -> None:
    """Marks and inventions. One that has run its course since, or would have, is only reported."""
    state, more = match.state, _made(after)
    more.subtract(_made(before))
    match.record(*(each for each in _of(e.Described, after) if each.name not in state.items))
    changed = []
    for (seat, item, until), count in more.items():
        if not count:
            continue
        has_ended = until and any(
            each.kind == state.items[item].ends and each.number >= until for each in state.phases[:-1]
        )
        if has_ended or state.seats[seat].out or state.count_of(seat, item) + count < 0:
            found.notes.append(differences.CarriedNotCorrected(state.name_of(seat), item, gains=count > 0))
            continue
        changed.append(e.Passed(item, count, taker=seat, until=until) if count > 0 else e.Passed(item, -count, seat))
        match.record(changed[-1])
        found.private.append(differences.CarriedChanged(state.name_of(seat), item, gains=count > 0))
    item_news.tell_the_holders(match, changed)


def _correct_assignments(match: Match, number: int, before: list[e.Entry], after: list[e.Entry]) -> None:
    """Unless a later night has fixed that ability on someone since."""
    for each in _of(e.Assigned, after):
        later = [
            when for verb, when in match.state.seats[each.seat].aimed if verb == each.verb and when.number > number
        ]
        if each not in before and not later:
            match.record(each)


def _without_detours(back: list[e.Passed], forth: list[e.Passed]) -> list[e.Passed]:
    """What went to the wrong player goes straight to the right one, and not by way of its giver."""
    found = []
    for each in back:
        onward = next(
            (other for other in forth if (other.item, other.count, other.giver) == (each.item, each.count, each.taker)),
            None,
        )
        if onward:
            forth.remove(onward)
        found.append(replace(each, taker=onward.taker) if onward else each)
    return [*found, *forth]
