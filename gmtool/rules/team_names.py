"""A theme's own names for the teams, in all that the ruleset says of its roles."""

import re

from gmtool.records import TomlTable
from gmtool.rules.finding import tables_in

TEXTS = ("name", "about", "letter", "goal", "victory", "says", "yes", "no")


def put_into_the_texts(table: TomlTable) -> None:
    """The texts call a team by its id, written as a name. Each team in `table` already has a name and a member."""
    teams = tables_in(table, "teams")
    owners = [*teams.values(), *tables_in(table, "roles").values()]
    holders = [*owners, *(ability for owner in owners for ability in tables_in(owner, "abilities").values())]
    renamed = {_as_a_name(key): team for key, team in teams.items() if _is_renamed(key, team)}
    if not renamed:
        return
    usual = re.compile(rf"(?P<the>\b[Tt]he )?\b(?P<team>{'|'.join(map(re.escape, renamed))})\b")
    for holder in holders:
        is_a_team = any(holder is team for team in teams.values())
        for key in TEXTS:
            if isinstance(holder.get(key), str) and not (is_a_team and key == "name"):
                holder[key] = usual.sub(lambda found: _new_name(found, renamed[found["team"]]), holder[key])


def _as_a_name(key: str) -> str:
    return key.replace("-", " ").title()


def _is_renamed(key: str, team: TomlTable) -> bool:
    names = [team["name"], team["member"]]
    return all(isinstance(name, str) and _as_a_name(key) not in name for name in names)


def _new_name(found: re.Match[str], team: TomlTable) -> str:
    if not found["the"]:
        return str(team["member"]).removeprefix("The ")
    return found["the"] + str(team["name"]).removeprefix("The ")
