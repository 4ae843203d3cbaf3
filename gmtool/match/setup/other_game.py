"""Changing a match's game before the start. What the other game can take is carried over."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from gmtool.engine.abilities.abilities import compose
from gmtool.engine.abilities.effects.visits import ByHand
from gmtool.engine.journal import entries as e
from gmtool.engine.ruleset import compile_rules
from gmtool.errors import Refusal, SecretRefusal
from gmtool.language.setup.signups import Signup
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.setup import custom_roles, rulesets, settings, signup
from gmtool.match.setup.signup import AlreadyStarted
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels
from gmtool.rules.finding import merged
from gmtool.rules.schema import Role, Rules, SettingValue
from gmtool.text import fold, listing


class LeftBehind(Note):
    """Secret."""

    settings: list[str]
    # Those whose row of the list had a role, uses or an office that this game lacks.
    players: list[str]

    def worded(self, to: Audience) -> str:
        lost = [
            *(f"your setting of {key}" for key in self.settings),
            *(f"the role, uses or office of {name}" for name in self.players),
        ]
        return f"This game cannot take {listing(lost)}. To have the old game back as it was, undo this step."


class RoleNotInTheGame(SecretRefusal):
    role: str
    game: str

    def message(self, to: Audience) -> Message:
        cause = f"The cast or an item has the role {self.role}, and {self.game} has no such role."
        return Message(cause, "Change that role first, or remove the cast.")


def change_to(match: Match, ruleset: str) -> Done:
    state = match.state
    if state.deal:
        raise AlreadyStarted()
    table, rules = rulesets.load(ruleset)
    old, cast, items = state.rules, state.cast, list(state.items.values())
    rows = [signup.row_of(state, seat) for seat in state.seats]
    of_the_game = {
        key: value
        for key, value in state.settings.items()
        if key not in settings.OWN or key in old.settings or key in rules.settings
    }
    match.record(e.Switched(table, tuple(of_the_game)))
    lost_settings = [key for key, value in of_the_game.items() if not _set_again(match, key, value)]
    lost_roles = [row.name for row in rows if not _list_again(match, old, row)]
    for item in items:
        match.record(replace(item, lends=_needed_role(match, old, item.lends) if item.lends else ""))
    if cast:
        match.record(e.Recast(tuple(replace(row, role=_needed_role(match, old, row.role)) for row in cast)))
    left = [LeftBehind(lost_settings, lost_roles)] if lost_settings or lost_roles else []
    return match.done(f"The game is now {rules.title}.", *left)


def _set_again(match: Match, key: str, value: SettingValue) -> bool:
    """It is tried on a copy first, as a refusal may come after an entry."""
    trial = Match(match.journal.replayed(match.entries), match.path, match.now, by=match.by)
    try:
        settings.change(trial, key, labels.setting(value))
    except Refusal:
        return False
    match.record(*trial.entries)
    return True


def _list_again(match: Match, old: Rules, row: Signup) -> bool:
    """Whether all of the row was kept. One who is out stays out in any case."""
    role = _same_role(match, old, row.role) if row.role else ""
    whole = replace(row, role=role)
    for kept in (whole, replace(whole, office=""), replace(whole, office="", uses={})):
        with contextlib.suppress(Refusal):
            signup.relist(match, [kept])
            return kept == whole and bool(role) == bool(row.role)
    return False


def _needed_role(match: Match, old: Rules, role: str) -> str:
    if not (found := _same_role(match, old, role)):
        raise RoleNotInTheGame(old.roles[role].name, match.state.rules.title)
    return found


def _same_role(match: Match, old: Rules, key: str) -> str:
    """Its id in the new game, or nothing. One that the GM plays by hand must not become the real role of that name."""
    was, by_hand = old.roles[key], _is_played_by_hand(old, key)
    for typed in _with_a_part_in_quotes(was) if by_hand else [was.name]:
        roles = custom_roles.of(match.state)
        with contextlib.suppress(Refusal):
            found = roles.role(typed)
            rules = compile_rules(merged(roles.table, roles.patch), roles.settings)
            has_the_same_orders = rules.roles[found].abilities.keys() == was.abilities.keys()
            if has_the_same_orders or not (by_hand or _is_played_by_hand(rules, found)):
                roles.record(match)
                return found
    return ""


def _is_played_by_hand(rules: Rules, key: str) -> bool:
    return any(ability.has(ByHand) for ability in compose(rules).own[key].values())


def _with_a_part_in_quotes(role: Role) -> Iterator[str]:
    """Its name does not show which part the GM had quoted."""
    words = role.name.split()
    for start, end in combinations(range(len(words) + 1), 2):
        if fold(part := " ".join(words[start:end])) in role.made_of:
            yield " ".join([*words[:start], f'"{part}"', *words[end:]])
    yield role.name
