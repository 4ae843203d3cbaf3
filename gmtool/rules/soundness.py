"""Faults of a well-formed ruleset: names that point nowhere, and parts that cannot work together."""

import re
from collections.abc import Collection, Iterator

from gmtool.errors import Refusal, suggest
from gmtool.records import Key
from gmtool.rules.lineup import fixed_setup, switched_off
from gmtool.rules.schema import BY_GM, BY_VOTE, Ability, Rules, duration

Found = Iterator[tuple[Key, str]]
EFFECTS_BY_TRIGGER = {
    "night": {"swap", "block", "redirect", "shield", "intercept", "remove", "convert", "appoint", "learn"},
    "pending": {"shield"},
    "removed": {"remove", "win"},
}
RESERVED_VERBS = ("pass", "cancel", "abstain", "unvote")


def faults(rules: Rules) -> Found:
    if not any(team.wins for team in rules.teams.values()):
        yield ("teams",), 'no team can win. Give one a table such as wins = { gone = ["OTHER-TEAM"] }.'
    yield from _known(("if_nobody_left",), rules.if_nobody_left, ["draw", *rules.teams], "team")
    yield from _phases(rules)
    yield from _deal(rules)
    for key, team in rules.teams.items():
        for other in team.wins.gone if team.wins else ():
            yield from _known(("teams", key, "wins", "gone"), other, rules.teams, "team")
        for verb, ability in team.abilities.items():
            yield from _ability(rules, ("teams", key, "abilities", verb), ability)
    for key, role in rules.roles.items():
        yield from _known(("roles", key, "team"), role.team, rules.teams, "team")
        if role.appears_as:
            yield from _known(("roles", key, "appears_as"), role.appears_as, rules.roles, "role")
        for other in role.knows:
            yield from _known(("roles", key, "knows"), other, rules.roles, "role")
        for tag in role.immune_to:
            yield from _known(("roles", key, "immune_to"), tag, _tags(rules), "tag")
        for verb, ability in role.abilities.items():
            yield from _ability(rules, ("roles", key, "abilities", verb), ability)


def _known(key: Key, name: str, known: Collection[str], what: str) -> Found:
    if name not in known:
        yield key, (f'there is no {what} "{name}". ' if name else f"name a {what} here. ") + suggest(name, known)


def _tags(rules: Rules) -> list[str]:
    return sorted({BY_VOTE, BY_GM, Ability.tag, *(ability.tag for _, ability in rules.all_abilities())})


def _phases(rules: Rules) -> Found:
    for name, phase in (("election", rules.election), ("day", rules.day), ("night", rules.night)):
        if phase and not duration(phase.length):
            yield (name, "length"), f'"{phase.length}" is not a length of time. Write it like 48h or 1d12h.'
    for name, ballot in (("election", rules.election), ("day", rules.day)):
        if ballot and (name == "election" or ballot.tie == "office"):
            yield from _known((name, "office"), ballot.office, rules.offices, "office")
        if ballot and ballot.needs == "last":
            yield (name, "needs"), '"last" is for a team\'s order. Choose from: most, majority, all.'


def _deal(rules: Rules) -> Found:
    if rules.deal.rest:
        yield from _known(("deal", "rest"), rules.deal.rest, rules.roles, "role")
    for key, group in rules.deal.groups.items():
        yield from _known(("deal", "groups", key, "fill"), group.fill, rules.roles, "role")
        for role in group.roles:
            yield from _known(("deal", "groups", key, "roles"), role, rules.roles, "role")
    for key, read in (("roles", switched_off), ("setup", fixed_setup)):
        try:
            read(rules)
        except Refusal as refusal:
            yield ("deal", key), str(refusal)


def _ability(rules: Rules, key: Key, ability: Ability) -> Found:
    verb, allowed = str(key[-1]), EFFECTS_BY_TRIGGER[ability.when]
    if verb in RESERVED_VERBS or not re.fullmatch(r"[^\W\d_]+(-[^\W\d_]+)*", verb) or verb != verb.lower():
        yield key, f"a verb is one word in lower case, other than {', '.join(RESERVED_VERBS)}. Rename it."
    if not ability.effects or not set(ability.effects) <= allowed:
        yield (*key, "effects"), f'with when = "{ability.when}", choose from: {", ".join(sorted(allowed))}.'
    if key[0] == "teams" and (ability.when != "night" or ability.uses is not None or not ability.repeat):
        yield key, "a team's ability is a night order with no limit on uses or repeats. Give it to a role instead."
    if key[0] == "roles" and ability.poll:
        yield (*key, "poll"), "only a team's ability has a poll. Move it under [teams]."
    if ability.poll and ability.poll.needs != "last" and not set(ability.effects) <= {"remove", "convert"}:
        yield (*key, "effects"), 'a team can vote only to remove or convert. For the rest, use needs = "last".'
    if "convert" in ability.effects:
        yield from _known((*key, "becomes"), ability.becomes, rules.roles, "role")
    if "appoint" in ability.effects:
        yield from _known((*key, "office"), ability.office, rules.offices, "office")
    if ability.tests_for:
        yield from _known((*key, "tests_for"), ability.tests_for, rules.teams, "team")
    if ability.when == "pending" and not ability.sees:
        yield (*key, "sees"), f"name the removals that it is asked about, from: {', '.join(_tags(rules))}."
    for field, tags in (("sees", ability.sees), ("stops", ability.stops)):
        for tag in tags:
            yield from _known((*key, field), tag, _tags(rules), "tag")
    for other in ability.cancels:
        yield from _known((*key, "cancels"), other, dict(rules.all_abilities()), "verb")
