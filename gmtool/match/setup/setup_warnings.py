"""What a reviewer would point out in a setup. All of it is secret."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.effects.visits import ByHand
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.messages import Audience, Note
from gmtool.rules.schema import Rules
from gmtool.text import fold, listing, without_repeats


class SetupWarning(Note):
    pass


class NothingToBeTold(SetupWarning):
    who: str
    is_a_goal: bool

    def worded(self, to: Audience) -> str:
        lacks = "gives no way to win" if self.is_a_goal else "has nothing to tell them"
        return (
            f"The PM of {self.who} {lacks}. Give the role a note before the start, or send a PM of your own after it."
        )


class NoteIsNotSent(SetupWarning):
    who: str

    def worded(self, to: Audience) -> str:
        return f"The note for {self.who} is not sent, as that role is told none. For their PM, use the story column."


class BotsCannotPlay(SetupWarning):
    things: list[str]

    def worded(self, to: Audience) -> str:
        return f"Bots cannot play {listing(self.things, 'or')}, so the balance leaves out what that does."


class SafeclaimIsTaken(SetupWarning):
    safeclaim: str
    who: str

    def worded(self, to: Audience) -> str:
        return f'The safeclaim of {self.who} is not safe: someone in the game is "{self.safeclaim}".'


def _is_played_by_hand(rules: Rules, role: str) -> bool:
    own = abilities.compose(rules).own[role].values()
    return any(isinstance(effect, ByHand) for ability in own for effect in ability.effects)


def for_bots(rules: Rules, roles: Iterable[str], items: Iterable[str] = ()) -> list[Note]:
    beyond = [key for key in roles if _is_played_by_hand(rules, key) or rules.teams[rules.roles[key].team].stands_aside]
    things = [*(rules.roles[key].name for key in beyond), *(f'the item "{item}"' for item in items)]
    return [BotsCannotPlay(without_repeats(things))] if things else []


def of_the_rows(state: State, rows: Sequence[e.CastRow]) -> list[Note]:
    rules, found = state.rules, list[Note]()
    characters = {
        fold(name) for name in (*(row.character for row in rows), *(s.character for s in state.seats.values()))
    }
    for row in rows:
        role = rules.roles[row.role]
        who = f"{row.character} ({role.name})" if row.character else f"the {role.name}"
        needs_a_goal = rules.teams[role.team].stands_aside
        if not row.note and (needs_a_goal or (role.reads_note and not row.story)):
            found.append(NothingToBeTold(who, needs_a_goal))
        if row.note and state.cast and not state.reads_note(row.role):
            found.append(NoteIsNotSent(who))
        if row.safeclaim and fold(row.safeclaim) in characters:
            found.append(SafeclaimIsTaken(row.safeclaim, who))
    return found


def of_the_setup(state: State, rows: Sequence[e.CastRow]) -> list[Note]:
    return [*of_the_rows(state, rows), *for_bots(state.rules, (row.role for row in rows), state.items)]


def rows_as_dealt(state: State) -> list[e.CastRow]:
    return [replace(seat.row or e.CastRow(seat.role), note=seat.note) for seat in state.seats.values()]
