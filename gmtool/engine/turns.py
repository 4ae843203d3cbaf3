"""The order of play: starting, closing the phase in hand, and opening the one that follows."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Protocol

from gmtool import remedies
from gmtool.engine import casting, deal, quarries
from gmtool.engine.abilities.effects.effect import Resolution
from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import Phase, State
from gmtool.engine.phases import PhaseId
from gmtool.engine.resolution import outcomes
from gmtool.errors import Refusal
from gmtool.messages import Audience, Message
from gmtool.rules.schema import PhaseKind, Rules
from gmtool.text import listing, plural
from gmtool.times import stated

# The time that is left for an answer, as a share of a phase and at most.
SHARE_FOR_AN_ANSWER = 1 / 4
LONGEST_FOR_AN_ANSWER = timedelta(hours=6)
SHARE_FOR_A_RUNOFF = 1 / 2
# Silence can be taken as the answer only once that time is up.
SLACK_FOR_AN_ANSWER = timedelta(minutes=15)


class Recorder(Protocol):
    """A match in play, on a disk or only in memory."""

    @property
    def state(self) -> State: ...

    def record(self, *entries: e.Entry) -> None:
        """Applies the entries to the state."""


class Announcer:
    """Is told of each step of `advance`, while the state is as that step left it. This one says nothing."""

    def final_vote(self, phase: Phase) -> None:
        """A ballot has closed, and its outcome is not yet recorded."""

    def asked(self, question: e.Question) -> None:
        """The phase waits for an answer."""

    def resolved(self, outcome: Resolution) -> None:
        """The outcome is recorded, and the phase is still the current one."""

    def moved_on(self, phase: Phase, outcome: Resolution, following: list[e.Entry]) -> None:
        """The next phase is open, or the match is over."""


class DoubtsOpen(Refusal):
    count: int

    def message(self, to: Audience) -> Message:
        return Message(f"{plural(self.count, 'doubt')} must be ruled on first.", remedies.rule_on_doubts(to))


class PmsHeld(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("A PM waits for your ruling, and may hold an order.", remedies.rule_on_pms(to))


class NoVotes(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(terminal=f"Read the thread first: {to.gmtool} read", console="Read the thread first.")
        return Message("A ballot with no votes cannot close.", how)


class YetToVote(Refusal):
    names: list[str]
    deadline: datetime
    timezone: str

    def message(self, to: Audience) -> Message:
        return Message(f"Still to vote: {listing(self.names)}.", _wait(to, self.deadline, self.timezone))


class YetToAct(Refusal):
    deadline: datetime
    timezone: str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"Someone has yet to act ({to.gmtool} status --secrets shows who).",
            console="Someone has yet to act.",
        )
        return Message(how, _wait(to, self.deadline, self.timezone))


class QuestionOpen(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"See {to.gmtool} status --secrets, or take silence as the answer: {to.gmtool} next --force",
            console="Enter the answer, or take silence as the answer.",
        )
        return Message("A question is still unanswered.", how)


def _wait(to: Audience, deadline: datetime, zone: str) -> str:
    how = to.either(terminal=f"close it now: {to.gmtool} next --force", console="close it early.")
    return f"Wait until {stated(deadline, zone)}, or {how}"


def start(match: Recorder, now: datetime, redeals: int = 0) -> None:
    match.record(deal.deal(match.state, redeals))
    match.record(*casting.first_items(match.state))
    open_the_first_phase(match, now)


def open_the_first_phase(match: Recorder, now: datetime) -> None:
    match.record(*_next_opening(match.state, now))
    match.record(*outcomes.known_from_the_start(match.state), *quarries.still_needed(match.state))


def join_at(match: Recorder, phase: PhaseId, now: datetime) -> None:
    """Opens a phase of a match that was played elsewhere until now."""
    rules = match.state.rules
    has_had_a_night = phase.kind == "night" or phase.number > 1 or rules.first_phase == "night"
    match.record(*_opening(match.state, phase, now, has_had_a_night))
    match.record(*quarries.still_needed(match.state))


def not_ready(state: State, now: datetime, force: bool) -> Refusal | None:
    """Why the phase cannot be closed or resolved yet. `force` takes silence as the answer."""
    phase = state.phase
    is_early = not force and now < phase.deadline
    if not force and state.held_pms():
        return PmsHeld()
    if phase.closed:
        if not force and outcomes.open_question(state):
            return QuestionOpen()
    elif not force and state.open_offers():
        return QuestionOpen()
    elif phase.is_ballot:
        count = ballot.count(state, phase)
        if count.doubts:
            return DoubtsOpen(len(count.doubts))
        if state.rules.ballot(phase.kind).needs_votes and not count.votes:
            return NoVotes()
        if is_early and count.not_voting and not count.majority:
            return YetToVote(state.names_of(count.not_voting), phase.deadline, state.timezone)
    elif is_early:
        book = OrderBook(state)
        ended_by_majority = bool(book.locks) and state.rules.night.ends == "majority"
        if book.owed() and not ended_by_majority:
            return YetToAct(phase.deadline, state.timezone)
    return None


def close(match: Recorder, now: datetime) -> None:
    """Locks the votes or the orders, if they are not locked yet."""
    phase = match.state.phase
    if not phase.closed:
        match.record(replace(ballot.final_vote(match.state), at=now) if phase.is_ballot else e.Closed(at=now))


def advance(match: Recorder, now: datetime, force: bool, announcer: Announcer) -> Resolution | e.Question | e.Narrowed:
    """Plays on to a run-off, the next question, the next phase or the end."""
    state, phase = match.state, match.state.phase
    if refusal := not_ready(state, now, force):
        raise refusal
    if tied := ballot.tied_for_a_runoff(state):
        runoff = e.Narrowed(tied, _up_to_the_minute(now + state.rules.length(phase.kind) * SHARE_FOR_A_RUNOFF))
        match.record(runoff)
        return runoff
    if unanswered := outcomes.open_question(state):
        match.record(e.Answered(unanswered))
    closes_a_ballot = phase.is_ballot and not phase.closed
    close(match, now)
    outcome = outcomes.resolve(state)
    if closes_a_ballot:
        announcer.final_vote(phase)
    if isinstance(outcome, e.Question):
        match.record(e.Asked(outcome))
        announcer.asked(outcome)
        return outcome
    match.record(*outcome.entries)
    match.record(*quarries.still_needed(state))
    announcer.resolved(outcome)
    following = outcomes.last_entries(state) or _next_opening(state, now)
    match.record(*following)
    announcer.moved_on(phase, outcome, following)
    return outcome


def remove_by_gm(match: Recorder, seat: str) -> list[e.Removed]:
    """Takes a seat out at once, with whoever must follow it, and ends the match if that decides it."""
    outcome = outcomes.removal_by_gm(match.state, seat)
    match.record(*outcome)
    end_if_decided(match)
    return [entry for entry in outcome if isinstance(entry, e.Removed)]


def end_if_decided(match: Recorder) -> None:
    match.record(*outcomes.last_entries(match.state))


def _next_opening(state: State, now: datetime) -> list[e.Entry]:
    phase = _next_phase(state)
    return _opening(state, phase, now, has_had_a_night=phase.kind == "night")


def _opening(state: State, phase: PhaseId, now: datetime, has_had_a_night: bool) -> list[e.Entry]:
    kind, number = phase
    entries: list[e.Entry] = [e.Opened(kind, number, now, deadline_from(_clock_starts(state, now), state.rules, kind))]
    for key, team in state.rules.teams.items():
        meets_now = team.meets == "start" or (team.meets == "first-night" and has_had_a_night)
        if meets_now and key not in state.introduced:
            entries.append(e.Introduced(key))
    return entries


def time_for_an_answer(rules: Rules) -> timedelta:
    return min(min(rules.length("night"), rules.length("day")) * SHARE_FOR_AN_ANSWER, LONGEST_FOR_AN_ANSWER)


def _clock_starts(state: State, now: datetime) -> datetime:
    """A deadline must not show that the phase before it paused for a secret question."""
    closed_at = state.phase.closed.at if state.phases and state.phase.closed else None
    if closed_at and closed_at < now <= closed_at + time_for_an_answer(state.rules) + SLACK_FOR_AN_ANSWER:
        return closed_at
    return now


def deadline_from(start: datetime, rules: Rules, kind: PhaseKind) -> datetime:
    return _up_to_the_minute(start + rules.length(kind))


def _next_phase(state: State) -> PhaseId:
    rules = state.rules
    office_is_empty = rules.election is not None and rules.election.office not in state.offices
    if not state.phases and office_is_empty:
        return PhaseId("election", 0)
    played = [phase for phase in state.phases[-2:] if phase.kind != "election"]
    kind: PhaseKind = rules.first_phase
    number = 1
    if played:
        kind = "day" if played[-1].kind == "night" else "night"
        number = played[-1].number + 1 if kind == rules.first_phase else played[-1].number
    if state.skips_a_day and played and played[-1].kind == "night":
        kind, number = "night", played[-1].number + 1
    if rules.night.skipped:
        kind, number = "day", played[-1].number + 1 if played else 1
    # After an election that chose nobody, the day goes ahead with the office empty.
    if kind == "day" and office_is_empty and state.phase.kind != "election":
        return PhaseId("election", number)
    return PhaseId(kind, number)


def _up_to_the_minute(moment: datetime) -> datetime:
    """Posts state the deadline to the minute, so it falls on one."""
    if not (moment.second or moment.microsecond):
        return moment
    return (moment + timedelta(seconds=59)).replace(second=0, microsecond=0)
