"""What the innocents of a simulated match have told one another."""

from dataclasses import dataclass, field
from itertools import permutations

from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.effects.inquiries import SAME, Inquiry, Probe
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.phases import PhaseId


@dataclass
class Evidence:
    # Those who have said what their role is, and so are a target.
    claimed: set[str] = field(default_factory=set)
    cleared: set[str] = field(default_factory=set)
    guilty: set[str] = field(default_factory=set)
    # Those who have had their chance to claim.
    heard: set[str] = field(default_factory=set)

    def morning(self, state: State) -> None:
        """Whoever has caught someone claims, and whoever has claimed gives their new results."""
        living = state.living()
        for seat in living:
            if state.seats[seat].announced:
                self.cleared.add(seat)
            if state.seats[seat].exposed:
                (self.cleared if state.team(seat) == state.rules.innocents else self.guilty).add(seat)
            if not state.seats[seat].learned or state.team(seat) != state.rules.innocents:
                continue
            if seat in self.claimed or _has_caught(state, seat, living):
                self._claim(state, seat)

    def claim_if_able(self, state: State, seat: str) -> bool:
        """One who is about to be voted out is believed once, if they have results to give or a partner to vouch."""
        role = state.role(seat)
        if seat in self.heard or seat in self.guilty or role.team != state.rules.innocents:
            return False
        self.heard.add(seat)
        effects = [effect for ability in abilities.of_seat(state, seat).values() for effect in ability.effects]
        if not (state.teammates(seat) or any(isinstance(effect, Inquiry) for effect in effects)):
            return False
        self._claim(state, seat)
        return True

    def known_to(self, state: State, seat: str) -> set[str]:
        """Those whom a seat has already looked into."""
        return {target for _, learned in state.seats[seat].learned for target in learned.targets}

    def _claim(self, state: State, seat: str) -> None:
        cleared, guilty = _results(state, seat)
        self.claimed.add(seat)
        self.guilty |= guilty
        self.cleared = (self.cleared | cleared | {seat, *state.teammates(seat)}) - self.guilty


def _results(state: State, seat: str) -> tuple[set[str], set[str]]:
    """Whom their results seem to clear, and whom to accuse."""
    cleared: set[str] = set()
    guilty: set[str] = set()
    for phase, learned in state.seats[seat].learned:
        if learned.kind == "visitors":
            guilty |= set(learned.seen) if _was_taken(state, learned.targets[0], phase) else set()
        elif learned.kind == "visits" and any(_was_taken(state, visited, phase) for visited in learned.seen):
            guilty.update(learned.targets)
        elif len(learned.targets) == 2 and learned.kind == "test":
            _deduce(learned, cleared, guilty, state)
        elif (is_innocent := _seems_innocent(state, seat, learned)) is not None:
            (cleared if is_innocent else guilty).update(learned.targets)
    return cleared, guilty


def _deduce(learned: e.Learned, cleared: set[str], guilty: set[str], state: State) -> None:
    """A comparison shows something once one of the two is revealed."""
    for known, other in permutations(learned.targets):
        if (removed := state.seats[known].out) and removed.role:
            is_innocent = state.rules.roles[removed.role].team == state.rules.innocents
            (cleared if is_innocent == (learned.finding == SAME) else guilty).add(other)


def _has_caught(state: State, seat: str, living: list[str]) -> bool:
    _, guilty = _results(state, seat)
    return not guilty.isdisjoint(living)


def _was_taken(state: State, seat: str, phase: PhaseId) -> bool:
    return state.seats[seat].out_in == phase


def _seems_innocent(state: State, seat: str, learned: e.Learned) -> bool | None:
    """None if it shows nothing."""
    rules = state.rules
    if learned.kind == "team":
        return learned.finding == rules.teams[rules.innocents].member
    if learned.kind == "role":
        teams = {role.team for role in rules.roles.values() if learned.finding in (role.name, role.bare_name)}
        return rules.innocents in teams if len(teams) == 1 else None
    ability = abilities.of_seat(state, seat).get(learned.verb)
    for probe in (effect for effect in (ability.effects if ability else ()) if isinstance(effect, Probe)):
        answer = "yes" if learned.finding == probe.yes else "no"
        if learned.kind == "test" and answer in (probe.clears, probe.accuses):
            return answer == probe.clears
    return None
