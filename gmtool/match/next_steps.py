"""What the GM should do next."""

from enum import Enum, auto

from gmtool.engine.ballot import ballot
from gmtool.engine.journal.state import State
from gmtool.match.match import Match
from gmtool.match.outbox import outbox
from gmtool.publish import private_views

# Everyone knows that these are sent.
ROUTINE_PMS = (private_views.Role.template, private_views.Replacement.template)


class NextStep(Enum):
    """None says anything of a hidden role. At night, even which one it is must not reach the players."""

    SIGN_UP = auto()
    START = auto()
    CONFIRM = auto()
    BEGIN = auto()
    READ_VOTES = auto()
    RULE_ON_DOUBTS = auto()
    CLOSE_AT_MAJORITY = auto()
    CLOSE_WITH_ALL_VOTES = auto()
    CLOSE_DAY_AT_DEADLINE = auto()
    ENTER_ORDERS = auto()
    RULE_ON_PMS = auto()
    CLOSE_WITH_ALL_ORDERS = auto()
    CLOSE_NIGHT_AT_DEADLINE = auto()
    GET_AN_ANSWER = auto()
    RESOLVE = auto()
    LOOK_BACK = auto()
    SEND_PMS = auto()
    # In place of a step that would show a secret.
    SEE_THE_NIGHT = auto()
    SEE_WHAT_IS_AWAITED = auto()
    # For a match that is connected to its forum.
    SEND = auto()
    SYNC = auto()


def next_steps(match: Match) -> list[NextStep]:
    state, step = match.state, waiting_for(match)
    step = _on_the_forum(state, step)
    return [_mail(state), step] if outbox.pms(state) or outbox.posts_waiting(state) else [step]


def _mail(state: State) -> NextStep:
    delivery = state.delivery
    sends_pms = delivery.connection is not None and not delivery.has_failed("send-pms")
    return NextStep.SEND if sends_pms or outbox.posts_waiting(state) else NextStep.SEND_PMS


def _on_the_forum(state: State, step: NextStep) -> NextStep:
    """In place of pasting, where gmtool is known to read that itself."""
    delivery = state.delivery
    if step is NextStep.READ_VOTES and delivery.connection:
        return step if delivery.has_failed("read-thread") else NextStep.SYNC
    if step is NextStep.READ_VOTES and state.thread and state.page_urls:
        return NextStep.SYNC
    if step in (NextStep.CONFIRM, NextStep.ENTER_ORDERS) and delivery.connection:
        return step if delivery.has_failed("read-pms") else NextStep.SYNC
    return step


def for_anyone(match: Match) -> list[NextStep]:
    mail = mail_in_public(match.state)
    return [mail, in_public(match)] if mail else [in_public(match)]


def mail_in_public(state: State) -> NextStep | None:
    """Whether any other PM waits is a secret."""
    if not (outbox.posts_waiting(state) or any(pm.kind in ROUTINE_PMS for pm in outbox.pms(state))):
        return None
    return _mail(state)


def in_public(match: Match) -> NextStep:
    """As far as public facts tell."""
    state = match.state
    if state.open_ballot():
        step = _in_a_ballot(ballot.count(state, state.phase), match.now >= state.phase.deadline)
    elif state.progress in ("signup", "confirming", "over"):
        step = waiting_for(match)
    else:
        return NextStep.SEE_THE_NIGHT if state.progress == "night" else NextStep.SEE_WHAT_IS_AWAITED
    return _on_the_forum(state, step)


def waiting_for(match: Match) -> NextStep:
    """What would move the match on, whatever waits in the outbox."""
    state = match.state
    if not state.deal:
        has_every_role = bool(state.seats) and all(seat.role for seat in state.seats.values())
        return NextStep.START if has_every_role or len(state.seats) >= state.rules.deal.fewest else NextStep.SIGN_UP
    if state.over:
        return NextStep.LOOK_BACK
    if state.confirming:
        return NextStep.CONFIRM if state.unconfirmed() else NextStep.BEGIN
    is_past_deadline = match.now >= state.phase.deadline
    if state.open_offers():
        return NextStep.GET_AN_ANSWER
    if state.open_ballot() and not state.held_pms():
        return _in_a_ballot(ballot.count(state, state.phase), is_past_deadline)
    if state.held_pms():
        return NextStep.RULE_ON_PMS
    # Every command ends here, and most of them by day, when the night's machinery need not be loaded.
    from gmtool.engine import turns

    is_ready = not turns.not_ready(state, match.now, force=False)
    if state.phase.closed:
        return NextStep.RESOLVE if is_ready else NextStep.GET_AN_ANSWER
    if is_past_deadline:
        return NextStep.CLOSE_NIGHT_AT_DEADLINE
    return NextStep.CLOSE_WITH_ALL_ORDERS if is_ready else NextStep.ENTER_ORDERS


def _in_a_ballot(count: ballot.Count, is_past_deadline: bool) -> NextStep:
    if count.doubts:
        return NextStep.RULE_ON_DOUBTS
    if count.majority:
        return NextStep.CLOSE_AT_MAJORITY
    if is_past_deadline:
        return NextStep.CLOSE_DAY_AT_DEADLINE
    return NextStep.READ_VOTES if count.not_voting else NextStep.CLOSE_WITH_ALL_VOTES
