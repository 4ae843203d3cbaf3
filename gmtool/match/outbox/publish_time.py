"""When to publish an outcome, so that a pause for a secret question shows nothing."""

from datetime import datetime

from gmtool.engine import turns
from gmtool.engine.abilities import abilities
from gmtool.engine.journal.state import Phase, State
from gmtool.rules.lineup import switched_off


def time_to_post(state: State, phase: Phase, now: datetime) -> datetime | None:
    """None if no role in play could be asked a question. For a phase that is open, it is as if it closed now."""
    if phase.kind == "election":
        return None
    off, own = switched_off(state.rules), abilities.compose(state.rules).own
    in_play = [ability for role, owned in own.items() if role not in off for ability in owned.values()]
    if not any(ability.is_asked and ability.trigger.works_in(phase.kind) for ability in in_play):
        return None
    closed_at = phase.closed.at if phase.closed else None
    return (closed_at or now) + turns.time_for_an_answer(state.rules)
