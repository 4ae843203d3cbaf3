"""The arithmetic of a ballot: whose vote stands where, and whether that is a majority."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from gmtool.engine.ballot import polls
from gmtool.engine.journal.entries import UNVOTE, Closed, Vote
from gmtool.engine.journal.state import State
from gmtool.rules.schema import Ballot


def majority_of(rules: Ballot, living: int) -> int:
    """The votes that a player needs, as far as the players know."""
    return max(polls.needed(living), rules.least_votes)


@dataclass(eq=False, repr=False)
class Wagons:
    rules: Ballot
    living: list[str]
    # Those that stand, by seat.
    votes: dict[str, Vote] = field(default_factory=dict)
    totals: Counter[str] = field(default_factory=Counter)
    # The vote that ended the ballot.
    majority: Vote | None = None
    history: list[Vote] = field(default_factory=list)
    # Each change to a total: its target, and by how much.
    swings: list[tuple[str, int]] = field(default_factory=list)

    @property
    def not_voting(self) -> list[str]:
        return [seat for seat in self.living if seat not in self.votes]

    def add(self, target: str, votes: int) -> None:
        self.totals[target] += votes
        self.swings.append((target, votes))

    def move(self, vote: Vote, weights: Mapping[str, int]) -> None:
        earlier = self.votes.get(vote.seat)
        earlier_target = earlier.target if earlier else UNVOTE
        if vote.target == earlier_target:
            return
        self.history.append(vote)
        if earlier:
            del self.votes[vote.seat]
            self.add(earlier.target, -weights[vote.seat])
        if vote.target != UNVOTE:
            self.votes[vote.seat] = vote
            self.add(vote.target, weights[vote.seat])

    def needed_for(self, state: State, target: str) -> int:
        seat = state.seats.get(target)
        extra = state.rules.roles[seat.role].extra_votes if seat and seat.role else 0
        return max(1, polls.needed(len(self.living)) + extra, self.rules.least_votes)

    def final_vote(self, state: State) -> Closed:
        leaders = [self.majority.target] if self.majority else self._leaders(state)
        totals = {target: total for target, total in self.totals.items() if total > 0}
        first = min(leaders, key=self._held_since) if len(leaders) > 1 and self.rules.tie == "first" else ""
        return Closed(tuple(self.votes.values()), totals, tuple(leaders), self.majority, first=first)

    def _leaders(self, state: State) -> list[str]:
        rules, votes = self.rules, {seat: vote.target for seat, vote in self.votes.items()}
        leaders = polls.leaders(rules, votes, self.totals, len(self.living))
        if rules.needs == "majority" and not leaders and not rules.ends_on_a_majority(state.phase.number):
            # A majority has not ended the day, and still decides it.
            enough = [target for target, total in self.totals.items() if total >= self.needed_for(state, target)]
            most = max((self.totals[target] for target in enough), default=0)
            leaders = sorted(target for target in enough if self.totals[target] == most)
        leaders = [leader for leader in leaders if self.totals[leader] >= rules.least_votes]
        if state.phase.first_deadline and not any(self.totals.values()) and not rules.least_votes:
            # A run-off in which nobody votes is tied again.
            return list(state.phase.only_targets)
        return leaders

    def _held_since(self, target: str) -> int:
        """The swing from which it has never had less than it has now."""
        total, since = 0, 0
        for place, (swung, votes) in enumerate(self.swings):
            if swung == target:
                if total < self.totals[target]:
                    since = place
                total += votes
        return since
