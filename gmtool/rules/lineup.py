"""Roles as a GM types them: one role, the `roles` setting, and the `setup` setting."""

import re

from gmtool import limits
from gmtool.errors import NoSuch, Thing
from gmtool.rules.refusals import SetupTooLarge
from gmtool.rules.schema import Rules
from gmtool.text import fold

COUNT_AFTER = re.compile(r"(?P<role>.+?)\s*[*×]\s*(?P<count>\d{1,6})")
COUNT_BEFORE = re.compile(r"(?P<count>\d{1,6})\s*[*×x ]\s*(?P<role>.+)")


def find_role(rules: Rules, typed: str) -> str:
    by_name = {fold(role.name): key for key, role in rules.roles.items()}
    by_id = {fold(key): key for key in rules.roles}
    found = by_id.get(fold(typed), by_name.get(fold(typed)))
    if found is None:
        raise NoSuch(Thing.ROLE, typed, list(rules.roles))
    return found


def _parts(typed: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;]", typed) if part.strip()]


def switched_off(rules: Rules) -> set[str]:
    """The special roles that the `roles` setting leaves out."""
    typed = rules.deal.roles.strip().lower()
    if typed == "all":
        return set()
    kept = set() if typed == "none" else {find_role(rules, part) for part in _parts(typed)}
    plain = {rules.deal.rest, *(group.fill for group in rules.deal.groups.values())}
    return set(rules.roles) - plain - kept


def fixed_setup(rules: Rules) -> list[str]:
    """One role for each seat, from a list such as `a*2,b`."""
    roles: list[str] = []
    for part in _parts(rules.deal.setup):
        name, count = part, 1
        if several := COUNT_AFTER.fullmatch(part) or COUNT_BEFORE.fullmatch(part):
            name, count = several["role"], int(several["count"])
        if len(roles) + count > limits.PLAYERS:
            raise SetupTooLarge()
        roles += [find_role(rules, name)] * count
    return roles
