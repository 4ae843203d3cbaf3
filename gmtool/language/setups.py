"""A setup as a GM types it, such as "2 ROLES, ROLE, ROLE x1"."""

import re

from gmtool import limits
from gmtool.rules.refusals import SetupTooLarge

# Commas inside brackets or quotes part no roles.
ITEM = re.compile(r"""(?:\([^()]*\)|"[^"]*"|“[^”]*”|[^,;\n])+""")
COUNT_AFTER = re.compile(r"(?i)(?P<role>.+?)\s*(?:[*×]|\sx)\s*(?P<count>\d{1,6})")
# A number is no count in "2 Shot ROLE" or "3rd Party".
COUNT_BEFORE = re.compile(r"(?i)(?P<count>\d{1,6})\s*(?:[*×]\s*|x\s*|\s+)(?![\s-]*shots?\b)(?P<role>\S.*)")


def roles_in(typed: str) -> list[str]:
    """The words of each seat's role."""
    roles: list[str] = []
    for item in ITEM.findall(typed):
        role, count = item.strip().removeprefix("and "), 1
        if several := COUNT_AFTER.fullmatch(role) or COUNT_BEFORE.fullmatch(role):
            role, count = several["role"], int(several["count"])
        if len(roles) + count > limits.PLAYERS:
            raise SetupTooLarge()
        roles += [role] * count if role else []
    return roles
