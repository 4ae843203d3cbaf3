"""What a closed phase comes to, or what must be asked first. Nothing here changes the state."""

from collections.abc import Mapping

from gmtool.engine import victory
from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.conditions import OwnSide
from gmtool.engine.abilities.effects.effect import Pause, Resolution, Threat
from gmtool.engine.abilities.effects.reveals import Announce
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import backups, day, departures, night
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
        upshots.append(sorted(map(repr, outcome.entries)))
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
    departures.see_out(run)
    backups.take_over(run)
    return run.entries


def ending(state: State) -> e.Ended | None:
    winners = victory.winners(state.rules, state.team_sizes())
    return None if winners is None else e.Ended(winners)


def last_entries(state: State) -> list[e.Entry]:
    """Empty while play goes on."""
    ended = ending(state)
    if not ended:
        return []
    beside = [seat for seat in state.living() if state.rules.teams[state.team(seat)].wins_beside]
    return [*(e.Won(state.team(seat), seat) for seat in beside), ended]


def known_from_the_start(state: State) -> list[e.Entry]:
    """Those whom the opening post names. One who waits for a certain night is named after it."""
    found: list[e.Entry] = []
    for seat in state.living():
        for ability in abilities.of_seat(state, seat).values():
            waits = any(not isinstance(condition, OwnSide) for condition in ability.in_force)
            named = [effect for effect in ability.effects if isinstance(effect, Announce) and not waits]
            found += [e.Confirmed(seat, effect.says, state.team(seat)) for effect in named]
    return found
