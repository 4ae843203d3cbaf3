"""The night's order book: which orders stand, what each team has chosen, and who still owes one."""

from collections import Counter
from collections.abc import Sequence

from gmtool.engine.abilities import abilities, orders
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.refusals import NightHasEnded, TeamHasLocked
from gmtool.engine.abilities.triggers import NightOrder
from gmtool.engine.ballot import polls
from gmtool.engine.journal.entries import ABSTAIN, Ordered
from gmtool.engine.journal.state import State


def _choice(order: Ordered) -> str:
    return order.targets[0] if order.targets else ABSTAIN


def _as_sent(sent: list[tuple[Ordered, int]]) -> list[tuple[Ordered, int]]:
    """By time. Those that came by PMs with ids then swap places among themselves, into the forum's order."""
    by_time = sorted(sent, key=lambda each: each[0].at)
    if not any(order.pm for order, _ in sent):
        return by_time
    by_id = iter(sorted((each for each in by_time if each[0].pm), key=lambda each: each[0].pm))
    return [next(by_id) if each[0].pm else each for each in by_time]


class OrderBook:
    def __init__(self, state: State, more: Sequence[Ordered] = ()) -> None:
        """`more` are orders that have not been recorded, to see what they would do."""
        self.state = state
        self.available = orders.all_available(state)
        # By seat and verb, in order of sending.
        self.standing: dict[tuple[str, str], Ordered] = {}
        # Those that would stand, had their target not left the game, or come back to it.
        self.void: dict[tuple[str, str], Ordered] = {}
        # By team and verb: the vote that made a majority.
        self.locks: dict[tuple[str, str], Ordered] = {}
        # Every voter and target so far, moved and withdrawn votes included.
        self.votes_cast: list[tuple[str, str]] = []
        self.late: list[tuple[Ordered, TeamHasLocked | NightHasEnded]] = []

        sent = [*state.phase.orders, *((order, state.team_size(order.seat)) for order in more)]
        # A majority is one of the team as it was then, or a removal would lock a vote that has since moved.
        for order, team_size in _as_sent(sent):
            self._take(order, team_size)
        for (seat, verb), order in reversed(self.standing.items()):
            if self.available[seat][verb].poll:
                self._lock_if_majority(order, verb, state.team_size(seat))

    def _take(self, order: Ordered, team_size: int) -> None:
        available = self.available.get(order.seat, {})
        covered = [available[order.verb]] if order.verb in available else []
        if not order.verb:
            covered = list(available.values())
        unlocked = covered
        if self.locks:
            team = self.state.team(order.seat)
            unlocked = [ability for ability in covered if (team, ability.verb) not in self.locks]
        if covered and not unlocked:
            self.late.append((order, TeamHasLocked()))
        elif self._is_after_the_night(order):
            self.late.append((order, NightHasEnded()))
        else:
            for ability in unlocked:
                self._enter(order, ability)
                if ability.poll:
                    self._lock_if_majority(order, ability.verb, team_size)

    def _is_after_the_night(self, order: Ordered) -> bool:
        if not order.timed or order.waived or self.state.rules.night.ends != "majority":
            return False
        return any(order.at > lock.at for lock in self.locks.values())

    def _enter(self, order: Ordered, ability: Ability) -> None:
        self.standing.pop((order.seat, ability.verb), None)
        self.void.pop((order.seat, ability.verb), None)
        if order.does == "cancel":
            return
        for target in order.targets:
            if bool(self.state.seats[target].out) != ability.terms.on_the_out:
                self.void[order.seat, ability.verb] = order
                return
        if order.does == "order":
            for other in self.available[order.seat].values():
                sent = self.standing.get((order.seat, other.verb))
                if sent and sent.does == "order" and ability.displaces(other):
                    del self.standing[order.seat, other.verb]
        self.standing[order.seat, ability.verb] = order
        trigger = ability.trigger
        if order.targets and isinstance(trigger, NightOrder) and (trigger.poll or trigger.counts_as_vote):
            self.votes_cast.append((order.seat, order.targets[0]))

    def _lock_if_majority(self, order: Ordered, verb: str, team_size: int) -> None:
        poll = self.available[order.seat][verb].poll
        if not poll or poll.needs != "majority" or (order.seat, verb) not in self.standing:
            return
        team = self.state.team(order.seat)
        agreed = list(self.team_votes(team, verb).values()).count(_choice(order))
        if agreed >= polls.needed(team_size):
            self.locks.setdefault((team, verb), order)

    def of_seat(self, seat: str) -> dict[str, Ordered]:
        """By verb."""
        return {verb: order for (sender, verb), order in self.standing.items() if sender == seat}

    def team_orders(self, team: str, verb: str) -> list[Ordered]:
        """In order of sending."""
        found = []
        for (seat, sent), order in self.standing.items():
            ability = self.available[seat][sent]
            is_the_teams = (sent == verb and ability.poll) or (ability.terms.in_place_of == verb and order.targets)
            if is_the_teams and self.state.team(seat) == team:
                found.append(order)
        return found

    def team_votes(self, team: str, verb: str) -> dict[str, str]:
        return {order.seat: _choice(order) for order in self.team_orders(team, verb)}

    def last_aimed(self, team: str, verb: str) -> Ordered | None:
        """The team's latest order that is not a pass."""
        aimed = [order for order in self.team_orders(team, verb) if order.targets]
        return aimed[-1] if aimed else None

    def team_leaders(self, team: str, verb: str) -> list[str]:
        """Whom a team's poll would choose if the night ended now: nobody, one, or those tied."""
        poll = abilities.of_team(self.state.rules, team)[verb].poll
        assert poll
        if lock := self.locks.get((team, verb)):
            leaders = [_choice(lock)]
        elif poll.needs == "last":
            last = self.last_aimed(team, verb)
            leaders = [_choice(last)] if last else []
        else:
            votes = self.team_votes(team, verb)
            leaders = polls.leaders(poll, votes, Counter(votes.values()), len(self.state.insiders(team)))
        return [] if leaders == [ABSTAIN] else leaders

    def is_called_off(self, team: str, verb: str) -> bool:
        """Whether another order from the team cancels this one."""
        for (seat, sent), order in self.standing.items():
            cancels = abilities.of_seat(self.state, seat)[sent].cancels
            if order.targets and verb in cancels and self.state.team(seat) == team:
                return True
        return False

    def owed(self) -> dict[str, list[str]]:
        """The verbs that each seat has yet to send or pass on."""
        waiting: dict[str, list[str]] = {}
        unread = {
            (pm.seat, verb) for pm in self.state.held_pms().values() for verb in pm.verbs or [""] if not pm.by_hand
        }
        for seat, available in self.available.items():
            for verb, ability in available.items():
                is_in = (seat, verb) in self.standing or self._is_excused(seat, ability)
                if not is_in or (seat, verb) in unread or (seat, "") in unread:
                    waiting.setdefault(seat, []).append(verb)
        return waiting

    def _aimed_by(self, seat: str) -> list[str]:
        return [verb for verb, order in self.of_seat(seat).items() if order.does == "order"]

    def _is_excused(self, seat: str, ability: Ability) -> bool:
        team, verb = self.state.team(seat), ability.verb
        owned = abilities.of_seat(self.state, seat)
        if ability.terms.in_place_of or any(ability.displaces(owned[sent]) for sent in self._aimed_by(seat)):
            return True
        if not ability.poll:
            # Someone who wrote in and left a limited use alone is keeping it.
            is_limited = abilities.uses_left(self.state, seat, verb) is not None
            return is_limited and not ability.terms.compulsive and bool(self.of_seat(seat))
        if ability.poll.needs == "last" and self.last_aimed(team, verb):
            return True
        return (team, verb) in self.locks or self.is_called_off(team, verb)
