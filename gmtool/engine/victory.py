"""Who has won, given the teams of those who are left."""

from collections.abc import Mapping

from gmtool.rules.schema import DRAW, Rules, Team, Victory


def winners(rules: Rules, teams_left: Mapping[str, int]) -> tuple[str, ...] | None:
    """None while play goes on, and empty for a draw. Teams are tested in the ruleset's order."""
    if not teams_left:
        return () if rules.if_nobody_left == DRAW else (rules.if_nobody_left,)
    # The others stand in nobody's way.
    left = {key: size for key, size in teams_left.items() if not _is_a_bystander(rules.teams[key])}
    if not left:
        return ()
    for key, team in rules.teams.items():
        if team.wins and _has_won(key, team.wins, left) and not _is_opposed(rules, key, left):
            return (key,)
    return None


def _is_a_bystander(team: Team) -> bool:
    return team.wins_beside or team.stands_aside


def _is_opposed(rules: Rules, team: str, left: Mapping[str, int]) -> bool:
    return any(team in rules.teams[other].hostile_to for other in left)


def _has_won(team: str, wins: Victory, left: Mapping[str, int]) -> bool:
    members = left.get(team, 0)
    others = sum(left.values()) - members
    if wins.parity and members < others:
        return False
    if wins.gone and sum([left.get(enemy, 0) for enemy in wins.gone]) > wins.enemies_at_most:
        return False
    if wins.enemies_at_most and members <= others:
        return False
    if wins.others_at_most is not None:
        return members > 0 and others <= wins.others_at_most
    return True
