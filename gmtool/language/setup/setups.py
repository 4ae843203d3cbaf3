"""A setup as a GM types it, such as "2 ROLES, ROLE, ROLE x1"."""

import re
from collections.abc import Iterator

from gmtool import limits
from gmtool.rules.refusals import SetupTooLarge

# Commas inside brackets or quotes part no roles.
ITEM = re.compile(r"""(?:\([^()]*\)|"[^"]*"|“[^”]*”|[^,;\n])+""")
LINE = re.compile(r"""(?:\([^()]*\)|"[^"]*"|“[^”]*”|[^;\n])+""")
HEADING = re.compile(r"\s*(?P<team>\w[\w -]{0,30}?)\s*(?:\(\d+\)\s*)?:")
COUNT_AFTER = re.compile(r"(?i)(?P<role>.+?)\s*(?:[*×]|\sx)\s*(?P<count>\d{1,6})")
# A number is no count in "2 Shot ROLE" or "3rd Party".
COUNT_BEFORE = re.compile(r"(?i)(?P<count>\d{1,6})\s*(?:[*×]\s*|x\s*|\s+)(?![\s-]*shots?\b)(?P<role>\S.*)")


def roles_in(typed: str) -> list[str]:
    """The words of each seat's role."""
    roles: list[str] = []
    for team, item in _items(typed):
        role, count = item.strip().removeprefix("and "), 1
        if several := COUNT_AFTER.fullmatch(role) or COUNT_BEFORE.fullmatch(role):
            role, count = several["role"], int(several["count"])
        if len(roles) + count > limits.PLAYERS:
            raise SetupTooLarge()
        if role:
            roles += [role if team.lower() in role.lower() else f"{team} {role}"] * count
    return roles


def _items(typed: str) -> Iterator[tuple[str, str]]:
    """Each with the team that heads it. A heading holds for its own line, or if it stands alone until the next."""
    team, stands_alone = "", False
    for line in LINE.findall(typed):
        if heading := HEADING.match(line):
            line = line[heading.end() :]
            team, stands_alone = heading["team"], not line.strip()
        elif not stands_alone:
            team = ""
        for item in ITEM.findall(line):
            yield team, item
