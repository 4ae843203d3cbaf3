"""The order of play: resolving the phase in hand, and opening the one that follows."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from gmtool.engine import day, night, victory
from gmtool.engine import entries as e
from gmtool.engine.resolution import Pause, Resolution
from gmtool.engine.state import State

# Each choice in a loop is tried, to spare the GM a question that changes nothing. This bounds the tries.
MOST_LOOPS_TRIED = 4


def resolve(state: State) -> Resolution | e.Question:
    """The closed phase's outcome with its reasons, or the question that must be answered first."""
    return _attempt(state, state.phase.answers, MOST_LOOPS_TRIED)


def _attempt(state: State, answers: Mapping[e.Question, str], depth: int) -> Resolution | e.Question:
    run = Resolution(state, answers)
    try:
        (day if state.phase.is_ballot else night).resolve(run)
    except Pause as pause:
        question = pause.question
        if question.kind == "loop" and depth:
            outcomes = [_attempt(state, {**answers, question: choice}, depth - 1) for choice in question.options]
            if isinstance(outcomes[-1], Resolution) and len({_upshot(outcome) for outcome in outcomes}) == 1:
                return outcomes[-1]
        return question
    return run


def _upshot(outcome: Resolution | e.Question) -> object:
    return outcome if isinstance(outcome, e.Question) else frozenset(map(repr, outcome.entries))


def unanswered(state: State) -> e.Question | None:
    """The question that is out, unless the GM's changes have since made it moot."""
    question = None if state.over or not state.phases else state.phase.question
    return question if question and question not in state.phase.answers and resolve(state) == question else None


def ending(state: State) -> e.Ended | None:
    won = victory.winners(state.rules, (state.seats[seat].role for seat in state.living()))
    return None if won is None else e.Ended(won)


def opening(state: State, now: datetime) -> list[e.Entry]:
    """The entries that begin the next phase."""
    rules = state.rules
    played: list[str] = [phase.kind for phase in state.phases if phase.kind != "election"]
    kind: e.PhaseKind = rules.first_phase if not played else "day" if played[-1] == "night" else "night"
    number = played.count(kind) + 1
    just_voted = bool(state.phases) and state.phase.kind == "election"
    vacant = rules.election is not None and rules.election.office not in state.offices
    if vacant and not just_voted and (kind == "day" or not state.phases):
        kind, number = "election", number if state.phases else 0
    meeting = ("start", "first-night") if kind == "night" else ("start",)
    teams = [key for key, team in rules.teams.items() if team.meets in meeting and key not in state.introduced]
    # Posts state the deadline to the minute, so it falls on one.
    deadline = (now + rules.length(kind) + timedelta(seconds=59)).replace(second=0, microsecond=0)
    return [e.Opened(kind, number, now, deadline), *map(e.Introduced, teams)]
