"""A player's name, nicknames and other accounts."""

from gmtool import limits
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.language.setup.signups import look_alike
from gmtool.match import refusals, seats
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox import renamed_players
from gmtool.match.thread import reread_posts
from gmtool.text import account, fold, is_among, looks_blank, tidy

# What is left of a letter that was saved in the wrong encoding.
UNREADABLE = "\ufffd"


def new_name(state: State, typed: str, own_seat: str = "") -> str:
    """A name that no vote or post could mistake for another seat's."""
    name = tidy(typed).removeprefix("@")
    if looks_blank(name) or len(name) > limits.NAME_CHARS or UNREADABLE in name:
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


def alias(match: Match, player: str, typed: str, is_account: bool = False) -> Done:
    state = match.state
    seat = seats.named(state, player)
    nickname = new_name(state, typed, own_seat=seat)
    if not is_among(nickname, state.accounts() if is_account else state.seats[seat].names):
        match.record(e.Aliased(seat, nickname, is_account))
    return match.done(f'"{nickname}" now means {state.name_of(seat)}.', *reread_posts.reread(match))


def cast_as(match: Match, player: str, typed: str) -> Done:
    state = match.state
    seat = seats.named(state, player)
    character = new_name(state, typed, own_seat=seat)
    match.record(e.Aliased(seat, character, character=True))
    return match.done(f"{state.name_of(seat)} plays {character}.", *reread_posts.reread(match))


def drop_alias(match: Match, player: str, typed: str) -> Done:
    state = match.state
    seat = state.seats[seats.named(state, player)]
    fitting = [each for each in seat.aliases if account(each) == account(typed)]
    if not fitting:
        raise refusals.NoSuchAlias(seat.name, tidy(typed), seat.aliases)
    match.record(*(e.Unaliased(seat.id, each) for each in fitting))
    return match.done(f'"{fitting[0]}" no longer means {seat.name}.', *reread_posts.reread(match))


def rename(match: Match, player: str, typed: str) -> Done:
    state = match.state
    seat = seats.named(state, player)
    old, new = state.name_of(seat), new_name(state, typed, own_seat=seat)
    if is_among(new, state.seats[seat].earlier):
        raise refusals.StandsForAnother(new, old)
    if new != old:
        match.record(e.Renamed(seat, new))
        renamed_players.in_unsent_pms(match, old, new)
    return match.done(f"{old} is now called {new}.", *reread_posts.reread(match))
