"""Counts a public ballot, and gives every post that looks like a vote a fate."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta

from gmtool.engine import polls
from gmtool.engine.entries import ABSTAIN, NOT_BOLD, UNVOTE, Closed, Reading, Vote
from gmtool.engine.ledger import Event, Post
from gmtool.engine.state import Phase, State
from gmtool.rules.schema import Ballot
from gmtool.text import account

# Forums round their times down to the minute, and clocks differ.
CLOCK_SLACK = timedelta(minutes=5)
AFTER_THE_CLOSE = "it was posted after this ballot closed"


@dataclass(slots=True)
class Fate:
    post: Post
    seat: str = ""
    target: str = ""
    how: str = ""
    ignored: list[str] = field(default_factory=list)
    doubt: str = ""
    words: str = ""
    # Set when the post lies outside the ballot, so that no ruling can make it count.
    outside: bool = False


@dataclass(eq=False, repr=False)
class Count:
    living: list[str]
    votes: dict[str, Vote] = field(default_factory=dict)
    totals: Counter[str] = field(default_factory=Counter)
    majority: Vote | None = None
    history: list[Vote] = field(default_factory=list)
    fates: list[Fate] = field(default_factory=list)

    @property
    def doubts(self) -> list[Fate]:
        return [fate for fate in self.fates if fate.doubt]

    @property
    def silent(self) -> list[str]:
        return [seat for seat in self.living if seat not in self.votes]


def forbidden(state: State, rules: Ballot, living: list[str], seat: str, target: str) -> str:
    """Why a vote is against the rules, if it is."""
    if target == UNVOTE:
        return "" if rules.unvotes else "this ballot has no unvoting"
    if target == ABSTAIN:
        return "" if rules.abstain else "this ballot has no abstaining"
    if target not in living:
        return f"{state.name_of(target)} is out"
    return "nobody may vote for themselves" if target == seat and not rules.self_votes else ""


def count(state: State, phase: Phase, until: Post | None = None) -> Count:
    return _Teller(state, phase).run(until)


def result(state: State, phase: Phase, until: Post | None = None) -> Count:
    """A ballot's count, as it was announced if it has closed."""
    tally = count(state, phase, until)
    if phase.closed and not until:
        tally.votes = {vote.seat: vote for vote in phase.closed.votes}
        tally.totals, tally.majority = Counter(phase.closed.totals), phase.closed.majority
    if phase is not state.open_ballot():
        for fate in tally.fates:
            fate.doubt = ""
    return tally


def close(state: State) -> Closed:
    tally = count(state, state.phase)
    votes = {seat: vote.target for seat, vote in tally.votes.items()}
    poll = state.rules.ballot(state.phase.kind)
    leaders = [tally.majority.target] if tally.majority else polls.leaders(poll, votes, tally.totals, len(tally.living))
    return Closed(tuple(tally.votes.values()), dict(+tally.totals), tuple(leaders), tally.majority)


def boundary(state: State, phase: Phase, side: str) -> int | None:
    """Where the GM, or a post of theirs, put a ballot's first or last post."""
    items = state.ledger.items
    label = phase.bounds.get(side)
    post = state.marks.get(phase.mark(side)) if label is None else state.ledger.find(label)
    if post and (phase.closed_serial is None or post.serial < phase.closed_serial):
        return items.index(post)
    if not label:
        return None
    # A post that was never read still has a place among the numbers.
    later = (
        i for i, p in enumerate(items) if isinstance(p, Post) and isinstance(p.label, int) and p.label > int(label)
    )
    return next(later, len(items)) - (side == "to")


class _Teller:
    def __init__(self, state: State, phase: Phase) -> None:
        self.state, self.phase, self.index = state, phase, phase.start.phase
        self.rules = state.rules.ballot(phase.kind)
        self.accounts = state.accounts()
        self.tally = Count(list(phase.living))
        self.retired: set[str] = set()
        self.weights = dict(phase.weights)
        self.first = boundary(state, phase, "from")
        self.last = boundary(state, phase, "to")
        self.end = phase.closed_serial or state.serial + 1
        events = [i for i in state.ledger.items if isinstance(i, Event) and i.phase == self.index]
        self.seated = {event.name: event.serial for event in events if event.kind == "seated"}
        # A majority on a player whom the GM then removed ends nothing.
        self.struck = {event.name for event in events if event.kind == "out" and event.serial < self.end}

    def run(self, until: Post | None) -> Count:
        items = self.state.ledger.items
        first = items.index(self.phase.start) if self.first is None else self.first
        for at, item in enumerate(items):
            if item.serial >= self.end:
                continue
            if isinstance(item, Event):
                self._event(item)
            elif item.readings or item.ruling or item.edits:
                if item.by_hand:
                    if item.phase == self.index:
                        self._post(item)
                elif at < first:
                    self._outside(item, "it was posted before this ballot opened")
                elif self.last is not None and at > self.last:
                    self._outside(item, AFTER_THE_CLOSE)
                else:
                    self._post(item)
            if item is until:
                break
        return self.tally

    def _outside(self, post: Post, why: str) -> None:
        if post.phase == self.index:
            self.tally.fates.append(Fate(post, ignored=[why], outside=True))

    def _event(self, event: Event) -> None:
        tally = self.tally
        if event.kind == "retired":
            self.retired.add(event.name)
        elif event.phase != self.index:
            return
        elif event.kind == "back":
            tally.living = [seat for seat in self.state.seats if seat in tally.living or seat == event.name]
            self.struck.discard(event.name)
        elif event.kind == "weighed" and not tally.majority:
            if vote := tally.votes.get(event.name):
                tally.totals[vote.target] += event.weight - self.weights[event.name]
                self._check_majority(Vote(vote.seat, vote.target, tally.history[-1].post))
            self.weights[event.name] = event.weight
        elif event.kind == "out" and event.name in tally.living:
            tally.living.remove(event.name)
            if not tally.majority:
                post = tally.history[-1].post if tally.history else ""
                for vote in [v for v in tally.votes.values() if event.name in (v.seat, v.target)]:
                    self._move(Vote(vote.seat, UNVOTE, post))
                for vote in reversed(tally.votes.values()):
                    self._check_majority(vote)

    def _post(self, post: Post) -> None:
        ruling = post.ruling
        seat = post.author if post.by_hand else (ruling and ruling.seat) or self.accounts.get(account(post.author), "")
        fate = Fate(post, seat)
        self.tally.fates.append(fate)
        forced = ruling is not None and ruling.ruling == "count"
        if why := self._barred(post, seat, forced):
            fate.ignored.append(why)
            return
        readings = (Reading("", ruling.target, why="the GM's ruling"),) if ruling and forced else post.readings
        if ruling and ruling.ruling == "ignore":
            fate.ignored.append("the GM struck it")
        elif seat and (forced or post.by_hand or post.serial > self.seated.get(account(post.author), 0)):
            self._read(fate, readings)
        elif looks := [reading for reading in readings if reading.trust != "ignored"]:
            why = "had not yet taken the seat" if seat else "is not on the player list"
            fate.doubt, fate.words = f"{post.author or 'Its author'} {why}", looks[-1].words
        else:
            fate.ignored += [reading.why for reading in readings]
        if ruling and fate.doubt:
            fate.ignored += [] if fate.target else [f"{fate.doubt}, and the GM let that stand"]
            fate.doubt = ""
        if post.edit_unseen:
            was, now = ("; ".join(r.words for r in v) or "no vote" for v in (post.readings, post.edits[-1].readings))
            fate.doubt, fate.words = f'it was edited: "{was}" now reads "{now}"', now
        if fate.target:
            vote = Vote(seat, fate.target, post.label, post.url)
            self._move(vote)
            self._check_majority(vote)

    def _barred(self, post: Post, seat: str, forced: bool) -> str:
        if self.tally.majority:
            return f"a majority had ended the ballot at post {self.tally.majority.post}"
        if seat and seat not in self.tally.living:
            return f"{self.state.name_of(seat)} is out"
        if forced or post.by_hand:
            return ""
        if self.retired and account(post.author) in self.retired:
            return f"{post.author} has been replaced"
        if sent := post.sent:
            if sent > self.phase.deadline and not self.rules.late_votes:
                return "it was posted after the deadline"
            if self.first is None and self.state.created < sent < self.phase.opened - CLOCK_SLACK:
                return "its time is before this ballot opened"
        return ""

    def _read(self, fate: Fate, readings: tuple[Reading, ...]) -> None:
        for reading in readings:
            if reading.trust == "ignored":
                fate.ignored.append(reading.why)
                continue
            standing = None if fate.target else self.tally.votes.get(fate.seat)
            if reading.why == NOT_BOLD and standing and standing.target == reading.target:
                fate.ignored.append("it is not in bold, and only repeats their vote")
                continue
            if reading.trust != "sure" and not (reading.target and reading.target == fate.target):
                fate.doubt, fate.words = reading.why, reading.words
            if reading.trust == "unclear":
                continue
            if why := forbidden(self.state, self.rules, self.tally.living, fate.seat, reading.target):
                fate.ignored.append(why)
                continue
            fate.target = reading.target
            fate.how = f'from "{reading.words}"' if reading.why and reading.words else reading.why
            if reading.trust == "sure":
                fate.doubt = ""

    def _move(self, vote: Vote) -> None:
        tally, weight = self.tally, self.weights[vote.seat]
        earlier = tally.votes.get(vote.seat)
        if (earlier.target if earlier else UNVOTE) == vote.target:
            return
        tally.history.append(vote)
        if earlier:
            tally.totals[tally.votes.pop(vote.seat).target] -= weight
        if vote.target != UNVOTE:
            tally.votes[vote.seat] = vote
            tally.totals[vote.target] += weight

    def _check_majority(self, vote: Vote) -> None:
        tally = self.tally
        enough = tally.totals[vote.target] >= polls.needed(len(tally.living))
        if self.rules.needs == "majority" and enough and not tally.majority and vote.target not in self.struck:
            tally.majority = vote
