"""What a reviewer would point out in a setup. All of it is secret."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gmtool.engine import quarries
from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.effects.fates import Hound
from gmtool.engine.abilities.effects.visits import Tell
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


class VouchedFor(SetupWarning):
    role: str

    def worded(self, to: Audience) -> str:
        return (
            f"Others are told that the {self.role} is surely on their side, and that may be untrue. "
            "If you do not mean to mislead them, choose a role that vouches for nobody."
        )


class TargetUnclear(SetupWarning):
    name: str

    def worded(self, to: Audience) -> str:
        return f"The note of {self.name} does not name just one other player, so dice choose their target."


class NoTieCanCome(SetupWarning):
    def worded(self, to: Audience) -> str:
        return (
            "The rule for a tie matters only where the most votes decide, and here a day with no majority takes nobody."
        )


class SafeclaimIsTaken(SetupWarning):
    safeclaim: str
    who: str

    def worded(self, to: Audience) -> str:
        return f'The safeclaim of {self.who} is not safe: someone in the game is "{self.safeclaim}".'


def _needs_people(rules: Rules, role: str) -> bool:
    own, found = abilities.compose(rules).own[role].values(), rules.roles[role]
    if found.lingers or (rules.teams[found.team].stands_aside and not found.goal):
        return True
    return any(effect.needs_people for ability in own for effect in ability.effects)


def for_bots(rules: Rules, roles: Iterable[str], items: Iterable[str] = ()) -> list[Note]:
    beyond = [key for key in roles if _needs_people(rules, key)]
    things = [*(rules.roles[key].name for key in beyond), *(f'the item "{item}"' for item in items)]
    return [BotsCannotPlay(without_repeats(things))] if things else []


def rules_for_bots(rules: Rules) -> list[Note]:
    """They all vote for one player, once."""
    day, things = rules.day, []
    if day.most_votes_can_decide and day.tie not in ("dice", "office"):
        things.append("the rule for a tie")
    if day.most_changes is not None:
        things.append("the limit on changes of vote")
    return [BotsCannotPlay(things)] if things else []


def of_the_rows(state: State, rows: Sequence[e.CastRow]) -> list[Note]:
    rules, found = state.rules, list[Note]()
    characters = {
        fold(name) for name in (*(row.character for row in rows), *(s.character for s in state.seats.values()))
    }
    for row in rows:
        role = rules.roles[row.role]
        who = f"{row.character} ({role.name})" if row.character else f"the {role.name}"
        needs_a_goal = rules.teams[role.team].stands_aside and not role.goal
        if not row.note and (needs_a_goal or (role.reads_note and not role.goal and not row.story)):
            found.append(NothingToBeTold(who, needs_a_goal))
        if row.note and state.cast and not state.reads_note(row.role):
            found.append(NoteIsNotSent(who))
        if row.safeclaim and fold(row.safeclaim) in characters:
            found.append(SafeclaimIsTaken(row.safeclaim, who))
    return found


def of_the_setup(state: State, rows: Sequence[e.CastRow]) -> list[Note]:
    roles = [row.role for row in rows]
    false_words = [note for role in without_repeats(roles) for note in of_a_role(state.rules, role)]
    return [*of_the_rows(state, rows), *false_words, *_of_targets(state), *for_bots(state.rules, roles, state.items)]


def of_a_role(rules: Rules, key: str) -> list[Note]:
    """A role that is usually innocent says so to others, whatever its team."""
    role, innocents = rules.roles[key], rules.teams[rules.innocents].member
    if role.team == rules.innocents:
        return []
    told = [
        effect.says
        for each in abilities.compose(rules).own[key].values()
        for effect in each.effects
        if isinstance(effect, Tell)
    ]
    return [VouchedFor(role.name)] if role.trusts or any(innocents in words for words in told) else []


def _of_targets(state: State) -> list[Note]:
    unclear = []
    for key, seat in state.seats.items():
        has_a_target = seat.role and any(each.has(Hound) for each in abilities.of_seat(state, key).values())
        if has_a_target and seat.note and not quarries.named_in_the_note(state, key):
            unclear.append(seat.name)
    return [TargetUnclear(name) for name in unclear]


def rows_as_dealt(state: State) -> list[e.CastRow]:
    return [replace(seat.row or e.CastRow(seat.role), note=seat.note) for seat in state.seats.values()]
