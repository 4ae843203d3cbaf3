"""A second vote, beside its voter's public one. Nothing public says whose it is until the ending."""

from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import SecretRefusal
from gmtool.match import lookups, seats
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.votes import rulings
from gmtool.messages import Audience, Message
from gmtool.text import tidy


class NoSecretVote(SecretRefusal):
    name: str

    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} has no secret vote standing.", "Nothing was changed.")


def cast(match: Match, voter: str, typed: str) -> Done:
    state, phase = match.state, lookups.need_ballot(match)
    seat, count = seats.living(state, voter), ballot.count(state, phase)
    name, target = state.name_of(seat), rulings.target_named(state, tidy(typed))
    if count.majority:
        raise rulings.MajorityReached(count.majority.post)
    if target == e.UNVOTE:
        if seat not in count.secret_votes:
            raise NoSecretVote(name)
        did = f"{name} takes back a secret vote."
    else:
        if reason := count.bars_target(state, seat, target):
            raise rulings.IllegalVote(reason)
        did = f"{name} casts a secret vote: {state.target_name(target)}."
    match.record(e.Whispered(seat, target), e.Explained((did,)))
    return match.done(did)


def standing(state: State) -> dict[str, str]:
    """Each voter's target, by name."""
    phase = state.open_ballot()
    votes = ballot.count(state, phase).secret_votes if phase else {}
    return {state.name_of(seat): state.name_of(target) for seat, target in votes.items()}
