"""What the GM should do next. Every command ends here, so the night's machinery is imported only when needed."""

from gmtool.engine import ballot
from gmtool.match.sitting import Sitting

STEPS = {
    "sign-up": "Add the players: gmtool player add NAME...",
    "start": "Deal the roles: gmtool start",
    "votes": "Copy the thread's new posts and run gmtool read. To post the count: gmtool tally",
    "doubts": "Rule on what is in doubt: gmtool review",
    "majority": "A majority has ended the ballot. Close it: gmtool next",
    "votes-in": "Everyone has voted. Read any last posts, then: gmtool next",
    "day-passed": "The deadline has passed. Read any last posts, then: gmtool next",
    "orders": "Enter the night orders as they come: gmtool act PLAYER WORDS, or gmtool inbox",
    "orders-in": "The orders are in. End the night: gmtool next",
    "night-passed": "The deadline has passed. End the night: gmtool next",
    "question": "A decision is awaited. See whose: gmtool status --secrets",
    "resolve": "Resolve the phase: gmtool next",
    "over": "The match is over. For a page to look back on: gmtool report",
}


def task(sitting: Sitting) -> str:
    """What the match is waiting for, as a key of STEPS."""
    state = sitting.state
    if not state.deal:
        fixed = state.seats and all(seat.role for seat in state.seats.values())
        return "start" if fixed or len(state.seats) >= state.rules.deal.fewest else "sign-up"
    if state.over:
        return "over"
    phase = state.phase
    passed = sitting.now >= phase.deadline
    if phase.closed or not phase.is_ballot:
        from gmtool.match import advancing

        waiting = advancing.not_ready(sitting, force=False)
        if phase.closed:
            return "question" if waiting else "resolve"
        return "night-passed" if passed else "orders" if waiting else "orders-in"
    count = ballot.count(state, phase)
    if count.doubts or count.majority:
        return "doubts" if count.doubts else "majority"
    return "day-passed" if passed else "votes" if count.silent else "votes-in"


def next_steps(sitting: Sitting, secrets: bool = False) -> list[str]:
    """Without `secrets`, they name no hidden role and no holder of one."""
    state, waiting_for = sitting.state, task(sitting)
    if secrets and waiting_for == "question" and state.phase.question:
        from gmtool.match import advancing

        return [advancing.asking(state, state.phase.question)]
    return ["Send the PMs in the outbox: gmtool pm"] * any(not pm.sent for pm in state.pms) + [STEPS[waiting_for]]
