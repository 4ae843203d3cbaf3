"""The arithmetic of a ballot: whose vote stands where, and whether that is a majority."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from gmtool.engine.ballot import polls
from gmtool.engine.journal.entries import UNVOTE, Closed, Vote
from gmtool.engine.journal.state import State


@dataclass(eq=False, repr=False)
class Wagons:
    living: list[str]
    # Those that stand, by seat.
    votes: dict[str, Vote] = field(default_factory=dict)
    totals: Counter[str] = field(default_factory=Counter)
    # The vote that ended the ballot.
    majority: Vote | None = None
    history: list[Vote] = field(default_factory=list)

    @property
    def not_voting(self) -> list[str]:
        return [seat for seat in self.living if seat not in self.votes]

    def move(self, vote: Vote, weights: Mapping[str, int]) -> None:
        earlier = self.votes.get(vote.seat)
        earlier_target = earlier.target if earlier else UNVOTE
        if vote.target == earlier_target:
            return
        self.history.append(vote)
        if earlier:
            del self.votes[vote.seat]
            self.totals[earlier.target] -= weights[vote.seat]
        if vote.target != UNVOTE:
            self.votes[vote.seat] = vote
            self.totals[vote.target] += weights[vote.seat]

    def needed_for(self, state: State, target: str) -> int:
        seat = state.seats.get(target)
        extra = state.rules.roles[seat.role].extra_votes if seat and seat.role else 0
        return max(1, polls.needed(len(self.living)) + extra)

    def final_vote(self, state: State) -> Closed:
        if self.majority:
            leaders = [self.majority.target]
        else:
            votes = {seat: vote.target for seat, vote in self.votes.items()}
            leaders = polls.leaders(state.rules.ballot(state.phase.kind), votes, self.totals, len(self.living))
        totals = {target: total for target, total in self.totals.items() if total > 0}
        return Closed(tuple(self.votes.values()), totals, tuple(leaders), self.majority)
