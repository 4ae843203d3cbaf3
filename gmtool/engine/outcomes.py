"""What a closed phase comes to, or what must be asked first. Nothing here changes the state."""

from collections.abc import Mapping

from gmtool.engine import day, night, partings, victory
from gmtool.engine import entries as e
from gmtool.engine.resolution import Pause, Resolution, Threat
from gmtool.engine.state import State
from gmtool.rules.schema import BY_GM

# Each choice in a loop is tried, to spare the GM a question that changes nothing. This bounds the tries.
MOST_LOOPS_TRIED = 4


def resolve(state: State) -> Resolution | e.Question:
    return _attempt(state, state.phase.answers, MOST_LOOPS_TRIED)


def _attempt(state: State, answers: Mapping[e.Question, str], loops_left: int) -> Resolution | e.Question:
    run = Resolution(state, answers)
    try:
        if state.phase.is_ballot:
            day.resolve(run)
        else:
            night.resolve(run)
    except Pause as pause:
        question = pause.question
        if question.kind != "loop" or not loops_left:
            return question
        outcomes = [_attempt(state, {**answers, question: choice}, loops_left - 1) for choice in question.options]
        return outcomes[-1] if _all_alike(outcomes) else question
    return run


def _all_alike(outcomes: list[Resolution | e.Question]) -> bool:
    upshots = []
    for outcome in outcomes:
        if isinstance(outcome, e.Question):
            return False
        upshots.append(set(outcome.entries))
    return all(upshot == upshots[0] for upshot in upshots)


def open_question(state: State) -> e.Question | None:
    """The question that is out, unless the GM's changes have since made it moot."""
    if state.over or not state.phases:
        return None
    question = state.phase.question
    if question and question not in state.phase.answers and resolve(state) == question:
        return question
    return None


def removal_by_gm(state: State, seat: str) -> list[e.Entry]:
    run = Resolution(state, {}, may_ask=False)
    run.remove(Threat(seat, BY_GM))
    partings.see_out(run)
    return run.entries


def ending(state: State) -> e.Ended | None:
    winners = victory.winners(state.rules, (state.seats[seat].role for seat in state.living()))
    return None if winners is None else e.Ended(winners)
