"""The words in which a GM writes a role: teams, roles and modifiers. docs/roles.md explains them."""

import copy
from dataclasses import field, replace
from functools import cache
from pathlib import Path
from typing import Literal

from gmtool.records import TomlTable, build, parse_toml
from gmtool.rules.finding import drop, merged, tables_in
from gmtool.rules.schema import Rules, id_for
from gmtool.values import Value

BUNDLED = Path(__file__).with_name("vocabulary.toml")
MORE = Path(__file__).with_name("more_roles.toml")
# In a modifier's words, name and keys, it stands for the number that the GM wrote.
NUMBER = "#"


class Modifier(Value):
    name: str
    words: tuple[str, ...] = ()
    about: str = ""
    letter: str = ""
    # The keys that it gives to each ability of the role that it binds to.
    sets: TomlTable = field(default_factory=dict)
    # A limit binds to the next role, even one with no order to send. A manner binds to the next that has one.
    form: Literal["limit", "manner", "backup", "any-backup", "enabler", "bundle", "gifts"] = "manner"
    # Its player is not told of it.
    hidden: bool = False
    # It fits only the abilities that have this key.
    needs: str = ""
    # For gifts: the ability that hands them out, by its verb.
    gives: dict[str, TomlTable] = field(default_factory=dict)
    # For a bundle with no list: the roles that it has on the innocents' team, and on any other.
    usual: tuple[str, ...] = ()
    otherwise: tuple[str, ...] = ()

    @property
    def takes_a_list(self) -> bool:
        return self.form in ("bundle", "gifts")


class NamedSetup(Value):
    name: str
    players: int
    roles: str
    variants: tuple[str, ...] = ()
    about: str = ""
    # Keys of the ruleset that it changes.
    changes: TomlTable = field(default_factory=dict)


class Vocabulary(Value):
    # Each is a ruleset's table of that kind, with a few more keys.
    teams: dict[str, TomlTable] = field(default_factory=dict)
    roles: dict[str, TomlTable] = field(default_factory=dict)
    modifiers: dict[str, Modifier] = field(default_factory=dict)
    # A word, and the words that it is short for.
    short_for: dict[str, str] = field(default_factory=dict)
    # A spelling inside a word, and the one that it is read as.
    spellings: dict[str, str] = field(default_factory=dict)
    # Words that add nothing.
    empty: tuple[str, ...] = ()
    # A role in quotes.
    by_hand: TomlTable = field(default_factory=dict)
    setups: dict[str, NamedSetup] = field(default_factory=dict)
    # A word that sites use for different roles, and its meanings.
    ambiguous: dict[str, tuple[str, ...]] = field(default_factory=dict)


@cache
def _read(path: Path) -> TomlTable:
    return parse_toml(path.read_text(encoding="utf-8"), str(path))


def _with_a_games_own(own: TomlTable) -> TomlTable:
    """A game may have had a word before gmtool did. If it says what that word is, the bundled meaning gives way."""
    more = copy.deepcopy(_read(MORE))
    said_afresh = {key for key, role in tables_in(own, "roles").items() if _says_what_it_is(role)}
    said_afresh |= {key for key, modifier in tables_in(own, "modifiers").items() if "name" in modifier}
    said_afresh |= {id_for(word) for word in own["short_for"]} if isinstance(own.get("short_for"), dict) else set()
    for section in ("roles", "modifiers"):
        more[section] = {key: table for key, table in more[section].items() if key not in said_afresh}
    for key, changes in tables_in(own, "roles").items():
        for verb in tables_in(changes, "abilities") if key in more["roles"] else ():
            # They told of it as it was. It is now described from its keys, unless the game gives new words.
            drop(more, ("roles", key, "letter"))
            drop(more, ("roles", key, "abilities", verb, "about"))
    return merged(merged(_read(BUNDLED), more), own)


def _says_what_it_is(role: TomlTable) -> bool:
    abilities = tables_in(role, "abilities").values()
    return any("effects" in ability for ability in abilities) or (not abilities and "about" in role)


def of(table: TomlTable, rules: Rules) -> Vocabulary:
    """The bundled words that fit a game, its own, and its own roles and teams. Raises `Faults`."""
    words = build(Vocabulary, _with_a_games_own(rules.vocabulary))
    own_teams, own_roles = tables_in(table, "teams"), tables_in(table, "roles")
    teams = {key: team for key, team in words.teams.items() if _is_offered(team, own_teams)}
    teams |= {key: {"words": words.teams.get(key, {}).get("words", []), **team} for key, team in own_teams.items()}
    roles = {key: role for key, role in words.roles.items() if _fits(role, teams) and not role.get("only_words")}
    for key, role in own_roles.items():
        if not role.get("stacked"):
            roles[key] = {
                name: words.roles.get(key, {})[name] for name in INHERITED if name in words.roles.get(key, {})
            } | role
    setups = words.setups if all(_fits(role, teams) for role in words.roles.values()) else {}
    own_setups = {key: words.setups[key] for key in tables_in(rules.vocabulary, "setups")}
    return replace(words, teams=teams, roles=roles, setups=setups | own_setups)


# What a game's own role takes from the bundled one with its id.
INHERITED = ("words", "fixed_team", "plain")


def _is_offered(team: TomlTable, own_teams: dict[str, TomlTable]) -> bool:
    return set(team.get("needs", ())) <= own_teams.keys() and team.get("unless") not in own_teams


def _fits(role: TomlTable, teams: dict[str, TomlTable]) -> bool:
    return "team" not in role or role["team"] in teams
