"""Roles and setups in the GM's words, made into roles of the match's own ruleset."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from gmtool import remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.ruleset import compile_rules
from gmtool.errors import Faults, NoSuch, Refusal
from gmtool.language.setup import setups
from gmtool.match.match import Match
from gmtool.match.setup import setup_warnings
from gmtool.messages import Audience, Message, Note
from gmtool.publish import rulebook
from gmtool.publish.rulebook import RoleText
from gmtool.records import TomlTable
from gmtool.rules.finding import merged
from gmtool.rules.lineup import find_role
from gmtool.rules.schema import Rules, SettingValue
from gmtool.text import fold

if TYPE_CHECKING:
    from gmtool.language.setup.role_words import RoleReader
    from gmtool.rules.vocabulary import NamedSetup


class CustomRoles:
    """It gathers all that the ruleset lacks, so that one entry can add it."""

    def __init__(self, table: TomlTable, rules: Rules, settings: Mapping[str, SettingValue]) -> None:
        self.table = table
        self.rules = rules
        self.settings = settings
        self.patch: TomlTable = {}
        self.notes: list[Note] = []
        self._read: dict[str, str] = {}

    @cached_property
    def reader(self) -> "RoleReader":
        from gmtool.language.setup.role_words import RoleReader

        return RoleReader(self.table, self.rules)

    def role(self, typed: str) -> str:
        """Its id."""
        if typed not in self._read:
            self._read[typed] = self._role(typed)
        return self._read[typed]

    def _role(self, typed: str) -> str:
        try:
            if '"' not in typed:
                return find_role(self.rules, typed)
        except NoSuch:
            pass
        understood = self.reader.read(typed)
        self.notes += [note for note in understood.notes if note not in self.notes]
        if understood.role not in self.rules.roles:
            try:
                compile_rules(merged(self.table, understood.patch), self.settings)
            except Faults as error:
                raise RoleCannotWork(typed, str(error.faults[0].key[-2])) from None
            self.patch = merged(self.patch, understood.patch)
        return understood.role

    def is_a_role(self, typed: str) -> bool:
        """It adds nothing to the ruleset."""
        try:
            self.reader.read(typed)
        except Refusal:
            return typed in self.rules.roles or fold(typed) in (fold(role.name) for role in self.rules.roles.values())
        return True

    def is_a_team(self, typed: str) -> bool:
        return self.reader.is_a_team(typed)

    def is_a_team_and_a_role(self, typed: str) -> bool:
        return self.reader.is_a_team_and_a_role(typed)

    def roles_in(self, typed: str) -> list[str]:
        """The words of each seat's role."""
        listed = setups.read(typed, self)
        self.notes += [note for note in listed.notes if note not in self.notes]
        return listed.roles

    def named_setup(self, typed: str) -> "NamedSetup | None":
        if "," in typed or not typed.strip():
            return None
        named = self.reader.words.setups
        return next((each for key, each in named.items() if fold(typed) in (fold(key), fold(each.name))), None)

    def setup(self, typed: str) -> list[list[str]]:
        """Each variant's roles. The ruleset will deal one of them."""
        named = self.named_setup(typed)
        lists = [f"{named.roles}, {variant}" for variant in named.variants or [""]] if named else [typed]
        variants = [[self.role(words) for words in self.roles_in(each)] for each in lists]
        deal: TomlTable = {"variants": variants}
        if named:
            variants = [[*each, *[self.rules.deal.rest] * (named.players - len(each))] for each in variants]
            deal = {"variants": variants, "name": named.name, "about": named.about}
            self.patch = merged(self.patch, named.changes)
        self.patch = merged(self.patch, {"deal": deal})
        return variants

    def record(self, match: Match) -> None:
        if self.patch:
            match.record(e.Defined(self.patch))
            self.table, self.rules, self.patch = match.state.table, match.state.rules, {}


class RoleUnderstood(Note):
    """Secret."""

    # Empty for a role of the setup.
    player: str
    typed: str
    role: RoleText

    def worded(self, to: Audience) -> str:
        return f'{self.player + ": " if self.player else ""}"{self.typed}" is {self.role.in_full}'


class RoleCannotWork(Refusal):
    typed: str
    verb: str

    def message(self, to: Audience) -> Message:
        cause = f'"{self.typed}" cannot work: its "{self.verb}" cannot be used that way.'
        return Message(cause, f"Drop the modifier. {remedies.BY_HAND}")


def of(state: State) -> CustomRoles:
    return CustomRoles(state.table, state.rules, state.settings)


def define_the_setup(match: Match) -> None:
    """Just before the deal. Until then the setting may change."""
    if match.state.rules.deal.setup.strip() and not match.state.cast:
        casting = of(match.state)
        casting.setup(match.state.rules.deal.setup)
        casting.record(match)


def as_it_would_start(state: State) -> State:
    """A copy to try the deal on."""
    casting = of(state)
    if not state.rules.deal.setup.strip() or state.cast:
        return state
    casting.setup(state.rules.deal.setup)
    table = merged(state.table, casting.patch)
    return replace(state, table=table, rules=compile_rules(table, state.settings))


def understood(state: State, typed: str, role: str, player: str = "") -> list[Note]:
    """Nothing, if the GM typed the role's own id or name."""
    found = state.rules.roles[role]
    if not found.stacked and fold(typed) in (fold(role), fold(found.name)):
        return []
    return [
        RoleUnderstood(player, typed, rulebook.role_text(state.rules, role)),
        *setup_warnings.of_a_role(state.rules, role),
    ]


def of_the_setup(state: State) -> list[Note]:
    """How the `setup` setting was understood. Raises a refusal if it cannot be."""
    typed, casting = state.rules.deal.setup, of(state)
    if not typed.strip():
        return []
    casting.setup(typed)
    if casting.named_setup(typed):
        return []
    later = as_it_would_start(state)
    each_once = dict.fromkeys(casting.roles_in(typed))
    return [*(note for words in each_once for note in understood(later, words, casting.role(words))), *casting.notes]
