"""What every kind of bot needs to know of the moves that are open to it."""

from random import Random

from gmtool.engine.abilities import orders
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.effects.marks import SetOff
from gmtool.engine.journal.state import State

A_MESSAGE = "Trust nobody"


def open_to_votes(state: State) -> list[str]:
    living = state.living()
    return [seat for seat in state.phase.only_targets if seat in living] or living


def any_text(dice: Random, state: State, seat: str, ability: Ability) -> str:
    """Empty for an order that takes no message or choice."""
    if ability.takes == "choice":
        return dice.choice(orders.choices(state, seat, ability))
    return A_MESSAGE if ability.takes else ""


def has_nothing_to_set_off(state: State, ability: Ability) -> bool:
    marks = [effect.mark for effect in ability.effects if isinstance(effect, SetOff)]
    return bool(marks) and not any(state.count_of(seat, mark) for seat in state.living() for mark in marks)
