"""Shuffles a cast's rows onto the players."""

from gmtool.engine import dice
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.entries import CastRow
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal, SecretRefusal
from gmtool.messages import Audience, Message
from gmtool.text import is_among, plural


class CastDoesNotFit(Refusal):
    rows: int
    players: int

    def message(self, to: Audience) -> Message:
        cause = f"The cast has {plural(self.rows, 'row')} for {plural(self.players, 'player')}."
        return Message(cause, "Change the cast or the player list.")


class PlayerNotListed(SecretRefusal):
    name: str

    def message(self, to: Audience) -> Message:
        cause = f"The cast's player column names {self.name}, who is not playing."
        return Message(cause, "Mend that cell, or add the player.")


class TwoRowsForOne(SecretRefusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"The cast's player column names {self.name} twice.", "Empty one of the two cells.")


class RoleNotInCast(SecretRefusal):
    name: str
    role: str

    def message(self, to: Audience) -> Message:
        cause = f"The player list makes {self.name} a {self.role}, and the cast has no such row for them."
        return Message(cause, "Change one of the two.")


def seat_named(state: State, name: str) -> str:
    """Empty if nobody is called so."""
    return next((key for key, seat in state.seats.items() if is_among(name, seat.names)), "")


def is_fixed_to(state: State, row: CastRow, seat: str) -> bool:
    return bool(row.player) and seat_named(state, row.player) == seat


def rows_dealt(state: State, seed: str) -> tuple[int, ...]:
    """Each seat's place in the cast, in the order of the seats."""
    if len(state.cast) != len(state.seats):
        raise CastDoesNotFit(len(state.cast), len(state.seats))
    dealt = _fixed_by_the_cast(state)
    spare = [str(place) for place in range(len(state.cast)) if place not in dealt.values()]
    pack = [int(place) for place in dice.shuffled(spare, seed, "cast")]
    for key, seat in state.seats.items():
        if not seat.role:
            continue
        fitting = [place for place in ([dealt[key]] if key in dealt else pack) if state.cast[place].role == seat.role]
        if not fitting:
            raise RoleNotInCast(seat.name, state.role(key).name)
        if key not in dealt:
            dealt[key] = fitting[0]
            pack.remove(fitting[0])
    dealt |= zip([key for key in state.seats if key not in dealt], pack, strict=True)
    return tuple(dealt[key] for key in state.seats)


def _fixed_by_the_cast(state: State) -> dict[str, int]:
    fixed = {}
    for place, row in enumerate(state.cast):
        if not row.player:
            continue
        seat = seat_named(state, row.player)
        if not seat:
            raise PlayerNotListed(row.player)
        if seat in fixed:
            raise TwoRowsForOne(state.name_of(seat))
        fixed[seat] = place
    return fixed


def first_items(state: State) -> list[e.Entry]:
    """What the cast gives each seat at the start."""
    found: list[e.Entry] = []
    for key, seat in state.seats.items():
        found += [e.Passed(held.item, held.count, taker=key) for held in (seat.row.holds if seat.row else ())]
    return found
