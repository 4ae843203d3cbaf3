"""How a ballot's totals moved, step by step."""

from collections import Counter
from dataclasses import replace

from gmtool.engine.ballot.ballot import Count, Shift
from gmtool.engine.ballot.wagons import majority_of
from gmtool.engine.journal.entries import UNVOTE
from gmtool.engine.journal.state import Phase, State
from gmtool.publish import labels
from gmtool.values import Value


class Step(Value):
    """A vote, or with no voter a change to the roster."""

    voter: str
    # Empty for an unvote.
    target: str
    post: str
    # Who left or came back.
    left: str
    returned: str
    # As they stood after it, by each wagon's name.
    totals: dict[str, int]
    # 0 if no majority ends the ballot.
    needed: int
    # A run-off or a challenge dropped all the votes.
    is_a_fresh_start: bool = False


class _Replay:
    def __init__(self, state: State, phase: Phase) -> None:
        self.state = state
        self.rules = state.rules.ballot(phase.kind)
        self.ends_on_a_majority = self.rules.ends_on_a_majority(phase.number)
        self.living = set(phase.living)
        self.weights = dict(phase.weights)
        self.targets: dict[str, str] = {}
        self.secret_votes = Counter[str]()
        self.steps: list[Step] = []

    def totals(self) -> dict[str, int]:
        totals = Counter[str]()
        for seat, target in self.targets.items():
            totals[self.state.target_name(target)] += self.weights[seat]
        for target, count in (+self.secret_votes).items():
            totals[self.state.target_name(target)] += count
        return dict(totals)

    def note(self, voter: str = "", target: str = "", post: str = "", left: str = "", returned: str = "") -> None:
        needed = majority_of(self.rules, len(self.living)) if self.ends_on_a_majority else 0
        self.steps.append(Step(voter, target, post, left, returned, self.totals(), needed))

    def vote(self, seat: str, target: str, post: int | str) -> None:
        self.targets.pop(seat, None)
        if target != UNVOTE:
            self.targets[seat] = target
        name = "" if target == UNVOTE else self.state.target_name(target)
        self.note(self.state.name_of(seat), name, labels.post_number(post))

    def shift(self, shift: Shift) -> None:
        name, before = self.state.name_of(shift.seat), self.totals()
        if shift.kind == "out" and shift.seat in self.living:
            self.living.remove(shift.seat)
            self.targets = {seat: target for seat, target in self.targets.items() if shift.seat not in (seat, target)}
            self.note(left=name)
        elif shift.kind == "back":
            self.living.add(shift.seat)
            self.note(returned=name)
        elif shift.kind == "narrowed":
            self.targets = {}
            self.note()
            self.steps[-1] = replace(self.steps[-1], is_a_fresh_start=True)
        elif shift.kind == "whispered":
            self.secret_votes[shift.seat] += shift.weight
            self.note()
        elif shift.kind == "weighed":
            self.weights[shift.seat] = shift.weight
            # Every new role is weighed, and only one that moves a total is public.
            if self.totals() != before:
                self.note()


def of(state: State, phase: Phase, count: Count) -> list[Step]:
    replay, shifts = _Replay(state, phase), list(count.shifts)
    for place, vote in enumerate(count.history):
        while shifts and shifts[0].place <= place:
            replay.shift(shifts.pop(0))
        if place not in count.dropped:
            replay.vote(vote.seat, vote.target, vote.post)
    for shift in shifts:
        replay.shift(shift)
    return replay.steps
