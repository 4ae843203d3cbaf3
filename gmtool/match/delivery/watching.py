"""Reading and sending in rounds, with nobody looking on."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

from gmtool import remedies
from gmtool.errors import Refusal
from gmtool.forum.refusals import ForumIsClosed, ForumRefuses, LongWait, NoAnswer
from gmtool.forum.sources.notes import FetchCutShort
from gmtool.forum.sources.refusals import BadFetch, LeadsElsewhere, NoPostsThere, TurnedAway
from gmtool.match import access, advancing, clock
from gmtool.match.delivery import (
    by_hand,
    first_post,
    left_to_send,
    notifying,
    outgoing,
    sending,
    syncing,
    vote_counts,
    watch_chores,
    watch_state,
)
from gmtool.match.delivery.outgoing import Waivers
from gmtool.match.delivery.post_ids import ThreadTooLong
from gmtool.match.delivery.sending import AnotherIsSending
from gmtool.match.delivery.sessions import Session
from gmtool.match.delivery.watch_chores import Plan
from gmtool.match.outbox import outbox
from gmtool.messages import Audience, Message, Note
from gmtool.store import disk
from gmtool.store.disk import MatchInUse

PASSING = (NoAnswer, ForumIsClosed, BadFetch, ForumRefuses, MatchInUse, AnotherIsSending, ThreadTooLong, LongWait)
# A guest who has never been let in does not keep knocking.
SHUT_OUT = (TurnedAway, NoPostsThere, LeadsElsewhere)
LONGEST_BETWEEN_TRIES = timedelta(minutes=15)
MOST_DOUBLINGS = 4
# A forum may show a guest a page that is this old.
A_GUESTS_PAGE_KEEPS = timedelta(seconds=90)
# What the forum has refused is offered again after this long.
TRY_AGAIN = timedelta(minutes=30)
# The whole ballot is read this often, and before each count and close.
BETWEEN_FULL_READS = timedelta(minutes=30)
# Of a forum's allowance of requests. The rest is for sending, and for the GM's own commands.
SHARE_FOR_ROUNDS = 1 / 2
SHARE_FOR_FULL_READS = 1 / 4


class WillTryAgain(Note):
    why: Refusal

    def worded(self, to: Audience) -> str:
        return f"{self.why.worded(to)} The watch goes on trying."


class ReadyToClose(Note):
    def worded(self, to: Audience) -> str:
        return f"The phase is due. {remedies.close(to)}"


class GoesOn(Note):
    def worded(self, to: Audience) -> str:
        return "Nothing is in the way now, and the watch goes on."


class AllIsSent(Note):
    def worded(self, to: Audience) -> str:
        return "The match is over, and everything is sent."


class AlreadyWatched(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("This match is being watched already.", "Stop that watch first.")


@contextlib.contextmanager
def alone(path: Path) -> Iterator[None]:
    with disk.claim(path, "watch", patience=1) as is_mine:
        if not is_mine:
            raise AlreadyWatched()
        watch_state.leave_word(path, watch_state.WatchState())
        yield


@dataclass
class Watch:
    session: Session
    plan: Plan
    is_over: bool = False
    failures: int = 0
    failing_since: datetime | None = None
    asked_to_wait: timedelta = timedelta()
    read_at: datetime | None = None
    read_in_full: datetime | None = None
    # By the latest reading.
    is_read_in_full: bool = False
    # For the forum's sake: the least time until the next round, and when the whole ballot may next be read.
    least_rest: timedelta = timedelta()
    may_read_in_full: datetime | None = None
    # An undone paste may have taken posts with it.
    undos_seen: int = 0
    refused: dict[str, tuple[datetime, Refusal]] = field(default_factory=dict)
    # What holds now. Each is told only when it begins to.
    standing: list[Note] = field(default_factory=list)

    def round(self) -> timedelta:
        """Gives the time until the next."""
        try:
            standing = self._round()
        except PASSING as refusal:
            if isinstance(refusal, SHUT_OUT) and not self.read_at:
                raise
            self.failures, self.failing_since = self.failures + 1, self.failing_since or clock.now()
            self.asked_to_wait = timedelta(seconds=refusal.seconds if isinstance(refusal, LongWait) else 0)
            standing = [WillTryAgain(refusal)]
        else:
            self.failures, self.failing_since, self.read_at = 0, None, clock.now()
        watch_state.leave_word(self.session.path, watch_state.WatchState(self.read_at, self.failing_since))
        standing += notifying.tell(self.session.path, notifying.has_failed(self.failing_since))
        for note in standing:
            if note not in self.standing:
                self.session.progress.tell(note)
        if self.standing and not standing and not self.is_over:
            self.session.progress.tell(GoesOn())
        self.standing = standing
        return self._rest()

    def _rest(self) -> timedelta:
        if self.failures:
            longer = self.plan.every * 2 ** min(self.failures - 1, MOST_DOUBLINGS)
            return max(self.plan.every, self.asked_to_wait, min(longer, LONGEST_BETWEEN_TRIES))
        match = access.look(self.session.path)
        moments = [match.state.phase.deadline, *(each.post.not_before for each in outbox.posts_waiting(match.state))]
        usual = max(self.plan.every, self.least_rest)
        return min([usual, *(moment - match.now for moment in moments if moment and moment > match.now)])

    def _round(self) -> list[Note]:
        undos = len([step for step in access.look(self.session.path).journal.steps if step.move == "undo"])
        is_stale = not self.read_in_full or clock.now() - self.read_in_full >= BETWEEN_FULL_READS
        self._sync(in_full=(is_stale and self._can_afford_it()) or undos != self.undos_seen)
        self.undos_seen = undos
        standing = [*self._do_the_chores(), *self._send()]
        match = access.look(self.session.path)
        if not self.session.login:
            self.is_over = match.state.over
        elif match.state.over and not outgoing.waiting(match):
            self.is_over = True
            self.session.progress.tell(AllIsSent())
        return standing

    def _sync(self, in_full: bool) -> None:
        before = self.session.reader.spent
        synced = syncing.sync(self.session, whole_ballot=in_full)
        self.session.progress.read(synced)
        spent = self.session.reader.spent - before
        self.is_read_in_full = in_full
        if in_full:
            self.read_in_full, self.may_read_in_full = clock.now(), clock.now() + spent / SHARE_FOR_FULL_READS
        else:
            self.least_rest = min(spent / SHARE_FOR_ROUNDS, LONGEST_BETWEEN_TRIES)
        for note in synced.report.notes if synced.report else ():
            if isinstance(note, FetchCutShort):
                raise note.why

    def _can_afford_it(self) -> bool:
        return not self.may_read_in_full or clock.now() >= self.may_read_in_full

    def _do_the_chores(self) -> list[Note]:
        match = access.look(self.session.path)
        if stopped := watch_chores.open_matters(match.state):
            return [stopped]
        may_be_stale = match.state.phase.deadline <= match.now < match.state.phase.deadline + A_GUESTS_PAGE_KEEPS
        is_due = watch_chores.is_due(match) and not (may_be_stale and not self.session.login)
        if is_due and self.plan.close and not watch_chores.why_not_close(match):
            self._close()
            return []
        posts_counts = self.session.login is not None and not by_hand.for_posts(match.state)
        wants_a_count = posts_counts and watch_chores.wants_a_count(match, self.plan)
        if wants_a_count and not self.is_read_in_full and self._can_afford_it():
            self._sync(in_full=True)
        told: list[Note] = []
        with access.by_itself(self.session.path) as match:
            if not watch_chores.open_matters(match.state):
                told = watch_chores.remind_and_prod(match, self.plan)
                if posts_counts and watch_chores.wants_a_count(match, self.plan):
                    vote_counts.queue(match)
        for note in told:
            self.session.progress.tell(note)
        if not is_due:
            return []
        return [(watch_chores.why_not_close(match) if self.plan.close else None) or ReadyToClose()]

    def _close(self) -> None:
        if not self.is_read_in_full and access.look(self.session.path).state.open_ballot():
            self._sync(in_full=True)
        with access.by_itself(self.session.path, "do") as match:
            # The GM, or that last reading, may have changed things.
            if (
                watch_chores.open_matters(match.state)
                or not watch_chores.is_due(match)
                or watch_chores.why_not_close(match)
            ):
                return
            done = advancing.advance(match, force=True)
        for note in (*done.notes, *match.warnings):
            self.session.progress.tell(note)
        self._sync(in_full=False)

    def _send(self) -> list[Note]:
        match = access.look(self.session.path)
        if not self.session.login:
            return left_to_send.of(match, self.plan)
        if not outgoing.waiting(match) and not first_post.is_behind(match):
            return []
        self.refused = {item: each for item, each in self.refused.items() if match.now - each[0] < TRY_AGAIN}
        run = sending.Run(
            self.session, Waivers(unattended=True), None, {item: why for item, (_, why) in self.refused.items()}
        )
        with sending.alone(self.session):
            left = run.send()
        self.refused = {item: (match.now, why) for item, why in run.stuck.items()} | self.refused
        return list(left)
