"""The words in which a game's roles may be written, and the PM of any such role."""

from pathlib import Path

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.match import clock
from gmtool.match.match import Match
from gmtool.match.setup import custom_roles, rulesets
from gmtool.messages import Note
from gmtool.publish import private_views
from gmtool.rules import vocabulary
from gmtool.store.journal import Journal
from gmtool.text import sentences
from gmtool.values import Value

PLACEHOLDER = "PLAYER"
NOTE_PLACEHOLDER = "(The note from your player list goes here.)"


class Term(Value):
    name: str
    # Other words for it.
    words: list[str]
    about: str
    verbs: list[str]


class Glossary(Value):
    """Beside the ruleset's own roles and teams."""

    teams: list[str]
    roles: list[Term]
    modifiers: list[Term]
    setups: list[Term]


def of(game: str) -> Glossary:
    table, rules = rulesets.load(game)
    words = vocabulary.of(table, rules)
    roles = []
    for key, role in words.roles.items():
        abilities = role.get("abilities", {})
        about = sentences(
            role.get("about", ""), *(ability["about"] for ability in abilities.values() if "about" in ability)
        )
        verbs = [verb for verb, ability in abilities.items() if ability.get("when") not in ("always", "visited")]
        if key not in rules.roles and about:
            roles.append(
                Term(
                    role.get("name", _title(key)),
                    role.get("words", []),
                    about,
                    [] if _aims_itself(abilities) else verbs,
                )
            )
    return Glossary(
        teams=[_title(key) for key in words.teams if key not in rules.teams],
        roles=roles,
        modifiers=[
            Term(each.name.replace("#", "N"), list(each.words), each.about.replace("{role}", "ROLE"), [])
            for each in words.modifiers.values()
        ],
        setups=[
            Term(key, [], sentences(f"{each.players} players.", each.about), []) for key, each in words.setups.items()
        ],
    )


def _title(key: str) -> str:
    return key.replace("-", " ").title()


def _aims_itself(abilities: dict[str, dict[str, object]]) -> bool:
    return any(ability.get("aim", "asked") != "asked" for ability in abilities.values())


def role_pm(game: str, typed: str, forum: str) -> tuple[list[str], list[Note]]:
    """As its player would get it, less the names of any whom they would be told of."""
    now = clock.now()
    match = Match(Journal(State("trial", "", now, *rulesets.load(game))), Path(), now, keeps_texts=False)
    cast = custom_roles.of(match.state)
    role = cast.role(typed)
    cast.record(match)
    match.record(
        e.Set("forum", forum), e.Joined(PLACEHOLDER, role, note=NOTE_PLACEHOLDER), e.Dealt({PLACEHOLDER: role}, "")
    )
    team = match.state.team(PLACEHOLDER)
    if match.state.rules.teams[team].meets == "start":
        match.record(e.Introduced(team))
    text = match.pm_text(private_views.Role(PLACEHOLDER))
    return match.for_the_forum(text, pm=True), [*custom_roles.understood(match.state, typed, role), *cast.notes]
