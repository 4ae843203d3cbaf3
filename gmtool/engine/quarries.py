"""Gives a target to each player who wins by getting one voted out."""

import re

from gmtool.engine import dice
from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.effects.fates import Hound
from gmtool.engine.abilities.triggers import Always
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.text import fold


def named_in_the_note(state: State, seat: str) -> str:
    """Empty unless it names just one other player, by their name or their character's."""
    note = state.seats[seat].note
    names = {key: [*other.names, other.row.character if other.row else ""] for key, other in state.seats.items()}
    del names[seat]
    exactly = [key for key, called in names.items() if fold(note) and fold(note) in map(fold, called)]
    among = [key for key, called in names.items() if any(_is_in(name, note) for name in called)]
    found = exactly or among
    return found[0] if len(found) == 1 else ""


def _is_in(name: str, note: str) -> bool:
    return bool(name) and re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", note) is not None


def still_needed(state: State) -> list[e.Entry]:
    found: list[e.Entry] = []
    for seat, ability in abilities.of_the_living(state, Always):
        if not ability.has(Hound) or ability.verb in state.seats[seat].assigned:
            continue
        others = [other for other in state.living() if other != seat]
        options = [other for other in others if state.team(other) == state.rules.innocents] or others
        target = named_in_the_note(state, seat)
        if not target and options:
            target = dice.shuffled(options, state.seed, f"target of {seat}")[0]
            found.append(e.Rolled(tuple(options), target))
        if target:
            found.append(e.Assigned(seat, ability.verb, target))
    return found
