"""A ruleset's settings: reading what a GM types for one, and filling them all in."""

from collections.abc import Mapping
from typing import Any

from gmtool.errors import Fault, Faults, Key, NoSuch, Thing
from gmtool.records import TomlTable, build
from gmtool.rules import refusals, team_names
from gmtool.rules.finding import drop, tables_in
from gmtool.rules.schema import Rules, Setting, SettingValue

FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
MOST_DIGITS = 9


def read_setting(key: str, setting: Setting, typed: str) -> SettingValue:
    word = typed.strip().lower()
    if isinstance(setting.default, bool):
        if word not in FLAGS:
            raise refusals.NotTrueOrFalse(key, typed)
        return FLAGS[word]
    if isinstance(setting.default, int):
        if not word.isdecimal() or len(word) > MOST_DIGITS:
            raise refusals.NotANumber(key, typed)
        return int(word)
    if setting.choices:
        choices = {choice.lower(): choice for choice in setting.choices}
        if word not in choices:
            raise refusals.NotOneOf(key, typed, list(setting.choices))
        return choices[word]
    return typed.strip()


def fill_in(table: TomlTable, chosen: Mapping[str, SettingValue]) -> tuple[Rules, list[Fault]]:
    """The rules with each `$setting` filled in. A faulty key gets its default, so that the rest can be checked."""
    defaults = {key: setting.get("default", "") for key, setting in tables_in(table, "settings").items()}
    faults: list[Fault] = []
    filled = _filled(table, defaults | dict(chosen), (), faults)
    for section in ("teams", "roles", "offices"):
        for key, named in tables_in(filled, section).items():
            named.setdefault("name", key.replace("-", " ").title())
    for key, role in tables_in(filled, "roles").items():
        role.setdefault("made_of", [key])
    for team in tables_in(filled, "teams").values():
        team.setdefault("member", team["name"])
    team_names.put_into_the_texts(filled)
    try:
        return build(Rules, filled), faults
    except Faults as error:
        for fault in error.faults:
            drop(filled, fault.key)
        return build(Rules, filled), faults + error.faults


def _filled(node: Any, values: Mapping[str, object], key: Key, faults: list[Fault]) -> Any:
    if isinstance(node, dict):
        return {name: _filled(inner, values, (*key, name), faults) for name, inner in node.items()}
    if isinstance(node, str) and node.startswith("$") and node[1:].isidentifier():
        setting = node[1:]
        if setting in values:
            return values[setting]
        faults.append(Fault(key, NoSuch(Thing.SETTING, setting, list(values))))
    return node
