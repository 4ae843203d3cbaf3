"""Whole matches in the engine's own loop, with no file, template or command."""

import copy
import functools
from collections import Counter
from random import Random

from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.orders import Order
from gmtool.engine.journal import entries as e
from gmtool.engine.ruleset import compile_rules
from gmtool.errors import Refusal
from gmtool.match.setup import custom_roles, rulesets
from gmtool.records import parse_toml
from gmtool.rules import vocabulary
from gmtool.rules.finding import merged
from gmtool.simulate import loop, random_bots

NAMES = "Ann Bob Cora Dan Eli Fay Gil Hal Ivo Jun Kurt Lou Moe".split()


@functools.cache
def ruleset(name):
    return rulesets.load(name)


def classic_with(*lines):
    """Classic Mafia with more roles, each written as `ID = { ... }`."""
    table = copy.deepcopy(ruleset("classic").table)
    table["roles"] |= parse_toml("\n".join(lines), "the roles")
    return rulesets.Ruleset(table, compile_rules(table, {}))


def worded(stacks):
    """Classic Mafia with these roles in a GM's words, and their ids."""
    game = ruleset("classic")
    reading = custom_roles.CustomRoles(game.table, game.rules, {})
    roles = [reading.role(words) for words in stacks]
    table = merged(game.table, reading.patch)
    return rulesets.Ruleset(table, compile_rules(table, {})), roles


@functools.cache
def _reader():
    return custom_roles.CustomRoles(*ruleset("classic"), {}).reader


def any_stack(dice, team):
    """One that can be understood."""
    words = vocabulary.of(*ruleset("classic"))
    modifiers = [each.name.replace("#", "2") for each in words.modifiers.values()]
    while True:
        parts = [team]
        for _ in range(dice.choice([1, 1, 2, 3])):
            parts += [*dice.sample(modifiers, dice.choice([0, 0, 1, 2])), dice.choice(list(words.roles))]
        try:
            _reader().read(" ".join(parts))
            worded([" ".join(parts)])
        except Refusal:
            continue
        return " ".join(parts)


def any_stacks(dice, size):
    third = dice.choice(["Town", "Werewolf", "Serial Killer", "Cult Leader", "Survivor"])
    teams = ["Mafia", third, *["Town"] * (size - 4)]
    return ["Goon", "Townie", *(any_stack(dice, team) for team in teams)]


def cast(dice, rules, size):
    """A role for each seat, with as many special roles as fit and a minority that meets in secret."""
    hidden = [key for key, role in rules.roles.items() if rules.teams[role.team].meets != "never"]
    special = [key for key in rules.roles if key not in hidden]
    roles = dice.sample(hidden, min(2, len(hidden))) + dice.sample(special, min(size - 3, len(special)))
    roles += [rules.deal.rest] * (size - len(roles))
    return dict(zip(NAMES, dice.sample(roles, size), strict=False))


def seated(game, roles, seed="1"):
    """`roles` is a table of each seat's role, or "Ann:role Bob:role"."""
    if isinstance(roles, str):
        roles = dict(seat.split(":") for seat in roles.split())
    return loop.Simulation(*game, seed, [e.Joined(name, role) for name, role in roles.items()])


def played(game, seed):
    dice = Random(seed)
    match = seated(game, cast(dice, game.rules, dice.randint(8, len(NAMES))), str(seed))
    loop.play(match, random_bots.RandomPlayers(dice))
    return match


def orders(*sent):
    """Each is "Seat verb Target Target"."""
    split = [words.split() for words in sent]
    return [(seat, Order("order", verb, tuple(targets))) for seat, verb, *targets in split]


def faults_of(match):
    """What must hold of any finished match, whatever its rules."""
    state, found = match.state, []
    removed = Counter(entry.seat for entry in match.entries if isinstance(entry, e.Removed))
    removed.subtract(entry.seat for entry in match.entries if isinstance(entry, e.Returned))
    if sorted(removed.elements()) != sorted(state.gone()):
        found.append("a seat was removed twice")
    for phase in state.phases:
        if not phase.closed and not (phase is state.phase and phase.removed):
            found.append("a phase was never closed")
        if any(entry.seat not in phase.living for entry in phase.removed):
            found.append("a seat was removed while it was out")
    unstoppable = {ability.tag for ability in abilities.compose(state.rules).every() if ability.unstoppable}
    for key, seat in state.seats.items():
        if state.team(key) in match.entries[-1].winners and not seat.won:
            found.append("a member of the winning team did not win")
        if any(holding.count < 1 or len(holding.until) > holding.count for holding in seat.holds.values()):
            found.append("a seat's books do not add up")
        if seat.out and seat.out.tag in set(state.role(key).immune_to) - unstoppable:
            found.append("a seat was removed by what it is immune to")
    out, acts = set(), set()
    for entry in match.entries:
        if isinstance(entry, e.Opened):
            out = set(state.seats) - set(next(p for p in state.phases if p.id == (entry.phase, entry.number)).living)
            acts = set()
        elif isinstance(entry, e.Aimed | e.Learned | e.Spent) and entry.seat in out:
            found.append("a seat acted or learned while it was out")
        if isinstance(entry, e.Aimed):
            if (entry.seat, entry.verb) in acts:
                found.append("a seat used one ability twice in a phase")
            acts.add((entry.seat, entry.verb))
    return found
