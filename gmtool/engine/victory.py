"""Who has won, given the teams of those who are left."""

from collections import Counter
from collections.abc import Iterable

from gmtool.rules.schema import Rules


def winners(rules: Rules, roles_left: Iterable[str]) -> tuple[str, ...] | None:
    """None while play goes on, and empty for a draw. Teams are tested in the ruleset's order."""
    left = Counter(rules.roles[role].team for role in roles_left)
    if not left:
        return () if rules.if_nobody_left == "draw" else (rules.if_nobody_left,)
    for key, team in rules.teams.items():
        if not team.wins or any(left[other] for other in team.wins.gone):
            continue
        ours, others = left[key], left.total() - left[key]
        if team.wins.parity and ours < others:
            continue
        if team.wins.others_at_most is None or (ours and others <= team.wins.others_at_most):
            return (key,)
    return None
