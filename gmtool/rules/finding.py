"""Finds a ruleset's file, and flattens what it extends into one table."""

import copy
from pathlib import Path

from gmtool.errors import Fault, Key
from gmtool.files import read_small_text
from gmtool.records import TomlTable, parse_toml
from gmtool.rules import refusals

BUNDLED = Path(__file__).parent / "bundled"
KEPT_BY_A_LETTER = {"name", "team", "unique"}


def bundled() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.toml"))


def locate(name: str, folder: Path = Path()) -> Path:
    if name.lower() in bundled():
        return BUNDLED / f"{name.lower()}.toml"
    if (folder / name).is_file():
        return folder / name
    raise refusals.NoRuleset(name, bundled())


def flatten(path: Path, children: tuple[Path, ...] = ()) -> tuple[TomlTable, list[Fault]]:
    """The ruleset with no `extends`, `without` or `like` left in it."""
    if path.resolve() in children:
        raise refusals.ExtendsItself(str(path))
    table = parse_toml(read_small_text(path), str(path))
    base: TomlTable = {}
    faults: list[Fault] = []
    if "extends" in table:
        try:
            parent = locate(str(table.pop("extends")), path.parent)
        except refusals.NoRuleset as missing:
            raise refusals.NoParentRuleset(str(path), missing) from None
        base, faults = flatten(parent, (*children, path.resolve()))
    without = table.pop("without", [])
    if not isinstance(without, list):
        without = [without]
    for key in map(str, without):
        if not drop(base, tuple(key.split("."))):
            faults.append(Fault(("without",), refusals.NothingToDrop(key)))
        drop(base, (*key.split(".")[:2], "letter"))
    table = _merge(base, table)
    return table, faults + _copy_model_roles(table)


def _copy_model_roles(table: TomlTable) -> list[Fault]:
    """Gives each role that is `like` another that one's keys."""
    faults = []
    roles = tables_in(table, "roles")
    for key, role in roles.items():
        if "like" not in role:
            continue
        model = str(role.pop("like"))
        if model in roles and "like" not in roles[model]:
            inherited = copy.deepcopy(table["roles"][model])
            inherited.pop("name", None)
            table["roles"][key] = _merge(inherited, role)
        else:
            faults.append(Fault(("roles", key, "like"), refusals.NoRoleAbove(model, list(roles))))
    return faults


def tables_in(table: TomlTable, key: str) -> dict[str, TomlTable]:
    """The tables under a key, whatever else a faulty ruleset has there."""
    inner = table.get(key)
    if not isinstance(inner, dict):
        return {}
    return {name: value for name, value in inner.items() if isinstance(value, dict)}


def _merge(base: TomlTable, changes: TomlTable) -> TomlTable:
    merged = dict(base)
    if isinstance(base.get("letter"), str) and not KEPT_BY_A_LETTER.issuperset(changes):
        # It told of the role as it was. A role that changes is described from its keys, unless it brings a new one.
        merged.pop("letter", None)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _merge(base[key], value)
        else:
            merged[key] = value
    return merged


def drop(table: TomlTable, key: Key) -> bool:
    """Removes a key, or the list that holds it. False if it is not there."""
    if not key or not isinstance(key[0], str) or key[0] not in table:
        return False
    if len(key) > 1 and isinstance(table[key[0]], dict):
        return drop(table[key[0]], key[1:])
    del table[key[0]]
    return True
