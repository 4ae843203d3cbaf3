"""How the players of `balance` play. docs/balance.md states every rule here."""

from collections.abc import Sequence
from random import Random

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.effects.marks import SetOff
from gmtool.engine.abilities.orders import Order
from gmtool.engine.abilities.triggers import Parting
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.simulate.evidence import Evidence
from gmtool.simulate.loop import Orders, Votes
from gmtool.simulate.moves import any_text, has_nothing_to_set_off, open_to_votes

SPENDS_A_LIMITED_USE = 0.5
ANSWERS_YES = 0.5
SHOOTS_BLIND = 0.25


class ByChance:
    """The model behind the published odds: each day falls on anyone, and each night's kill on anyone else."""

    def __init__(self, dice: Random) -> None:
        self.dice = dice

    def votes(self, state: State) -> Votes:
        accused = self.accused(state)
        votes = _all_on(state, accused)
        if abilities.compose(state.rules).by_trigger[Parting].get(state.seats[accused].role):
            # It may matter who votes first, or last.
            self.dice.shuffle(votes)
        return votes

    def accused(self, state: State) -> str:
        return self.dice.choice(open_to_votes(state))

    def orders(self, state: State) -> Orders:
        # The team's order goes first, so that one which is sent in place of it stands.
        of_teams: list[tuple[str, Order]] = []
        own: list[tuple[str, Order]] = []
        agreed: dict[tuple[str, str], tuple[str, ...] | None] = {}
        for seat, usable in _usable(state).items():
            for verb, ability in usable.items():
                teams_order = (state.team(seat) if ability.poll else "", verb)
                if ability.poll and teams_order in agreed and ability.poll.needs == "last":
                    continue
                if ability.poll and teams_order not in agreed:
                    agreed[teams_order] = self.targets(state, seat, ability)
                targets = agreed[teams_order] if ability.poll else self.targets(state, seat, ability)
                if targets is None:
                    continue
                order = Order(
                    "order", verb, targets, any_text(self.dice, state, seat, ability) if ability.takes else ""
                )
                if not ability.poll:
                    own.append((seat, order))
                # What a teammate chose may be closed to this player.
                elif ability.poll.needs == "last" or not orders.illegal(state, seat, order):
                    of_teams.append((seat, order))
        return of_teams + own

    def targets(self, state: State, seat: str, ability: Ability) -> tuple[str, ...] | None:
        """None to do nothing."""
        if not ability.targets and has_nothing_to_set_off(state, ability):
            return None
        is_limited = abilities.left_of(state, seat, ability) is not None or ability.has(SetOff)
        if is_limited and self.dice.random() >= SPENDS_A_LIMITED_USE:
            return None
        return self.pick(_open_to(state, seat, ability), ability)

    def pick(self, seats: Sequence[str], ability: Ability) -> tuple[str, ...] | None:
        if len(seats) < ability.targets:
            return None
        return (self.dice.choice(seats),) if ability.targets == 1 else tuple(self.dice.sample(seats, ability.targets))

    def answer(self, state: State, question: e.Question) -> str:
        if question.kind == "pending" and self.dice.random() >= ANSWERS_YES:
            return ""
        return self.dice.choice(question.options)


class Informed(ByChance):
    """The innocents use their results, claim, and believe one another. Their enemies never lie."""

    def __init__(self, dice: Random) -> None:
        super().__init__(dice)
        self.evidence = Evidence()

    def accused(self, state: State) -> str:
        evidence, living = self.evidence, open_to_votes(state)
        if state.phase.kind == "election":
            return super().accused(state)
        evidence.morning(state)
        while True:
            accused = self.dice.choice(_first_of(living, evidence.guilty, set(living) - evidence.cleared))
            if not evidence.claim_if_able(state, accused):
                return accused

    def targets(self, state: State, seat: str, ability: Ability) -> tuple[str, ...] | None:
        if not ability.targets:
            return super().targets(state, seat, ability)
        if ability.terms.on_the_out:
            return self.pick(_out_to_name(state, seat, ability), ability)
        evidence, open_to = self.evidence, _open_to(state, seat, ability)
        kinds = [ability.terms.kind] if ability.terms.kind else [effect.kind for effect in ability.effects]
        suspects = set(open_to) - evidence.cleared
        if state.seats[seat].learned:
            suspects -= evidence.known_to(state, seat)
        if state.team(seat) != state.rules.innocents:
            wanted = [suspects] if "protective" in kinds else [evidence.claimed, evidence.cleared]
        elif "killing" in kinds:
            if evidence.guilty.isdisjoint(open_to) and self.dice.random() >= SHOOTS_BLIND:
                return None
            wanted = [evidence.guilty, suspects]
        elif "protective" in kinds and "blocking" not in kinds:
            wanted = [evidence.claimed, evidence.cleared]
        elif ability.takes == "choice":
            wanted = [evidence.cleared]
        elif "investigative" in kinds:
            wanted = [suspects - evidence.guilty]
        else:
            wanted = [evidence.guilty, suspects]
        return self.pick(_first_of(open_to, *wanted) if ability.targets == 1 else open_to, ability)

    def answer(self, state: State, question: e.Question) -> str:
        evidence, options = self.evidence, question.options
        if not question.seat:
            return super().answer(state, question)
        friends = {question.seat, *state.teammates(question.seat)}
        if state.team(question.seat) == state.rules.innocents:
            friends |= evidence.cleared
        if question.kind != "pending":
            return self.dice.choice(_first_of(options, evidence.guilty - friends, set(options) - friends))
        if dear := [option for option in options if option in friends]:
            return dear[0]
        return "" if evidence.guilty.issuperset(options) else super().answer(state, question)


def _usable(state: State) -> dict[str, dict[str, Ability]]:
    if state.takes_orders():
        return orders.all_available(state)
    return {seat: orders.by_day(state, seat) for seat in state.living()}


def _all_on(state: State, accused: str) -> list[tuple[str, str]]:
    voters = [seat for seat in state.living() if seat != accused]
    if state.rules.ballot(state.phase.kind).self_votes:
        voters.append(accused)
    return [(seat, accused) for seat in voters]


def _open_to(state: State, seat: str, ability: Ability) -> list[str]:
    """Nobody aims at themselves, or at one whom they know to be on their side."""
    open_to = orders.legal_targets(state, seat, ability)
    for spared in (seat, *state.teammates(seat)):
        if spared in open_to:
            open_to.remove(spared)
    return open_to


def _out_to_name(state: State, seat: str, ability: Ability) -> Sequence[str]:
    """One who was shown to be on their own team, if there is one."""
    out = orders.legal_targets(state, seat, ability)
    shown = {each: removed.role for each in out if (removed := state.seats[each].out) and removed.role}
    return _first_of(out, {each for each, role in shown.items() if state.rules.roles[role].team == state.team(seat)})


def _first_of(seats: Sequence[str], *groups: set[str]) -> Sequence[str]:
    """Those of the seats that are in the first group that has any, or else all."""
    for group in groups:
        if not group.isdisjoint(seats):
            return [seat for seat in seats if seat in group]
    return seats
