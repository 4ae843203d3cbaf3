"""A player's name, nicknames and other accounts."""

import dataclasses

from gmtool import limits
from gmtool.engine import casting
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.language.setup.signups import look_alike
from gmtool.match import seats
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox import player_links, renamed_players
from gmtool.match.thread import reread_posts
from gmtool.messages import QUOTED_CHARS, Audience, Message, Note, suggest
from gmtool.text import account, fold, is_among, looks_blank, shorten, tidy

# What is left of a letter that was saved in the wrong encoding.
UNREADABLE = "\ufffd"


class NotAName(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        remedy = f"Use 1 to {limits.NAME_CHARS} readable characters."
        return Message(f'"{shorten(self.name, QUOTED_CHARS)}" cannot be a name.', remedy)


class NameIsAVote(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.name}" would be read as a kind of vote.', "Enter them under another name.")


class PlayerAndGm(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} cannot be both a player and the GM.", "Take them off one of the two lists.")


class AlreadyListed(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        one_seat_each = "Nobody takes a second seat: check the name."
        return Message(f"{self.name} is on the list already.", one_seat_each)


class StandsForAnother(Refusal):
    name: str
    holder: str

    def message(self, to: Audience) -> Message:
        one_seat_each = "Nobody takes a second seat: check the name."
        return Message(f"{self.name} already stands for {self.holder}.", one_seat_each)


class LooksAlike(Refusal):
    name: str
    other: str

    def message(self, to: Audience) -> Message:
        remedy = "Enter one of them under a name that differs in more than case, accents or punctuation."
        return Message(f'"{self.name}" and "{self.other}" would be confused in a vote.', remedy)


class NoSuchAlias(Refusal):
    name: str
    typed: str
    aliases: list[str]

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.typed}" is no nickname of {self.name}.', suggest(self.typed, self.aliases))


class LinkEnded(Note):
    name: str

    def worded(self, to: Audience) -> str:
        return f"The link to their own page no longer works, so give {self.name} a new one."


def new_name(state: State, typed: str, own_seat: str = "") -> str:
    """A name that no vote or post could mistake for another seat's."""
    name = tidy(typed).removeprefix("@")
    if looks_blank(name) or len(name) > limits.NAME_CHARS or UNREADABLE in name:
        raise NotAName(name)
    if fold(name) in (e.ABSTAIN, e.UNVOTE):
        raise NameIsAVote(name)
    if is_among(name, state.gms):
        raise PlayerAndGm(name)
    for seat in state.seats.values():
        if seat.id == own_seat:
            continue
        if name == seat.id and name not in seat.names and not state.deal:
            raise StandsForAnother(name, seat.name)
        for other in seat.names:
            if account(other) == account(name) and other == seat.name:
                raise AlreadyListed(name)
            if account(other) == account(name):
                raise StandsForAnother(name, seat.name)
            if look_alike(name, other):
                raise LooksAlike(name, other)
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
        raise NoSuchAlias(seat.name, tidy(typed), seat.aliases)
    match.record(*(e.Unaliased(seat.id, each) for each in fitting))
    return match.done(f'"{fitting[0]}" no longer means {seat.name}.', *reread_posts.reread(match))


def rename(match: Match, player: str, typed: str) -> Done:
    state = match.state
    seat = seats.named(state, player)
    old, new = state.name_of(seat), new_name(state, typed, own_seat=seat)
    if is_among(new, state.seats[seat].earlier):
        raise StandsForAnother(new, old)
    # A name that has posted in the sign-up thread is no misspelling.
    if new != old and not state.deal and account(old) not in state.wishes:
        return _respell(match, seat, new)
    if new != old:
        match.record(e.Renamed(seat, new))
        renamed_players.in_unsent_pms(match, old, new)
    return match.done(f"{old} is now called {new}.", *reread_posts.reread(match))


def pass_the_row_on(match: Match, seat: str, name: str) -> None:
    """Before the start, the cast's row that was fixed to the seat goes by the new name."""
    state = match.state
    is_theirs = [casting.is_fixed_to(state, row, seat) for row in state.cast]
    if any(is_theirs):
        rows = (
            dataclasses.replace(row, player=name) if own else row
            for row, own in zip(state.cast, is_theirs, strict=True)
        )
        match.record(e.Recast(tuple(rows)))


def _respell(match: Match, seat: str, new: str) -> Done:
    old = match.state.name_of(seat)
    pass_the_row_on(match, seat, new)
    match.record(e.Respelt(seat, new))
    had_a_link = player_links.end(match, seat)
    return match.done(f"{old} is now called {new}.", *([LinkEnded(new)] if had_a_link else []))
