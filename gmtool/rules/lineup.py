"""Roles as a GM types them: one of the ruleset's own, and the `roles` setting."""

import re

from gmtool.errors import NoSuch, Thing
from gmtool.rules.schema import Rules
from gmtool.text import fold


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
    return {key for key, role in rules.roles.items() if not role.stacked} - plain - kept
