"""Deals the roles, and commits to the deal so that players can check it afterwards."""

import math
from collections import Counter

from gmtool import remedies
from gmtool.engine import casting, dice, victory
from gmtool.engine.journal.entries import Dealt
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal, SecretRefusal
from gmtool.messages import Audience, Message
from gmtool.rules.lineup import switched_off
from gmtool.rules.schema import Group
from gmtool.text import plural

SALT_CHARS = 32


class NobodySignedUp(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("Nobody has signed up.", remedies.add_players(to))


class TooFewPlayers(Refusal):
    game: str
    fewest: int
    players: int

    def message(self, to: Audience) -> Message:
        cause = f"{self.game} needs at least {self.fewest} players, and has {self.players}."
        return Message(cause, remedies.add_players(to))


class RoleNotInPlay(SecretRefusal):
    role: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.role} is given to a player, but is not in play.", "Add it to the roles setting.")


class RoleIsUnique(SecretRefusal):
    role: str
    count: int

    def message(self, to: Audience) -> Message:
        return Message(f"There can be only one {self.role}, not {self.count}.", "Change the others' roles.")


class AlreadyWon(SecretRefusal):
    team: str

    def message(self, to: Audience) -> Message:
        cause = f"This setup is already won, by the team {self.team}."
        return Message(cause, "Add players, or change the roles.")


class SetupDoesNotFit(SecretRefusal):
    roles: int
    players: int

    def message(self, to: Audience) -> Message:
        cause = f"The setup has {plural(self.roles, 'role')} for {plural(self.players, 'player')}."
        return Message(cause, "Change the setup setting or the player list.")


class RoleNotInSetup(SecretRefusal):
    role: str

    def message(self, to: Audience) -> Message:
        return Message(f"The player list has more of {self.role} than the setup.", "Change one of the two.")


class NothingToDeal(Refusal):
    def message(self, to: Audience) -> Message:
        remedy = "Set deal.rest in it, or give every player a role."
        return Message("The ruleset does not say what to deal.", remedy)


def deal(state: State, redeals: int = 0) -> Dealt:
    """Each value of `redeals` gives a deal of its own, which tells nothing of the others."""
    rules = state.rules
    seed = f"{state.seed} redeal {redeals}" if redeals else state.seed
    if not state.seats:
        raise NobodySignedUp()
    rows = casting.rows_dealt(state, seed) if state.cast else ()
    roles = {key: state.cast[row].role for key, row in zip(state.seats, rows, strict=False)} or _drawn(state, seed)
    for role, count in Counter(roles.values()).items():
        if count > 1 and rules.roles[role].unique:
            raise RoleIsUnique(rules.roles[role].name, count)
    if won := victory.winners(rules, Counter(rules.roles[role].team for role in roles.values())):
        raise AlreadyWon(rules.teams[won[0]].name)
    return Dealt(roles, dice.sha256(seed, "salt")[:SALT_CHARS], rows)


def _drawn(state: State, seed: str) -> dict[str, str]:
    rules = state.rules
    fixed = [seat.role for seat in state.seats.values() if seat.role]
    free = [seat.id for seat in state.seats.values() if not seat.role]
    if not_in_play := sorted(set(fixed) & switched_off(rules)):
        raise RoleNotInPlay(rules.roles[not_in_play[0]].name)
    pack = _from_setup(state, seed, fixed) if rules.deal.variants else _by_shares(state, seed, fixed, len(free))
    drawn = dict(zip(free, dice.shuffled(pack, seed, "deal"), strict=True))
    return {key: seat.role or drawn[key] for key, seat in state.seats.items()}


def _from_setup(state: State, seed: str, fixed: list[str]) -> list[str]:
    """Dice pick one of the variants that have all the fixed roles."""
    variants, players = state.rules.deal.variants, len(state.seats)
    if len(variants[0]) != players:
        raise SetupDoesNotFit(len(variants[0]), players)
    fitting = [variant for variant in variants if all(variant.count(role) >= fixed.count(role) for role in fixed)]
    if not fitting:
        surplus = next(role for role in fixed if variants[0].count(role) < fixed.count(role))
        raise RoleNotInSetup(state.rules.roles[surplus].name)
    place = int(dice.shuffled([str(place) for place in range(len(fitting))], seed, "variant")[0])
    pack = list(fitting[place])
    for role in fixed:
        pack.remove(role)
    return pack


def _by_shares(state: State, seed: str, fixed: list[str], free: int) -> list[str]:
    rules, players = state.rules, len(state.seats)
    if not free:
        return []
    if players < rules.deal.fewest:
        raise TooFewPlayers(rules.title, rules.deal.fewest, players)
    pack: list[str] = []
    unplaced = [role for role in fixed if role != rules.deal.rest]
    off = switched_off(rules)
    for key, group in rules.deal.groups.items():
        # Roles that the GM fixed take seats of the first group of their team.
        team = rules.roles[group.fill].team
        taken = [role for role in unplaced if rules.roles[role].team == team]
        unplaced = [role for role in unplaced if role not in taken]
        seats = min(_seats_of(group, players) - len(taken), free - len(pack))
        special = [role for role in group.roles if role not in off and role not in fixed]
        if group.pick == "random":
            special = dice.shuffled(special, seed, f"draw {key}")
        for place in range(seats):
            pack.append(special[place] if place < len(special) else group.fill)
    if len(pack) < free and not rules.deal.rest:
        raise NothingToDeal()
    return pack + [rules.deal.rest] * (free - len(pack))


def _seats_of(group: Group, players: int) -> int:
    """The nearest whole number, with a half rounded down, and never none."""
    return max(1, math.ceil(players * group.share - 0.5))


def proof(dealt: Dealt) -> str:
    """One line of plain ASCII, so that no forum can alter it. Seats go by their place in the opening post."""
    roles = [role.encode("punycode").decode().removesuffix("-") for role in dealt.roles.values()]
    return ",".join([dealt.salt, *(f"{place}={role}" for place, role in enumerate(roles, 1))])


def seal(dealt: Dealt) -> str:
    return dice.sha256(proof(dealt))
