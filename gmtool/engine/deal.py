"""Deals the roles, and commits to the deal so that players can check it afterwards."""

import math
from collections import Counter

from gmtool.engine import dice, victory
from gmtool.engine.entries import Dealt
from gmtool.engine.state import State
from gmtool.errors import Refusal
from gmtool.rules.lineup import fixed_setup, switched_off
from gmtool.rules.schema import Rules
from gmtool.text import plural


def deal(state: State) -> Dealt:
    rules = state.rules
    fixed = [seat.role for seat in state.seats.values() if seat.role]
    free = [seat.id for seat in state.seats.values() if not seat.role]
    if not state.seats:
        raise Refusal("Nobody has signed up.", "Add players: gmtool player add NAME")
    if off := sorted(set(fixed) & switched_off(rules)):
        raise Refusal(f"{off[0]} is given to a player, but is not in play.", "Add it to the roles setting.")
    pack = _from_setup(rules, fixed, len(state.seats)) if rules.deal.setup else _by_shares(state, fixed, len(free))
    drawn = dict(zip(free, dice.shuffled(pack, state.seed, "deal"), strict=True))
    roles = {key: seat.role or drawn[key] for key, seat in state.seats.items()}
    for role, count in Counter(roles.values()).items():
        if count > 1 and rules.roles[role].unique:
            raise Refusal(f"There can be only one {rules.roles[role].name}, not {count}.", "Change the others' roles.")
    if won := victory.winners(rules, roles.values()):
        raise Refusal(
            f"This setup is already won, by the team {rules.teams[won[0]].name}.", "Add players, or change the roles."
        )
    return Dealt(roles, dice.digest(state.seed, "salt")[:32])


def _from_setup(rules: Rules, fixed: list[str], players: int) -> list[str]:
    setup = Counter(fixed_setup(rules))
    if setup.total() != players:
        raise Refusal(
            f"The setup has {plural(setup.total(), 'role')} for {plural(players, 'player')}.",
            "Change the setup setting or the player list.",
        )
    if extra := Counter(fixed) - setup:
        raise Refusal(f"The player list has more of {next(iter(extra))} than the setup.", "Change one of the two.")
    return list((setup - Counter(fixed)).elements())


def _by_shares(state: State, fixed: list[str], free: int) -> list[str]:
    rules, players = state.rules, len(state.seats)
    if not free:
        return []
    if players < rules.deal.fewest:
        raise Refusal(
            f"{rules.title} needs at least {rules.deal.fewest} players, and has {players}.",
            "Add players: gmtool player add NAME",
        )
    pack: list[str] = []
    unplaced, off = [role for role in fixed if role != rules.deal.rest], switched_off(rules)
    for key, group in rules.deal.groups.items():
        # Roles that the GM fixed take seats of the first group of their team.
        team = rules.roles[group.fill].team
        taken = [role for role in unplaced if rules.roles[role].team == team]
        unplaced = [role for role in unplaced if role not in taken]
        seats = min(max(1, math.ceil(players * group.share - 0.5)) - len(taken), free - len(pack))
        special = [role for role in group.roles if role not in off and role not in fixed]
        if group.pick == "random":
            special = dice.shuffled(special, state.seed, f"draw {key}")
        pack += (special + [group.fill] * players)[: max(0, seats)]
    if len(pack) < free and not rules.deal.rest:
        raise Refusal("The ruleset does not say what to deal.", "Set deal.rest in it, or give every player a role.")
    return pack + [rules.deal.rest] * (free - len(pack))


def proof(dealt: Dealt) -> str:
    """One line of plain ASCII, so that no forum can alter it. Seats go by their place in the opening post."""
    roles = (role.encode("punycode").decode().removesuffix("-") for role in dealt.roles.values())
    return ",".join([dealt.salt, *(f"{place}={role}" for place, role in enumerate(roles, 1))])


def seal(dealt: Dealt) -> str:
    return dice.digest(proof(dealt))
