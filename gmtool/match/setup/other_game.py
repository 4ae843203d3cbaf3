"""Changing a match's game before the start. What the other game can take is carried over."""

from dataclasses import replace

from gmtool.engine.journal import entries as e
from gmtool.errors import Refusal, SecretRefusal
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.setup import custom_roles, rulesets, settings
from gmtool.match.setup.signup import AlreadyStarted
from gmtool.messages import Audience, Message, Note
from gmtool.publish import labels
from gmtool.rules.schema import Rules, SettingValue
from gmtool.text import listing


class LeftBehind(Note):
    """Secret."""

    settings: list[str]
    # Those whose role was fixed.
    players: list[str]

    def worded(self, to: Audience) -> str:
        lost = [*(f"your setting of {key}" for key in self.settings), *(f"the role of {name}" for name in self.players)]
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
    fixed = {key: old.roles[seat.role].name for key, seat in state.seats.items() if seat.role}
    of_the_game = {
        key: value
        for key, value in state.settings.items()
        if key not in settings.OWN or key in old.settings or key in rules.settings
    }
    match.record(e.Switched(table, tuple(of_the_game)))
    lost_settings = [key for key, value in of_the_game.items() if not _set_again(match, key, value)]
    lost_roles = [state.name_of(seat) for seat, role in fixed.items() if not _fix_again(match, seat, role)]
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


def _fix_again(match: Match, seat: str, name: str) -> bool:
    if role := _role_called(match, name):
        match.record(e.Relisted(seat, role, note=match.state.seats[seat].note))
    return bool(role)


def _needed_role(match: Match, old: Rules, role: str) -> str:
    if not (found := _role_called(match, old.roles[role].name)):
        raise RoleNotInTheGame(old.roles[role].name, match.state.rules.title)
    return found


def _role_called(match: Match, name: str) -> str:
    """Empty if the game has none."""
    roles = custom_roles.of(match.state)
    try:
        role = roles.role(name)
    except Refusal:
        return ""
    roles.record(match)
    return role
