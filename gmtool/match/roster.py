"""The roster: joining, nicknames, substitutes and removals."""

from gmtool import limits
from gmtool.engine import entries as e
from gmtool.engine import outcomes, turns
from gmtool.engine.book import Book
from gmtool.engine.state import State
from gmtool.language.signups import Signup, Signups, look_alike
from gmtool.match import announcing, reading, refusals, seats
from gmtool.match.notes import Done
from gmtool.match.open_match import Match
from gmtool.publish import labels, private, public
from gmtool.publish.private_views import Reminder
from gmtool.publish.public_views import Notice, Substitution
from gmtool.rules.lineup import find_role
from gmtool.text import account, fold, is_among, tidy

# What is left of a letter that was saved in the wrong encoding.
UNREADABLE = "\ufffd"


def _new_name(state: State, typed: str, own_seat: str = "") -> str:
    """A name that no vote or post could mistake for another seat's."""
    name = tidy(typed).removeprefix("@")
    if not fold(name) or len(name) > limits.NAME_CHARS or UNREADABLE in name:
        raise refusals.NotAName(name)
    if fold(name) in (e.ABSTAIN, e.UNVOTE):
        raise refusals.NameIsAVote(name)
    if is_among(name, state.gms):
        raise refusals.PlayerAndGm(name)
    for seat in state.seats.values():
        if seat.id == own_seat:
            continue
        for other in seat.names:
            if account(other) == account(name) and other == seat.name:
                raise refusals.AlreadyListed(name)
            if account(other) == account(name):
                raise refusals.StandsForAnother(name, seat.name)
            if look_alike(name, other):
                raise refusals.LooksAlike(name, other)
    return name


def add(match: Match, signups: Signups) -> Done:
    if match.state.deal:
        raise refusals.TooLateToJoin()
    names = [_join(match, signup) for signup in signups.players]
    return match.done(f"Signed up {', '.join(names)}.", *signups.notes)


def _join(match: Match, signup: Signup) -> str:
    state = match.state
    if len(state.seats) >= limits.PLAYERS:
        raise refusals.TableIsFull()
    if signup.out:
        raise refusals.ListedAsOut(signup.name)
    aliases = tuple(_new_name(state, alias) for alias in signup.aliases)
    earlier = tuple(_new_name(state, holder) for holder in signup.replaces)
    role = find_role(state.rules, signup.role) if signup.role else ""
    name = _new_name(state, signup.name)
    match.record(e.Joined(name, role, aliases, earlier))
    return name


def alias(match: Match, player: str, typed: str, is_account: bool = False) -> Done:
    state = match.state
    seat = seats.named(state, player)
    nickname = _new_name(state, typed, own_seat=seat)
    if not is_among(nickname, state.accounts() if is_account else state.seats[seat].names):
        match.record(e.Aliased(seat, nickname, is_account))
    return match.done(f'"{nickname}" now means {state.name_of(seat)}.', *reading.settle_by_nicknames(match))


def replace(match: Match, player: str, typed: str, flavor: str = "") -> Done:
    state = match.state
    seat = seats.living(state, player)
    if state.deal:
        match.need_play()
    old, new = state.name_of(seat), _new_name(state, typed)
    if state.deal:
        match.record(e.Replaced(seat, new))
        match.queue(private.replacement(state, seat))
        question = outcomes.open_question(state)
        if question and question.seat == seat:
            match.queue(private.prompt(state, question))
        match.publish(Notice(replaced=Substitution(old, new)), flavor)
    else:
        match.record(e.Withdrew(seat), e.Joined(new, state.seats[seat].role))
    return match.done(f"{new} replaces {old}.")


def remove(match: Match, player: str, flavor: str = "") -> Done:
    state = match.state
    seat = seats.living(state, player)
    name = state.name_of(seat)
    if state.deal:
        _remove_from_play(match, seat, flavor)
    else:
        match.record(e.Withdrew(seat))
    return match.done(f"Removed {name}.")


def _remove_from_play(match: Match, seat: str, flavor: str) -> None:
    match.need_play()
    state = match.state
    removed = turns.remove_by_gm(match, seat)
    match.publish(Notice(removed=[public.leaver(state, entry) for entry in removed]), flavor)
    if state.over:
        announcing.the_end(match)
    elif state.takes_orders():
        _ask_for_new_orders(match, {entry.seat for entry in removed})


def _ask_for_new_orders(match: Match, gone: set[str]) -> None:
    """Whoever was told that their order is in must hear that it no longer is."""
    state = match.state
    void = [order for order in Book(state).void.values() if not gone.isdisjoint(order.targets)]
    for seat in state.living():
        if own := [order for order in void if order.seat == seat]:
            worded = tuple(labels.order(order.verb, state.names_of(order.targets)) for order in own)
            match.queue(Reminder(seat, owed=[order.verb for order in own], void=worded))
