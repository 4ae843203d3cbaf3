"""Finds a ruleset's file, and flattens what it extends into one table."""

import copy
from pathlib import Path

from gmtool.errors import Fault, Key
from gmtool.files import read_small_text
from gmtool.records import TomlTable, parse_toml
from gmtool.rules import refusals

BUNDLED = Path(__file__).parent / "bundled"
VOTING_RULES = ("tie", "least_votes", "majority_from", "vote_changes")
KEPT_BY_A_LETTER = {"name", "team", "unique", "listed", "made_of", "bare_name"}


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
    if base and path.parent != BUNDLED and _root_of(path).parent == BUNDLED:
        _keep_new_roles_secret(base, table)
    _keep_them_settings(base, table)
    table = _merge(base, table)
    return table, faults + _copy_model_roles(table)


def _keep_them_settings(base: TomlTable, table: TomlTable) -> None:
    """A ruleset's own `reveal` or voting rule becomes the setting's default. Otherwise that would do nothing."""
    settings = tables_in(base, "settings")
    _make_the_default(settings, "reveal", base, table)
    inherited, own = base.get("day"), table.get("day")
    if not isinstance(inherited, dict) or not isinstance(own, dict):
        return
    if "needs" in own and "majority_from" in inherited:
        own.setdefault("majority_from", 1 if own["needs"] == "majority" else 0)
    for key in VOTING_RULES:
        _make_the_default(settings, key, inherited, own)


def _make_the_default(settings: dict[str, TomlTable], key: str, base: TomlTable, table: TomlTable) -> None:
    setting, value = settings.get(key), table.get(key)
    if not setting or base.get(key) != f"${key}" or not isinstance(value, int | str) or str(value).startswith("$"):
        return
    if "choices" in setting and value not in setting["choices"]:
        setting["choices"] = [*setting["choices"], str(value)]
    setting["default"] = str(value) if isinstance(setting.get("default"), str) else value
    del table[key]


def _root_of(path: Path) -> Path:
    """The ruleset that it extends, at the last remove."""
    extends = parse_toml(read_small_text(path), str(path)).get("extends")
    return _root_of(locate(str(extends), path.parent)) if extends else path


def _keep_new_roles_secret(base: TomlTable, table: TomlTable) -> None:
    """The players know the bundled game, so a role that they do not know is a surprise that the GM has planned."""
    for key, role in tables_in(table, "roles").items():
        if key not in tables_in(base, "roles"):
            role.setdefault("listed", False)


def merged(base: TomlTable, changes: TomlTable) -> TomlTable:
    whole = dict(base)
    for key, value in changes.items():
        is_a_table = isinstance(value, dict) and isinstance(base.get(key), dict)
        whole[key] = merged(base[key], value) if is_a_table else value
    return whole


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
            for own in ("name", "bare_name", "words", "made_of"):
                inherited.pop(own, None)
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
    whole = dict(base)
    if isinstance(base.get("letter"), str) and not KEPT_BY_A_LETTER.issuperset(changes):
        # It told of the role as it was. A role that changes is described from its keys, unless it brings a new one.
        whole.pop("letter", None)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            whole[key] = _merge(base[key], value)
        else:
            whole[key] = value
    return whole


def drop(table: TomlTable, key: Key) -> bool:
    """Removes a key, or the list that holds it. False if it is not there."""
    if not key or not isinstance(key[0], str) or key[0] not in table:
        return False
    if len(key) > 1 and isinstance(table[key[0]], dict):
        return drop(table[key[0]], key[1:])
    del table[key[0]]
    return True
