"""Roles as a GM types them: one role, the `roles` setting, and the `setup` setting."""

import re

from gmtool import limits
from gmtool.errors import Refusal, suggest
from gmtool.rules.schema import Rules
from gmtool.text import fold


def find_role(rules: Rules, typed: str) -> str:
    by_name = {fold(role.name): key for key, role in rules.roles.items()} | {fold(key): key for key in rules.roles}
    if fold(typed) not in by_name:
        raise Refusal(f'There is no role "{typed}".', suggest(typed, rules.roles))
    return by_name[fold(typed)]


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
        many = re.fullmatch(r"(.+?)\s*[*×]\s*(\d{1,6})|(\d{1,6})\s*[*×x ]\s*(.+)", part)
        name, count = (many[1] or many[4], int(many[2] or many[3])) if many else (part, 1)
        if len(roles) + count > limits.PLAYERS:
            raise Refusal(f"The setup has over {limits.PLAYERS} seats.", "Use smaller numbers.")
        roles += [find_role(rules, name)] * count
    return roles
