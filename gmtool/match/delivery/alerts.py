"""What needs a GM now. The words pass through other people's servers, so they name no player, role or order."""

from datetime import datetime, timedelta
from enum import Enum

from gmtool.engine.ballot import ballot
from gmtool.engine.resolution import outcomes
from gmtool.match.match import Match

DEADLINE_IS_NEAR = timedelta(hours=1)


class Alert(Enum):
    DOUBT = "A vote needs your ruling."
    # One sentence for them all, since even that somebody was asked a question is a secret.
    SECRET = "A PM or a question waits for you."
    REQUEST = "A request waits for you."
    MAJORITY = "There is a majority."
    NEAR = "The deadline is within the hour."
    PASSED = "The deadline has passed."
    WATCH_FAILED = "The watch has failed, so the forum is not being read."


def current(match: Match, watch_failed_at: datetime | None) -> dict[str, Alert]:
    """Each has a key that stays the same for as long as it is the same matter."""
    state, found = match.state, dict[str, Alert]()
    if not state.deal or state.over:
        return found
    phase, this = state.phase, f"{state.phase.kind} {state.phase.number}"
    if open_ballot := state.open_ballot():
        count = ballot.count(state, open_ballot)
        found |= {f"doubt {fate.post.key} {len(fate.post.edits)}": Alert.DOUBT for fate in count.doubts}
        if count.majority:
            found[f"majority {this} {count.majority.post}"] = Alert.MAJORITY
    found |= {f"pm {number}": Alert.SECRET for number in state.held_pms()}
    for place, question in enumerate((outcomes.open_question(state), *phase.offers)):
        if question and question not in phase.answers:
            found[f"question {this} {place} {len(phase.answers)}"] = Alert.SECRET
    # A watch that can post answers a request for a count by itself.
    asked = [key for key, each in state.requests.items() if each.kind != "count" or not state.delivery.connection]
    found |= {f"request {key}": Alert.REQUEST for key in asked}
    if not (state.confirming or phase.closed) and match.now >= phase.deadline - DEADLINE_IS_NEAR:
        alert = Alert.PASSED if match.now >= phase.deadline else Alert.NEAR
        found[f"{alert.name} {this} {phase.deadline}"] = alert
    if watch_failed_at:
        found[f"watch {watch_failed_at}"] = Alert.WATCH_FAILED
    return found
