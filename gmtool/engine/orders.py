"""Night orders: which are legal, which stand, and who still owes one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from gmtool.engine import polls
from gmtool.engine.entries import ABSTAIN, Ordered
from gmtool.engine.state import State
from gmtool.rules.schema import BY_VOTE, Ability


def unavailable(state: State, seat: str, verb: str) -> str:
    """Why a seat cannot use one of its abilities in this phase, in words fit for that player."""
    ability, number = state.abilities(seat)[verb], state.phase.number
    if state.uses_left(seat, verb) == 0:
        return f'There is no use of "{verb}" left.'
    if ability.when == "removed":
        return ""
    at_night = ability.when == "night" or BY_VOTE not in ability.sees
    if state.phase.kind != ("night" if at_night else "day"):
        return f'"{verb}" can be used only {"at night" if at_night else "by day"}.'
    if at_night and number < ability.first_night:
        return f'"{verb}" cannot be used before Night {ability.first_night}.'
    if at_night and ability.nights == ("odd", "even")[number % 2]:
        return f'"{verb}" can be used only on {ability.nights} nights.'
    return ""


def available(state: State, seat: str) -> dict[str, Ability]:
    """The night orders that a seat can send now."""
    if state.seats[seat].out:
        return {}
    return {v: a for v, a in state.abilities(seat).items() if a.when == "night" and not unavailable(state, seat, v)}


def bad_target(state: State, seat: str, verb: str, target: str) -> str:
    """Judges only by what the sender knows, so that a refusal gives nothing away."""
    ability, name = state.abilities(seat)[verb], state.name_of(target)
    if state.seats[target].out:
        return f"{name} is out of the game."
    if target == seat and not ability.on_self:
        return f"You cannot {verb} yourself."
    if not ability.on_teammates and target in state.allies(seat) and state.role(target).team == state.role(seat).team:
        return f"You cannot {verb} {name}, who is on your team."
    if not ability.repeat and target in state.seats[seat].aimed.get((verb, state.phase.number - 1), ()):
        return f"You cannot {verb} {name} on two nights running."
    return ""


def legal_targets(state: State, seat: str, verb: str) -> list[str]:
    return [target for target in state.seats if not bad_target(state, seat, verb, target)]


@dataclass(eq=False, repr=False)
class Book:
    """The orders that stand tonight."""

    # By seat and verb, in order of sending.
    standing: dict[tuple[str, str], Ordered] = field(default_factory=dict)
    # By team and verb: the vote that made a majority.
    locks: dict[tuple[str, str], Ordered] = field(default_factory=dict)
    # Every (voter, target) so far, moved and withdrawn votes included.
    marks: list[tuple[str, str]] = field(default_factory=list)
    late: list[tuple[Ordered, str]] = field(default_factory=list)

    def team_orders(self, state: State, team: str, verb: str) -> dict[str, Ordered]:
        return {s: o for (s, v), o in self.standing.items() if v == verb and state.role(s).team == team}

    def team_votes(self, state: State, team: str, verb: str) -> dict[str, str]:
        return {seat: _choice(order) for seat, order in self.team_orders(state, team, verb).items()}

    def team_leaders(self, state: State, team: str, verb: str) -> list[str]:
        """Whom a team's poll would choose if the night ended now."""
        poll, votes = state.rules.teams[team].abilities[verb].poll, self.team_votes(state, team, verb)
        assert poll
        if lock := self.locks.get((team, verb)):
            found = [_choice(lock)]
        elif poll.needs == "last":
            found = [target for target in votes.values() if target != ABSTAIN][-1:]
        else:
            found = polls.leaders(poll, votes, Counter(votes.values()), len(state.members(team)))
        return [] if found == [ABSTAIN] else found


def _choice(order: Ordered) -> str:
    return order.targets[0] if order.targets else ABSTAIN


def book(state: State, more: Sequence[Ordered] = ()) -> Book:
    found = Book()
    # A majority is one of the team as it was then, or a removal would lock a vote that has since moved.
    sizes = [*state.phase.team_sizes, *(state.team_size(order.seat) for order in more)]
    for order, size in sorted(zip([*state.phase.orders, *more], sizes, strict=True), key=lambda each: each[0].at):
        abilities = {v: a for v, a in available(state, order.seat).items() if order.verb in ("", v)}
        team = state.role(order.seat).team
        if abilities and all((team, verb) in found.locks for verb in abilities):
            found.late.append((order, "A majority of the team has already locked its choice."))
        elif state.rules.night.ends == "majority" and order.timed and not order.waived and _after_lock(found, order):
            found.late.append((order, "It was sent after the night had ended."))
        else:
            for verb, ability in abilities.items():
                if (team, verb) not in found.locks:
                    _enter(state, found, order, verb, ability)
                    _lock(state, found, order, verb, size)
    for (seat, verb), order in reversed(found.standing.items()):
        _lock(state, found, order, verb, state.team_size(seat))
    return found


def _after_lock(found: Book, order: Ordered) -> bool:
    return any(order.at > lock.at for lock in found.locks.values())


def _enter(state: State, found: Book, order: Ordered, verb: str, ability: Ability) -> None:
    found.standing.pop((order.seat, verb), None)
    if order.does == "cancel" or any(state.seats[target].out for target in order.targets):
        return
    found.standing[order.seat, verb] = order
    if order.targets and (ability.poll or ability.counts_as_vote):
        found.marks.append((order.seat, order.targets[0]))


def _lock(state: State, found: Book, order: Ordered, verb: str, team_size: int) -> None:
    poll, team = state.abilities(order.seat)[verb].poll, state.role(order.seat).team
    if poll and poll.needs == "majority" and (order.seat, verb) in found.standing:
        agreed = list(found.team_votes(state, team, verb).values()).count(_choice(order))
        if agreed >= polls.needed(team_size):
            found.locks.setdefault((team, verb), order)


def called_off(state: State, found: Book) -> set[str]:
    aimed = [key for key, order in found.standing.items() if order.targets]
    return {other for seat, verb in aimed for other in state.abilities(seat)[verb].cancels}


def owed(state: State, found: Book) -> dict[str, list[str]]:
    """The verbs that each seat has yet to send or pass on."""
    heard, off = {seat for seat, _ in found.standing}, called_off(state, found)
    waiting: dict[str, list[str]] = {}
    for seat in state.living():
        team = state.role(seat).team
        for verb, ability in available(state, seat).items():
            if ability.poll:
                taken = ability.poll.needs == "last" and bool(found.team_leaders(state, team, verb))
                settled = taken or (team, verb) in found.locks or verb in off
            else:
                # Someone who wrote in and left a limited use alone is keeping it.
                settled = state.uses_left(seat, verb) is not None and seat in heard
            if not settled and (seat, verb) not in found.standing:
                waiting.setdefault(seat, []).append(verb)
    return waiting
