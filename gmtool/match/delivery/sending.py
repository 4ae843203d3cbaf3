"""Sending what waits, in order. What the forum refuses keeps waiting, and so does whatever must follow it."""

import contextlib
import itertools
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from gmtool.engine.journal.mail import Stage
from gmtool.engine.turns import DoubtsOpen
from gmtool.errors import Refusal
from gmtool.forum.refusals import Captcha, ForumRefuses, OtherRecipient
from gmtool.match import access, clock
from gmtool.match.delivery import exactly_once, first_post, outgoing, sent_pms, syncing, vote_counts
from gmtool.match.delivery.accounts import NoSuchMember, SeveralAccounts
from gmtool.match.delivery.exactly_once import Outcome
from gmtool.match.delivery.outgoing import BehindAPost, MayBeThere, Outgoing, StillWaits, Unsure, Waivers, WasThere
from gmtool.match.delivery.sessions import Session, Synced
from gmtool.match.outbox import outbox
from gmtool.messages import Audience, Message, Note
from gmtool.store import disk

MOST_RECOUNTS = 6


class CountedAgain(Note):
    def worded(self, to: Audience) -> str:
        return "The thread had moved on, so the votes were counted again."


class AnotherIsSending(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("Another gmtool is sending for this match.", "Try again when it has finished.")


class KeepsMoving(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("The forum did not take it, as the thread kept moving on.", "Try again in a moment.")


# These concern one item. Any other refusal ends the run.
OF_ONE_ITEM = (
    ForumRefuses,
    Captcha,
    OtherRecipient,
    NoSuchMember,
    SeveralAccounts,
    Unsure,
    MayBeThere,
    KeepsMoving,
)


@contextlib.contextmanager
def alone(session: Session) -> Iterator[None]:
    with disk.claim(session.path, "send") as is_mine:
        if not is_mine:
            raise AnotherIsSending()
        yield


def catch_up(session: Session, count: bool = False) -> Synced:
    """Before anything is shown or sent."""
    state = access.look(session.path).state
    has_a_count = count or any(each.post.kind == "tally" for each in outbox.posts_waiting(state))
    synced = syncing.sync(session, whole_ballot=has_a_count)
    if count:
        with access.by_itself(session.path) as match:
            done = vote_counts.queue(match)
        synced.inbox.notes.extend(done.notes)
    return synced


@dataclass
class Run:
    session: Session
    waivers: Waivers
    # The ids that the GM was shown. None lets everything go.
    approved: Collection[str] | None
    # By id.
    stuck: dict[str, Refusal] = field(default_factory=dict)
    recounts: int = 0
    has_posted: bool = False
    has_looked_over_the_sent: bool = False
    # The seats whose conversations have been looked over.
    looked_over: set[str] = field(default_factory=set)

    def send(self) -> list[StillWaits]:
        """Gives what is stuck or held. The caller is `alone`."""
        while message := self._next():
            try:
                self._deliver(message)
            except OF_ONE_ITEM as refusal:
                self.stuck[message.id] = refusal
        if self.has_posted:
            self._sync(whole_ballot=False)
        first_post.refresh(self.session)
        left = outgoing.waiting(access.look(self.session.path), self.waivers)
        whys = [(each, self.stuck.get(each.id) or each.hold) for each in left]
        waits = [StillWaits(each.id, each.kind, each.to, why) for each, why in whys if why]
        return [each for each in waits if not isinstance(each.why, BehindAPost)]

    def _next(self) -> Outgoing | None:
        self._count_again()
        passed_over: set[str] = set()
        for message in outgoing.waiting(access.look(self.session.path), self.waivers):
            is_approved = self.approved is None or message.kind == "tally" or set(message.items) <= set(self.approved)
            may_go = message.stage is Stage.HANDED or (is_approved and not message.hold)
            if may_go and message.id not in self.stuck and message.seat not in passed_over:
                return message
            if message.seat and not message.needs_a_look:
                passed_over.add(message.seat)
        return None

    def _count_again(self) -> None:
        if not any(each.post.kind == "tally" for each in outbox.posts_waiting(access.look(self.session.path).state)):
            return
        with access.by_itself(self.session.path) as match:
            if vote_counts.withdraw_stale(match):
                try:
                    vote_counts.queue(match)
                    self.session.progress.tell(CountedAgain())
                except DoubtsOpen as refusal:
                    self.session.progress.tell(StillWaits("", "tally", "", refusal))

    def _sync(self, whole_ballot: bool) -> None:
        self.session.progress.read(syncing.sync(self.session, whole_ballot))

    def _deliver(self, message: Outgoing) -> None:
        session = self.session
        self.has_posted = self.has_posted or not message.seat
        if message.stage is Stage.HANDED:
            exactly_once.settle(session, message)
            return
        if message.seat and self._was_sent(message.seat):
            return
        for times_refused in itertools.count():
            exactly_once.keep_pace(session)
            before = session.last_taken
            try:
                outcome = exactly_once.hand_over(session, message, self.waivers)
            except exactly_once.Refused as refused:
                exactly_once.wait_out(session, refused, times_refused + 1)
                continue
            if outcome is Outcome.OVERTAKEN:
                self._overtaken(message)
                return
            self.recounts = 0
            if message.kind == "opening" and outcome is Outcome.DELIVERED:
                first_post.note_how_it_is_kept(session, message.parts[0])
            if times_refused and before:
                session.flood = min((clock.now() - before).total_seconds(), exactly_once.LONGEST_FLOOD)
            return

    def _was_sent(self, seat: str) -> bool:
        """Whether the GM's sent PMs hold any that the match did not know of. They are looked over before the first."""
        if seat in self.looked_over:
            return False
        session, before = self.session, access.look(self.session.path)
        found = [] if self.has_looked_over_the_sent else sent_pms.unknown(session.forum, before.state.delivery)
        self.has_looked_over_the_sent = True
        if not found:
            found = sent_pms.unknown_replies(session.forum, before.state, seat)
            self.looked_over.add(seat)
        if not found:
            return False
        waiting = outgoing.waiting(before)
        # All are recorded, as any of them may be made again later.
        access.note_down(session.path, "Found PMs that had been sent already.", *found)
        for message in waiting:
            if any(item in each.items for each in found for item in message.items):
                session.progress.tell(WasThere(message.kind, message.to))
        return True

    def _overtaken(self, message: Outgoing) -> None:
        self.recounts += 1
        if self.recounts > MOST_RECOUNTS:
            raise KeepsMoving()
        if message.kind == "tally":
            self._sync(whole_ballot=False)
