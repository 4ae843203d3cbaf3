"""Who has won, given the teams of those who are left."""

from collections import Counter
from collections.abc import Iterable

from gmtool.rules.schema import DRAW, Rules, Victory


def winners(rules: Rules, roles_left: Iterable[str]) -> tuple[str, ...] | None:
    """None while play goes on, and empty for a draw. Teams are tested in the ruleset's order."""
    left = Counter(rules.roles[role].team for role in roles_left)
    if not left:
        return () if rules.if_nobody_left == DRAW else (rules.if_nobody_left,)
    # These stand in nobody's way.
    for key in [key for key in left if rules.teams[key].wins_beside]:
        del left[key]
    if not left:
        return ()
    for key, team in rules.teams.items():
        if team.wins and _has_won(key, team.wins, left) and not _is_opposed(rules, key, left):
            return (key,)
    return None


def _is_opposed(rules: Rules, team: str, left: Counter[str]) -> bool:
    return any(team in rules.teams[other].hostile_to for other in left)


def _has_won(team: str, wins: Victory, left: Counter[str]) -> bool:
    members = left[team]
    others = left.total() - members
    if sum(left[enemy] for enemy in wins.gone) > wins.enemies_at_most:
        return False
    if wins.enemies_at_most and members <= others:
        return False
    if wins.parity and members < others:
        return False
    if wins.others_at_most is not None:
        return members > 0 and others <= wins.others_at_most
    return True
