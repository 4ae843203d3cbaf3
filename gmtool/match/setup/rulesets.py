"""Choosing a game: a bundled ruleset, or a GM's own file."""

from functools import cache
from typing import NamedTuple

from gmtool.engine.ruleset import compile_rules
from gmtool.errors import Fault, Faults, Refusal
from gmtool.files import read_small_text
from gmtool.publish import rulebook
from gmtool.records import TomlTable
from gmtool.rules import finding
from gmtool.rules.refusals import FaultyRuleset
from gmtool.rules.schema import Rules


class Ruleset(NamedTuple):
    # It needs no other file, so it can be frozen into a match.
    table: TomlTable
    # With every setting at its default.
    rules: Rules


def load(name: str) -> Ruleset:
    path = finding.locate(name)
    table, faults = finding.flatten(path)
    try:
        rules = compile_rules(table, {})
    except Faults as error:
        raise FaultyRuleset(str(path), faults + error.faults) from None
    faults += _faults_in_words(table, rules)
    if faults:
        raise FaultyRuleset(str(path), faults)
    return Ruleset(table, rules)


def _faults_in_words(table: TomlTable, rules: Rules) -> list[Fault]:
    """Of its own vocabulary and its own setup, which the engine never reads."""
    if not (rules.vocabulary or rules.deal.setup):
        return []
    from gmtool.match.setup.custom_roles import CustomRoles

    try:
        casting = CustomRoles(table, rules, {})
        if casting.reader.terms and rules.deal.setup:
            casting.setup(rules.deal.setup)
    except Faults as error:
        return [Fault(("vocabulary", *fault.key), fault.problem) for fault in error.faults]
    except Refusal as refusal:
        return [Fault(("deal", "setup"), refusal)]
    return []


def described(name: str) -> rulebook.GameText:
    return rulebook.game(name, load(name).rules)


def all_bundled() -> list[rulebook.GameText]:
    return [described(name) for name in finding.bundled()]


def exported(name: str) -> str:
    """The file as it was written, once it is known to be sound."""
    load(name)
    return read_small_text(finding.locate(name))


@cache
def titles() -> dict[str, str]:
    """Of the bundled games, by name."""
    return {name: load(name).rules.title for name in finding.bundled()}
