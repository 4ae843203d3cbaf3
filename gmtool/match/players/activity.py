"""Who has gone quiet, and reminders for them."""

from enum import Enum, auto

from gmtool.engine.abilities.order_book import OrderBook
from gmtool.engine.ballot import ballot
from gmtool.engine.journal.posts import Event, Post
from gmtool.engine.journal.state import Phase, State
from gmtool.engine.phases import PhaseId
from gmtool.errors import Refusal
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.outbox import outbox
from gmtool.match.players import prods
from gmtool.messages import Audience, Message
from gmtool.publish import labels
from gmtool.publish.private_views import Prod, Reminder
from gmtool.rules.schema import Activity
from gmtool.text import account, plural
from gmtool.times import stated
from gmtool.values import Value


class Advice(Enum):
    NONE = auto()
    WARN = auto()
    REPLACE = auto()


class PlayerActivity(Value):
    name: str
    posts: int
    last_post: int | str | None
    last_time: str
    missed: int
    advice: Advice
    # Those who held the seat before.
    earlier: list[str]
    prods: int
    # When an absence that they declared ends, if it has yet to.
    away_until: str


class NobodyToRemind(Refusal):
    phase: PhaseId

    def message(self, to: Audience) -> Message:
        remedy = "There is nobody to remind until the next phase."
        return Message(f"{labels.title(self.phase)} is closed.", remedy)


def of_the_living(match: Match) -> list[PlayerActivity]:
    match.need_dealt()
    state, accounts = match.state, match.state.accounts()
    posts: dict[str, list[Post]] = {seat: [] for seat in state.seats}
    first_phase = dict.fromkeys(state.seats, 0)
    for item in state.ledger.items:
        if isinstance(item, Event):
            if item.kind == "retired" and item.name in accounts:
                # A substitute starts with a clean sheet.
                posts[accounts[item.name]] = []
                first_phase[accounts[item.name]] = item.phase
        elif not item.by_hand and account(item.author) in accounts:
            posts[accounts[account(item.author)]].append(item)
    absent = {phase.start.phase: _absent(state, phase) for phase in state.ballots()}
    found = []
    for seat in state.living():
        missed = [place for place, seats in absent.items() if seat in seats and place >= first_phase[seat]]
        found.append(_activity(match, seat, posts[seat], len(missed)))
    return found


def _absent(state: State, phase: Phase) -> set[str]:
    """A ballot that a majority cut short is held against nobody, nor is a vote that a removal dropped."""
    if not phase.closed or phase.closed.majority:
        return set()
    count = ballot.count(state, phase)
    last_move = {vote.seat: place for place, vote in enumerate(count.history)}
    dropped = {seat for seat, place in last_move.items() if place in count.dropped}
    return set(phase.living) - {vote.seat for vote in phase.closed.votes} - dropped


def _activity(match: Match, seat: str, posts: list[Post], missed: int) -> PlayerActivity:
    state = match.state
    prodded, away = prods.prods_of(state, seat), prods.away_until(match, seat)
    last = posts[-1] if posts else None
    return PlayerActivity(
        name=state.name_of(seat),
        posts=len(posts),
        last_post=last.label if last else None,
        last_time=stated(last.sent, state.timezone) if last and last.sent else "",
        missed=missed,
        advice=Advice.REPLACE if prodded >= prods.PRODS_BEFORE_A_SUBSTITUTE else _advice(state.rules.activity, missed),
        earlier=state.seats[seat].earlier,
        prods=prodded,
        away_until=stated(away, state.timezone) if away and away > match.now else "",
    )


def _advice(rules: Activity, missed: int) -> Advice:
    if rules.suggest_at and missed >= rules.suggest_at:
        return Advice.REPLACE
    if rules.warn_at and missed >= rules.warn_at:
        return Advice.WARN
    return Advice.NONE


def queue_reminders(match: Match) -> Done:
    match.need_play()
    state = match.state
    if state.phase.closed:
        raise NobodyToRemind(state.phase.id)
    prodded = prods.queue_prods(match)
    already = {pm.seat for pm in outbox.pms(state) if pm.kind in (Reminder.template, Prod.template)}
    due = [reminder for reminder in reminders_due(match) if reminder.to not in already]
    for reminder in due:
        match.queue(reminder)
    and_prods = f" and {plural(len(prodded), 'prod')}" if prodded else ""
    return match.done(f"Queued {plural(len(due), 'reminder')}{and_prods}.", *prods.advice(state, prodded))


def reminders_due(match: Match) -> list[Reminder]:
    state = match.state
    if state.confirming:
        return [Reminder(seat, owed=[]) for seat in state.unconfirmed()]
    if state.phase.is_ballot:
        return [Reminder(seat, owed=[]) for seat in ballot.count(state, state.phase).not_voting]
    return [Reminder(seat, verbs) for seat, verbs in OrderBook(state).owed().items()]
