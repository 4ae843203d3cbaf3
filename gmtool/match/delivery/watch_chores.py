"""What `watch` does by itself, judged from how the match stands. So a pause of any length leaves no backlog."""

from datetime import timedelta

from gmtool import remedies
from gmtool.engine import turns
from gmtool.engine.ballot import ballot
from gmtool.engine.journal.state import State
from gmtool.engine.resolution import outcomes
from gmtool.errors import Refusal
from gmtool.match import advancing
from gmtool.match.delivery import vote_counts
from gmtool.match.match import Match
from gmtool.match.outbox import outbox, publish_time
from gmtool.match.players import activity, prods
from gmtool.match.setup.settings import NotALength
from gmtool.match.thread import unread
from gmtool.match.thread.unread import PostsUnread
from gmtool.messages import Audience, Note
from gmtool.publish.private_views import Prod, Reminder
from gmtool.rules.lengths import duration
from gmtool.text import plural
from gmtool.values import Value

SHORTEST_ROUND = timedelta(minutes=1)
# However often they ask.
BETWEEN_COUNTS = timedelta(minutes=10)
# Whatever is read this soon after the deadline is taken to have been in time.
READ_IN_TIME = timedelta(minutes=2)


class Plan(Value):
    every: timedelta
    # None turns each off.
    counts: timedelta | None
    remind: timedelta | None
    close: bool


class StoppedForTheGm(Note):
    doubts: int = 0
    requests: int = 0
    pms: int = 0
    has_a_question: bool = False

    def worded(self, to: Audience) -> str:
        found = ["Counts, reminders and closing have stopped for you."]
        if self.doubts:
            found.append(f"{plural(self.doubts, 'doubt')} must be ruled on. {remedies.rule_on_doubts(to)}")
        if self.pms:
            found.append(f"{plural(self.pms, 'PM')} could not be read. {remedies.rule_on_pms(to)}")
        if self.requests:
            found.append(f"{plural(self.requests, 'request')} must be seen to. {remedies.see_the_secret_requests(to)}")
        if self.has_a_question:
            found.append(f"The rules have a question for you. {remedies.see_what_is_next(to)}")
        return " ".join(found)


class NotClosedAsUndated(Note):
    def worded(self, to: Audience) -> str:
        cause = "The phase is due, but is left open: something that shows no time was read after the deadline."
        return f"{cause} See whether it came in time. {remedies.close(to)}"


class NotClosedAsUnread(Note):
    def worded(self, to: Audience) -> str:
        return f"The phase is due, but is left open: only you can see that all has been read. {remedies.close(to)}"


class NotClosed(Note):
    why: Refusal | Note

    def worded(self, to: Audience) -> str:
        return f"The phase is due, but is left open. {self.why.worded(to)}"


def plan(every: str, counts: str, remind: str, close: bool) -> Plan:
    """From lengths of time as the GM types them."""
    return Plan(max(_length(every) or SHORTEST_ROUND, SHORTEST_ROUND), _length(counts), _length(remind), close)


def _length(typed: str) -> timedelta | None:
    if typed.strip().lower() in ("off", "none", ""):
        return None
    if not (length := duration(typed)):
        raise NotALength(typed)
    return length


def open_matters(state: State) -> StoppedForTheGm | None:
    """Secret."""
    if state.over:
        return None
    phase, question = state.open_ballot(), outcomes.open_question(state)
    found = StoppedForTheGm(
        doubts=len(ballot.count(state, phase).doubts) if phase else 0,
        requests=len([each for each in state.requests.values() if each.kind != "count"]),
        pms=len(state.held_pms()),
        has_a_question=question is not None and not question.seat,
    )
    return found if found.doubts or found.requests or found.pms or found.has_a_question else None


def wants_a_count(match: Match, plan: Plan) -> bool:
    state = match.state
    if not state.open_ballot() or outbox.posts_waiting(state) or vote_counts.is_current(state):
        return False
    last = vote_counts.last_at(match)
    if any(each.kind == "count" for each in state.requests.values()):
        return not last or match.now - last >= BETWEEN_COUNTS
    has_votes = bool(ballot.count(state, state.phase).history)
    return has_votes and plan.counts is not None and match.now - (last or state.phase.opened) >= plan.counts


def remind_and_prod(match: Match, plan: Plan) -> list[Note]:
    """Each player gets one reminder a phase at most."""
    state, phase = match.state, match.state.phase
    if state.over or state.confirming or phase.closed or match.now >= phase.deadline:
        return []
    if phase.is_ballot and ballot.count(state, phase).majority:
        return []
    prodded = prods.queue_prods(match)
    if plan.remind and phase.deadline - match.now <= min(plan.remind, (phase.deadline - phase.opened) / 2):
        nudges = [pm for pm in state.pms if pm.kind in (Reminder.template, Prod.template)]
        reminded = {pm.seat for pm in nudges if pm.kind == Reminder.template and pm.phase == phase.start.phase}
        for reminder in activity.reminders_due(match):
            if reminder.to not in (*reminded, *prodded) and not prods.is_away(match, reminder.to):
                match.queue(reminder)
    match.did = "Queued reminders and prods."
    return prods.advice(state, prodded)


def is_due(match: Match) -> bool:
    """Players may change their minds until the deadline, so only a majority ends a phase sooner."""
    state, phase = match.state, match.state.phase
    if state.over or outbox.posts_waiting(state):
        return False
    if state.confirming:
        return not state.unconfirmed()
    if phase.closed:
        return not outcomes.open_question(state) or _has_had_time_to_answer(match)
    return match.now >= phase.deadline or (phase.is_ballot and ballot.count(state, phase).majority is not None)


def _has_had_time_to_answer(match: Match) -> bool:
    state = match.state
    if outbox.pms(state):
        return False
    asked_at = max(match.time_of(pm.serial) for pm in state.pms if pm.kind == "prompt")
    closed_at = state.phase.closed.at if state.phase.closed else None
    advised = publish_time.time_to_post(state, state.phase, match.now)
    is_first_question = closed_at is not None and asked_at <= closed_at
    return match.now >= (advised if advised and is_first_question else asked_at + turns.time_for_an_answer(state.rules))


def why_not_close(match: Match) -> Note | None:
    state, delivery = match.state, match.state.delivery
    reads_pms = delivery.connection is not None and not delivery.has_failed("read-pms")
    if not state.confirming and (delivery.has_failed("read-thread") if state.open_ballot() else not reads_pms):
        return NotClosedAsUnread()
    if state.confirming or state.phase.closed:
        return None
    if refusal := advancing.not_ready(match, force=False):
        return NotClosed(refusal)
    if state.open_ballot() and (gaps := unread.gaps(state)):
        return NotClosed(PostsUnread(gaps))
    return NotClosedAsUndated() if _may_be_late(match) else None


def _may_be_late(match: Match) -> bool:
    """A vote or an order that shows no time, and was read well after the deadline."""
    state, phase = match.state, match.state.phase
    latest = phase.deadline + READ_IN_TIME
    if not phase.is_ballot:
        return any(not order.timed and not order.waived and order.at > latest for order, _ in phase.orders)
    if state.rules.ballot(phase.kind).late_votes:
        return False
    counted = [fate.post for fate in ballot.count(state, phase).fates if fate.counted]
    return any(not (post.sent or post.by_hand) and match.time_of(post.serial) > latest for post in counted)
