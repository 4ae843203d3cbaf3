"""Finds a ruleset, flattens what it extends, and fills in its settings."""

import copy
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from gmtool import limits
from gmtool.errors import Refusal, suggest
from gmtool.records import Faults, Key, build, dotted, parse_toml
from gmtool.rules import soundness
from gmtool.rules.schema import Rules, Setting
from gmtool.text import decode, read_bytes

BUNDLED = Path(__file__).parent / "bundled"
Table = dict[str, Any]
Value = bool | int | str
FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def bundled() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.toml"))


def locate(name: str, folder: Path = Path()) -> Path:
    if name.lower() in bundled():
        return BUNDLED / f"{name.lower()}.toml"
    if (folder / name).is_file():
        return folder / name
    raise Refusal(f'"{name}" is neither a bundled ruleset nor a file.', suggest(name, bundled()))


def source_text(path: Path) -> str:
    return decode(read_bytes(path, limits.SMALL_FILE_BYTES))


def load(name: str) -> Table:
    """A sound ruleset that needs no other file, ready to be frozen into a match."""
    path = locate(name)
    faults: list[tuple[Key, str]] = []
    table = _flatten(path, (), faults)
    try:
        compile_rules(table, {})
    except Faults as error:
        faults += error.faults
    if faults:
        lines = "".join(f"\n  {dotted(key)}: {text}" for key, text in faults)
        raise Refusal(f"{path} has faults:{lines}\n", "Mend them and try again; docs/rulesets.md lists every key.")
    return table


def _flatten(path: Path, seen: tuple[Path, ...], faults: list[tuple[Key, str]]) -> Table:
    if path.resolve() in seen:
        raise Refusal(f"{path} extends itself.", "Make it extend a bundled ruleset instead.")
    table = parse_toml(source_text(path), str(path))
    base: Table = {}
    if "extends" in table:
        try:
            parent = locate(str(table.pop("extends")), path.parent)
        except Refusal as refusal:
            raise Refusal(f"{path}: extends: {refusal.cause}", refusal.remedy) from None
        base = _flatten(parent, (*seen, path.resolve()), faults)
    without = table.pop("without", [])
    for key in without if isinstance(without, list) else [without]:
        if not _drop(base, tuple(str(key).split("."))):
            faults.append((("without",), f'the ruleset that it extends has no "{key}". Check the spelling.'))
    table = _merge(base, table)
    roles = _tables(table, "roles")
    for key, role in roles.items():
        if "like" in role:
            model = str(role.pop("like"))
            if model in roles and "like" not in roles[model]:
                inherited = {k: v for k, v in table["roles"][model].items() if k != "name"}
                table["roles"][key] = _merge(copy.deepcopy(inherited), role)
            else:
                faults.append((("roles", key, "like"), f'no role "{model}" stands above it. {suggest(model, roles)}'))
    return table


def _tables(table: Table, key: str) -> dict[str, Table]:
    inner = table.get(key)
    return {k: v for k, v in inner.items() if isinstance(v, dict)} if isinstance(inner, dict) else {}


def _merge(base: Table, changes: Table) -> Table:
    return base | {
        key: _merge(base[key], value) if isinstance(value, dict) and isinstance(base.get(key), dict) else value
        for key, value in changes.items()
    }


def _drop(table: Any, key: Key) -> bool:
    """Removes a key, or the list that holds it."""
    if not key or not isinstance(table, dict) or key[0] not in table:
        return False
    if len(key) > 1 and isinstance(table[key[0]], dict):
        return _drop(table[key[0]], key[1:])
    del table[key[0]]
    return True


def _fill(node: Any, values: Mapping[str, object], key: Key, faults: list[tuple[Key, str]]) -> Any:
    if isinstance(node, dict):
        return {name: _fill(value, values, (*key, name), faults) for name, value in node.items()}
    if isinstance(node, str) and node.startswith("$") and node[1:].isidentifier():
        if node[1:] not in values:
            faults.append((key, f'there is no setting "{node[1:]}". {suggest(node[1:], values)}'))
        return values.get(node[1:], node)
    return node


def compile_rules(table: Table, chosen: Mapping[str, Value]) -> Rules:
    """The rules with each `$setting` filled in. Raises every fault at once."""
    faults: list[tuple[Key, str]] = []
    defaults = {key: setting.get("default", "") for key, setting in _tables(table, "settings").items()}
    filled = _fill(table, defaults | dict(chosen), (), faults)
    for section in ("teams", "roles", "offices"):
        for key, named in _tables(filled, section).items():
            named.setdefault("name", key.replace("-", " ").title())
    for team in _tables(filled, "teams").values():
        team.setdefault("member", team["name"])
        for ability in _tables(team, "abilities").values():
            ability.setdefault("poll", {"needs": "last"})
    try:
        rules = build(Rules, filled)
    except Faults as error:
        faults += _news(error.faults, faults)
        # Every key has a default, so the rest can still be checked without the faulty ones.
        for faulty, _ in error.faults:
            _drop(filled, faulty)
        rules = build(Rules, filled)
    faults += _news(list(soundness.faults(rules)), faults)
    if faults:
        raise Faults(faults)
    return rules


def _news(found: list[tuple[Key, str]], known: list[tuple[Key, str]]) -> list[tuple[Key, str]]:
    return [fault for fault in found if all(dotted(fault[0]) != dotted(key) for key, _ in known)]


def read_setting(key: str, setting: Setting, typed: str) -> Value:
    word = typed.strip().lower()
    if isinstance(setting.default, bool):
        if word not in FLAGS:
            raise Refusal(f'{key} cannot be "{typed}".', "Use true or false.")
        return FLAGS[word]
    if isinstance(setting.default, int):
        if not (word.isdecimal() and len(word) < 10):
            raise Refusal(f'{key} cannot be "{typed}".', "Use a whole number, such as 2.")
        return int(word)
    if setting.choices:
        choices = {choice.lower(): choice for choice in setting.choices}
        if word not in choices:
            raise Refusal(f'{key} cannot be "{typed}".', f"Choose from: {', '.join(setting.choices)}.")
        return choices[word]
    return typed.strip()
