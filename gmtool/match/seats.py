"""The seat that the GM means by a name."""

from gmtool.engine.journal.state import State
from gmtool.match import refusals
from gmtool.text import fold, is_among, tidy


def named(state: State, typed: str) -> str:
    """By its holder's name or nickname, or a part of one. A near miss could hand out another's secrets."""
    seat = state.seats[as_in_a_vote(state, typed)]
    if is_among(typed, [*seat.earlier, *seat.old_accounts]):
        raise refusals.WasReplaced(tidy(typed), seat.name)
    if not any(fold(typed) in fold(name) for name in (seat.name, *seat.aliases)):
        raise refusals.UnclearPlayer(tidy(typed), [seat.name], state.names_of(state.seats))
    return seat.id


def living(state: State, typed: str) -> str:
    seat = named(state, typed)
    if state.seats[seat].out:
        raise refusals.PlayerIsOut(state.name_of(seat))
    return seat


def as_in_a_vote(state: State, typed: str) -> str:
    """The seat that some words clearly mean."""
    for key, seat in state.seats.items():
        if seat.name == typed:
            return key
    from gmtool.language.names.roster import Roster, fills

    fit = Roster(state.known_as(), state.gone()).fit(tidy(typed))
    if fit.trust != "sure" or not fills(fit, typed):
        raise refusals.UnclearPlayer(tidy(typed), state.names_of(fit.seats), state.names_of(state.seats))
    return fit.seats[0]


def is_a_name(state: State, typed: str) -> bool:
    """A player may be called Sleep or Nobody, and the name then wins over the word."""
    return any(is_among(typed, seat.names) for seat in state.seats.values())
