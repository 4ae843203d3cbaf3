"""Faults of a well-formed ruleset, outside its abilities: names that point nowhere, and keys that cannot work."""

from collections.abc import Collection, Iterator

from gmtool import limits
from gmtool.errors import Fault, Key, NoSuch, NotAllowed, Refusal, Thing
from gmtool.rules import refusals
from gmtool.rules.lengths import duration
from gmtool.rules.lineup import switched_off
from gmtool.rules.schema import ANY, DRAW, Ballot, Rules


def must_exist(key: Key, thing: Thing, name: str, known: Collection[str]) -> Iterator[Fault]:
    if name not in known:
        yield Fault(key, NoSuch(thing, name, list(known)))


def faults(rules: Rules) -> Iterator[Fault]:
    if not any(team.wins for team in rules.teams.values()):
        yield Fault(("teams",), refusals.NoTeamCanWin())
    yield from must_exist(("if_nobody_left",), Thing.TEAM, rules.if_nobody_left, [DRAW, *rules.teams])
    if rules.election:
        yield from _ballot(rules, "election", rules.election)
    yield from _ballot(rules, "day", rules.day)
    yield from _length("night", rules.night.length)
    yield from _deal(rules)
    for key, team in rules.teams.items():
        if team.wins:
            for other in team.wins.gone:
                yield from must_exist(("teams", key, "wins", "gone"), Thing.TEAM, other, rules.teams)
    for key, role in rules.roles.items():
        yield from must_exist(("roles", key, "team"), Thing.TEAM, role.team, rules.teams)
        if role.appears_as:
            yield from must_exist(("roles", key, "appears_as"), Thing.ROLE, role.appears_as, rules.roles)
        if role.thinks_it_is:
            yield from must_exist(("roles", key, "thinks_it_is"), Thing.ROLE, role.thinks_it_is, rules.roles)
        if role.takes_over:
            yield from must_exist(("roles", key, "becomes"), Thing.ROLE, role.becomes, rules.roles)
        for other in role.knows:
            yield from must_exist(("roles", key, "knows"), Thing.ROLE, other, rules.roles)


def _length(phase: str, length: str) -> Iterator[Fault]:
    if not duration(length):
        yield Fault((phase, "length"), refusals.NotALength(length))


def _ballot(rules: Rules, phase: str, ballot: Ballot) -> Iterator[Fault]:
    yield from _length(phase, ballot.length)
    if phase == "election" or ballot.tie == "office":
        yield from must_exist((phase, "office"), Thing.OFFICE, ballot.office, rules.offices)
    if ballot.needs == "last":
        yield Fault((phase, "needs"), refusals.LastIsForTeams())
    if phase == "election" and ballot.tie in ("all", "runoff"):
        yield Fault((phase, "tie"), NotAllowed(ballot.tie, ["dice", "none", "office", "first"]))
    changes = str(ballot.vote_changes)
    if changes.lower() != ANY and not (changes.isdecimal() and len(changes) <= len(str(limits.COUNT))):
        yield Fault((phase, "vote_changes"), refusals.NotANumberOrAny())


def _deal(rules: Rules) -> Iterator[Fault]:
    if rules.deal.rest:
        yield from must_exist(("deal", "rest"), Thing.ROLE, rules.deal.rest, rules.roles)
    for key, group in rules.deal.groups.items():
        yield from must_exist(("deal", "groups", key, "fill"), Thing.ROLE, group.fill, rules.roles)
        for role in group.roles:
            yield from must_exist(("deal", "groups", key, "roles"), Thing.ROLE, role, rules.roles)
    for role in (role for variant in rules.deal.variants for role in variant):
        yield from must_exist(("deal", "variants"), Thing.ROLE, role, rules.roles)
    try:
        switched_off(rules)
    except Refusal as refusal:
        yield Fault(("deal", "roles"), refusal)
