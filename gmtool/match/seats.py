"""The seat that the GM means by a name."""

from gmtool.engine.journal.state import SPECTATOR, State
from gmtool.errors import NoSuch, Refusal, Thing
from gmtool.messages import QUOTED_CHARS, Audience, Message, suggest
from gmtool.text import fold, is_among, listing, shorten, tidy


class UnclearPlayer(Refusal):
    typed: str
    close: list[str]
    everyone: list[str]

    def message(self, to: Audience) -> Message:
        cause = f'No player is clearly called "{shorten(self.typed, QUOTED_CHARS)}".'
        if self.close:
            return Message(cause, f"Did you mean {listing(self.close, 'or')}?")
        return Message(cause, f"The players: {', '.join(self.everyone)}.")


class WasReplaced(Refusal):
    typed: str
    holder: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.typed} has been replaced.", f"The seat is now {self.holder}'s.")


class PlayerIsOut(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        how = to.either(terminal=f"{to.gmtool} status lists those who are in.", console="Choose a player who is in.")
        return Message(f"{self.name} is out of the game.", how)


class NoOwnAbility(Refusal):
    name: str
    typed: str
    choices: list[str]

    def message(self, to: Audience) -> Message:
        cause = f'{self.name} has no ability "{self.typed}" of their own.'
        return Message(cause, suggest(self.typed, self.choices))


def named(state: State, typed: str) -> str:
    """By its holder's name or nickname, or a part of one. A near miss could hand out another's secrets."""
    seat = state.seats[as_in_a_vote(state, typed)]
    if is_among(typed, [*seat.earlier, *seat.old_accounts]):
        raise WasReplaced(tidy(typed), seat.name)
    if not any(fold(typed) in fold(name) for name in (seat.name, *seat.aliases)):
        raise UnclearPlayer(tidy(typed), [seat.name], state.names_of(state.seats))
    return seat.id


def living(state: State, typed: str) -> str:
    seat = named(state, typed)
    if state.seats[seat].out:
        raise PlayerIsOut(state.name_of(seat))
    return seat


def as_in_a_vote(state: State, typed: str) -> str:
    """The seat that some words clearly mean."""
    for key, seat in state.seats.items():
        if seat.name == typed:
            return key
    from gmtool.language.names.roster import Roster, fills

    fit = Roster(state.known_as(), state.gone()).fit(tidy(typed))
    if fit.trust != "sure" or not fills(fit, typed):
        raise UnclearPlayer(tidy(typed), state.names_of(fit.seats), state.names_of(state.seats))
    return fit.seats[0]


def is_a_name(state: State, typed: str) -> bool:
    """A player may be called Sleep or Nobody, and the name then wins over the word."""
    return any(is_among(typed, seat.names) for seat in state.seats.values())


def find_office(state: State, typed: str) -> str:
    offices = state.rules.offices
    for key, each in offices.items():
        if fold(typed) in (fold(key), fold(each.name)):
            return key
    raise NoSuch(Thing.OFFICE, typed, list(offices))


def team_named(state: State, typed: str) -> str:
    """Empty if it is no team's name, or is also a player's."""
    if is_a_name(state, typed):
        return ""
    names = {fold(word): key for key, team in state.rules.teams.items() for word in (team.member, team.name, key)}
    return names.get(fold(typed).removeprefix("the"), "") or names.get(fold(typed), "")


def spectator_named(state: State, typed: str) -> str:
    """What stands for them in place of a seat. Empty if there is none of that name."""
    return next((SPECTATOR + name for name in state.spectators if is_among(typed, [name])), "")


def reader_named(state: State, typed: str) -> str:
    """Anyone who can be sent a PM."""
    return spectator_named(state, typed) or named(state, typed)
