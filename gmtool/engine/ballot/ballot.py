"""Counts a public ballot, and gives every post that looks like a vote a fate."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta

from gmtool.engine.ballot.wagons import Wagons
from gmtool.engine.journal import reasons, roster_timing
from gmtool.engine.journal.entries import ABSTAIN, UNVOTE, Closed, Narrowed, Reading, Vote
from gmtool.engine.journal.posts import Event, EventKind, Post
from gmtool.engine.journal.reasons import Barred, Flaw, Reason
from gmtool.engine.journal.state import Phase, State
from gmtool.engine.phases import Side
from gmtool.rules.schema import Ballot
from gmtool.text import account, is_among
from gmtool.values import Value

# Forums round their times down to the minute, and clocks differ.
CLOCK_SLACK = timedelta(minutes=5)
DOUBTS_OF_FORM = (
    Flaw.NOT_BOLD,
    Flaw.IN_COLOUR,
    Flaw.NO_KEYWORD,
    Flaw.FOR_LATER,
    Flaw.CONDITIONAL,
)


@dataclass(slots=True)
class Fate:
    """What became of one post. It may count, have parts that are ignored, and be in doubt, all at once."""

    post: Post
    seat: str = ""
    # The reading that counts.
    counted: Reading | None = None
    ignored: list[Reason] = field(default_factory=list)
    doubt: Reason | None = None
    doubted_words: str = ""
    # Whose leaving dropped it, while it stood.
    dropped_with: str = ""
    # It stood until a run-off or a challenge dropped all the votes.
    dropped_with_all: bool = False

    @property
    def target(self) -> str:
        return self.counted.target if self.counted else ""

    @property
    def is_outside(self) -> bool:
        """No ruling can make such a post count."""
        return Barred.BEFORE_THE_BALLOT in self.ignored or Barred.AFTER_THE_BALLOT in self.ignored


class Shift(Value):
    """A seat left, came back, changed its weight, or gained or lost a secret vote. Or all the votes were dropped."""

    # How many votes came before it in the count's `history`.
    place: int
    kind: EventKind
    seat: str
    weight: int


@dataclass(eq=False, repr=False)
class Count(Wagons):
    shifts: list[Shift] = field(default_factory=list)
    # The places in `history` of unvotes that nobody cast: the voter or the target had left the game.
    dropped: set[int] = field(default_factory=set)
    fates: list[Fate] = field(default_factory=list)
    # Each voter's target. They are in the totals, and not among the votes.
    secret_votes: dict[str, str] = field(default_factory=dict)
    locked: bool = False
    # Empty while anyone can be voted for.
    only_targets: tuple[str, ...] = ()
    # How often each seat has changed or withdrawn its vote.
    changes: Counter[str] = field(default_factory=Counter)

    @property
    def doubts(self) -> list[Fate]:
        return [fate for fate in self.fates if fate.doubt]

    def open_targets(self) -> list[str]:
        """Empty while anyone can be voted for, as they can again once all of those few have left."""
        return [target for target in self.only_targets if target == ABSTAIN or target in self.living]

    def bars_target(self, state: State, seat: str, target: str) -> Reason | None:
        only = self.open_targets()
        if only and target not in (*only, UNVOTE):
            return reasons.OnlyThese(tuple(state.target_name(each) for each in only))
        return forbidden(state, self.rules, self.living, seat, target)

    def bars_a_change(self, seat: str) -> Reason | None:
        """Why the seat's vote is final, if it is."""
        if seat not in self.votes:
            return None
        if self.locked:
            return Barred.LOCKED
        allowed = self.rules.most_changes
        return reasons.NoChangesLeft(allowed) if allowed is not None and self.changes[seat] >= allowed else None


def forbidden(state: State, rules: Ballot, living: list[str], seat: str, target: str) -> Reason | None:
    """Why a vote is against the rules, if it is."""
    if target == UNVOTE:
        return None if rules.unvotes else Barred.NO_UNVOTING
    if target == ABSTAIN:
        return None if rules.abstain else Barred.NO_ABSTAINING
    if target not in living:
        return reasons.IsOut(state.name_of(target))
    if target == seat and not rules.self_votes:
        return Barred.NO_SELF_VOTES
    return None


def count(state: State, phase: Phase, until: Post | None = None) -> Count:
    return _Counter(state, phase).count(until)


def result(state: State, phase: Phase, until: Post | None = None) -> Count:
    """A ballot's count, as it was announced if it has closed."""
    tally = count(state, phase, until)
    if phase.closed and not until:
        tally.votes = {vote.seat: vote for vote in phase.closed.votes}
        tally.totals = Counter(phase.closed.totals)
        tally.majority = phase.closed.majority
    if phase is not state.open_ballot():
        for fate in tally.fates:
            fate.doubt = None
    return tally


def final_vote(state: State) -> Closed:
    return count(state, state.phase).final_vote(state)


def tied_for_a_runoff(state: State) -> tuple[str, ...]:
    """Empty unless closing the open ballot would bring one."""
    phase = state.open_ballot()
    if not phase or state.rules.ballot(phase.kind).tie != "runoff" or phase.first_deadline:
        return ()
    leaders = final_vote(state).leaders
    return leaders if len(leaders) > 1 else ()


def bound(state: State, phase: Phase, side: Side) -> int | None:
    """The place in the ledger where the GM, or a post of theirs, put a ballot's first or last post."""
    items = state.ledger.items
    label = phase.bounds.get(side)
    post = state.boundary_posts.get(phase.boundary(side)) if label is None else state.ledger.find(label)
    if label and post and post.thread != phase.bounds_thread:
        post = None
    if post and (phase.closed_serial is None or post.serial < phase.closed_serial):
        return items.index(post)
    if not label:
        return None
    following = roster_timing.after_label(items, label, phase.bounds_thread)
    before = items[following - 1]
    was_read = isinstance(before, Post) and str(before.label) == label
    return following if side == "from" and not was_read else following - 1


def beginning(state: State, phase: Phase) -> int:
    """Its place in the ledger: its first post, or failing that where it was opened."""
    first = bound(state, phase, "from")
    return state.ledger.items.index(phase.start) if first is None else first


class _Counter:
    """Walks the ledger once, as a GM would read the thread."""

    def __init__(self, state: State, phase: Phase) -> None:
        self.state = state
        self.phase = phase
        self.phase_place = phase.start.phase
        self.rules = state.rules.ballot(phase.kind)
        self.accounts = state.accounts()
        self.weights = dict(phase.weights)
        self.tally = Count(self.rules, list(phase.living))
        # A first round that ended in a tie stays ended, whatever is read later.
        self.awaits_a_runoff = phase.first_deadline is not None
        self.first = bound(state, phase, "from")
        self.last = bound(state, phase, "to")
        # Whatever was entered after the ballot closed is no part of it.
        self.end = phase.closed_serial or state.serial + 1
        self.retired: set[str] = set()
        events = [item for item in state.ledger.items if isinstance(item, Event) and item.phase == self.phase_place]
        self.not_yet_seated = _newcomers(events)
        # The label of the last post that the walk has passed.
        self.passed: int | str = ""
        # A majority on a player whom the GM then removed ends nothing.
        self.removed = {event.name for event in events if event.kind == "out" and event.serial < self.end}

    def count(self, until: Post | None) -> Count:
        items = self.state.ledger.items
        first = beginning(self.state, self.phase)
        last = len(items) if self.last is None else self.last
        for place, item in enumerate(items):
            if item.serial >= self.end:
                continue
            if isinstance(item, Event):
                self._event(item)
            elif item.by_hand:
                if item.phase == self.phase_place:
                    self._post(item)
            elif item.readings or item.ruling or item.edits:
                if place < first:
                    self._outside(item, Barred.BEFORE_THE_BALLOT)
                elif place > last:
                    self._outside(item, Barred.AFTER_THE_BALLOT)
                else:
                    self._post(item)
            if isinstance(item, Post) and first <= place <= last:
                self.passed = item.label
            if item is until:
                break
        return self.tally

    def _outside(self, post: Post, reason: Barred) -> None:
        if post.phase == self.phase_place:
            self.tally.fates.append(Fate(post, ignored=[reason]))

    def _event(self, event: Event) -> None:
        tally = self.tally
        if event.phase == self.phase_place and event.kind in ("out", "back", "weighed") and not tally.majority:
            tally.shifts.append(Shift(len(tally.history), event.kind, event.name, event.weight))
        if event.kind == "retired":
            self.retired.add(event.name)
        elif event.kind == "seated":
            self.retired.discard(event.name)
            self.not_yet_seated.discard(event.name)
        elif event.phase != self.phase_place:
            return
        elif event.kind == "back":
            tally.living = [seat for seat in self.state.seats if seat in tally.living or seat == event.name]
            self.removed.discard(event.name)
        elif event.kind == "locked":
            tally.locked = True
        elif event.kind == "narrowed" and not tally.majority:
            self._narrow(self.phase.narrowings[event.serial])
        elif event.kind == "whispered" and not tally.majority:
            self._whisper(event.name, event.target)
        elif event.kind == "weighed" and not tally.majority:
            self._reweigh(event.name, event.weight)
        elif event.kind == "out" and event.name in tally.living:
            tally.living.remove(event.name)
            if not tally.majority:
                self._drop_votes(event.name)

    def _latest_post(self) -> int | str:
        return self.tally.history[-1].post if self.tally.history else ""

    def _whisper(self, seat: str, target: str) -> None:
        """Not even the majority that it makes has its voter."""
        tally = self.tally
        if earlier := tally.secret_votes.pop(seat, ""):
            tally.add(earlier, -1)
            tally.shifts.append(Shift(len(tally.history), "whispered", earlier, -1))
        if target != UNVOTE and seat in tally.living and target in (tally.open_targets() or (*tally.living, ABSTAIN)):
            tally.secret_votes[seat] = target
            tally.add(target, 1)
            tally.shifts.append(Shift(len(tally.history), "whispered", target, 1))
            self._check_majority(Vote("", target, self.passed))

    def _reweigh(self, seat: str, weight: int) -> None:
        if vote := self.tally.votes.get(seat):
            self.tally.add(vote.target, weight - self.weights[seat])
            self._check_majority(Vote(seat, vote.target, self.passed))
        self.weights[seat] = weight

    def _drop_votes(self, seat: str) -> None:
        """Those by and for a seat that is out. With one player fewer, another wagon may now be a majority."""
        post = self._latest_post()
        for voter, target in list(self.tally.secret_votes.items()):
            if seat in (voter, target):
                self._whisper(voter, UNVOTE)
        for vote in list(self.tally.votes.values()):
            if seat in (vote.seat, vote.target):
                self._drop(vote.seat, post).dropped_with = seat
        for vote in reversed(self.tally.votes.values()):
            self._check_majority(
                Vote(vote.seat, vote.target, self.passed, vote.url if vote.post == self.passed else "")
            )

    def _drop(self, voter: str, post: int | str) -> Fate:
        """Returns that of the post which cast it."""
        self.tally.dropped.add(len(self.tally.history))
        self.tally.move(Vote(voter, UNVOTE, post), self.weights)
        return [fate for fate in self.tally.fates if fate.seat == voter and fate.counted][-1]

    def _narrow(self, narrowed: Narrowed) -> None:
        tally, post = self.tally, self._latest_post()
        for voter in list(tally.secret_votes):
            self._whisper(voter, UNVOTE)
        tally.shifts.append(Shift(len(tally.history), "narrowed", "", 0))
        for voter in list(tally.votes):
            self._drop(voter, post).dropped_with_all = True
        tally.only_targets, tally.changes = narrowed.between, Counter()
        if narrowed.deadline:
            self.awaits_a_runoff = False
            for fate in tally.fates:
                fate.doubt = None

    def _post(self, post: Post) -> None:
        fate = Fate(post, voter_seat(post, self.accounts))
        self.tally.fates.append(fate)
        if reason := self._barred(post, fate.seat):
            fate.ignored.append(reason)
            return
        self._judge(fate)
        self._hold_to_a_final_vote(fate)
        if post.ruling and fate.doubt:
            if not fate.counted:
                fate.ignored.append(reasons.LetStand(fate.doubt))
            fate.doubt = None
        if post.edit_unseen and post.edits[-1].gone:
            fate.doubt = Barred.GONE_FROM_ITS_PAGE
            fate.doubted_words = "; ".join(reading.words for reading in post.readings)
        elif post.edit_unseen:
            now = tuple(reading.words for reading in post.edits[-1].readings)
            fate.doubt = reasons.WasEdited(tuple(reading.words for reading in post.readings), now)
            fate.doubted_words = "; ".join(now)
        if fate.counted:
            vote = Vote(fate.seat, fate.counted.target, post.label, post.url)
            if self._is_a_change(fate):
                self.tally.changes[fate.seat] += 1
            self.tally.move(vote, self.weights)
            self._check_majority(vote)

    def _is_a_change(self, fate: Fate) -> bool:
        standing = self.tally.votes.get(fate.seat)
        return standing is not None and standing.target != fate.target

    def _hold_to_a_final_vote(self, fate: Fate) -> None:
        """No ruling could change such a vote, so nothing in the post is in doubt."""
        reason = self.tally.bars_a_change(fate.seat)
        if reason and (fate.counted or fate.doubt):
            fate.doubt = None
            if self._is_a_change(fate):
                fate.counted = None
                fate.ignored.insert(0, reason)

    def _barred(self, post: Post, seat: str) -> Reason | None:
        """Why nothing in the post can count, whatever it says."""
        if self.tally.majority:
            return reasons.AfterMajority(self.tally.majority.post)
        if seat and seat not in self.tally.living:
            return reasons.IsOut(self.state.name_of(seat))
        if post.by_hand or is_ruled_in(post):
            return None
        if account(post.author) in self.retired:
            return reasons.AuthorReplaced(post.author)
        if post.sent:
            deadline = self.phase.first_deadline if self.awaits_a_runoff else None
            if post.sent > (deadline or self.phase.deadline) and not self.rules.late_votes:
                return Barred.AFTER_THE_DEADLINE
            if self.first is None and post.sent < self.phase.opened - CLOCK_SLACK:
                return Barred.DATED_EARLY
        return None

    def _judge(self, fate: Fate) -> None:
        post, ruling = fate.post, fate.post.ruling
        if ruling and ruling.ruling == "ignore":
            fate.ignored.append(Barred.STRUCK_BY_GM)
        elif fate.seat and ruling and ruling.ruling == "count":
            self._read(fate, Reading("", ruling.target))
        elif fate.seat and (post.by_hand or account(post.author) not in self.not_yet_seated):
            for reading in post.readings:
                self._read(fate, reading)
        elif not fate.seat and is_among(post.author, self.state.spectators):
            fate.ignored.append(Barred.BY_A_SPECTATOR)
        elif votes := [reading for reading in post.readings if reading.trust != "ignored"]:
            fate.doubt = reasons.NotYetSeated(post.author) if fate.seat else reasons.NotAPlayer(post.author)
            fate.doubted_words = votes[-1].words
        else:
            fate.ignored += [reading.reason for reading in post.readings if reading.reason]

    def _read(self, fate: Fate, reading: Reading) -> None:
        """A later reading in the post takes the place of an earlier one."""
        if reading.trust == "ignored":
            if reading.reason:
                fate.ignored.append(reading.reason)
            return
        if reading.trust == "unclear" and _is_only_about_form(reading) and not fate.counted:
            standing = self.tally.votes.get(fate.seat)
            if standing and standing.target == reading.target:
                fate.ignored.append(Barred.REPEATS_VOTE)
                return
        agrees = fate.counted is not None and reading.target == fate.target
        if reading.trust != "sure" and not agrees:
            fate.doubt = reading.reason
            fate.doubted_words = reading.words
        if reading.trust == "unclear":
            return
        if reason := self.tally.bars_target(self.state, fate.seat, reading.target):
            fate.ignored.append(reason)
            return
        fate.counted = reading
        if reading.trust == "sure":
            fate.doubt = None

    def _check_majority(self, vote: Vote) -> None:
        tally = self.tally
        if tally.majority or vote.target in self.removed:
            return
        if self.awaits_a_runoff or not self.rules.ends_on_a_majority(self.phase.number):
            return
        if tally.totals[vote.target] >= tally.needed_for(self.state, vote.target):
            tally.majority = vote


def _is_only_about_form(reading: Reading) -> bool:
    """Whether all that is in doubt is if it counts, and not whom it is for."""
    if isinstance(reading.reason, reasons.UnsureVote):
        return reading.reason.hunch is reasons.Hunch.ONLY_MENTIONED
    return reading.reason in DOUBTS_OF_FORM


def _newcomers(events: list[Event]) -> set[str]:
    """The accounts that take a seat, but for one that is only coming back to it."""
    first_seen: dict[str, Event] = {}
    for event in events:
        if event.kind in ("retired", "seated"):
            first_seen.setdefault(event.name, event)
    return {name for name, event in first_seen.items() if event.kind == "seated"}


def author_seat(post: Post, accounts: dict[str, str]) -> str:
    """Empty for a stranger's post."""
    return post.author if post.by_hand else accounts.get(account(post.author), "")


def voter_seat(post: Post, accounts: dict[str, str]) -> str:
    """Its author's, unless the GM has ruled that it is another's vote."""
    ruled = post.ruling.seat if post.ruling and not post.by_hand else ""
    return ruled or author_seat(post, accounts)


def is_ruled_in(post: Post) -> bool:
    """Whether the GM has said whom it is a vote for."""
    return post.ruling is not None and post.ruling.ruling == "count"
