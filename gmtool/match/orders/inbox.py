"""Reading players' PMs. One that cannot be read is reported, and the rest count."""

import contextlib
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from gmtool import remedies
from gmtool.engine.abilities.orders import Order
from gmtool.engine.ballot.ballot import CLOCK_SLACK
from gmtool.engine.dice import sha256
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.reasons import Flaw, Obstacle
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.forum.posts import RawPost, Source
from gmtool.language.orders import pm_talk
from gmtool.language.orders.refusals import NotAnOrder
from gmtool.match import seats
from gmtool.match.match import Match
from gmtool.match.orders import follow_up, held_pms, player_pm, refusals
from gmtool.match.orders.enter_orders import Acted, SentPm
from gmtool.match.orders.follow_up import PmRead
from gmtool.match.outbox import outbox
from gmtool.match.thread import post_reader, post_times
from gmtool.messages import Audience, Message, Note
from gmtool.text import account, clean, closest, is_among, plural, tidy
from gmtool.values import Value

HASH_CHARS = 16
# No forum's clock is further behind UTC than this.
FURTHEST_WEST = timedelta(hours=12)


class InboxRead(Value):
    """Secret."""

    pms: list[PmRead]
    notes: list[Note]

    @property
    def entered(self) -> int:
        return len([pm for pm in self.pms if pm.entered])


class PmsUndated(Note):
    def worded(self, to: Audience) -> str:
        cause = "Those PMs show no time with a zone, so check that none is from an earlier night."
        return f"{cause} {remedies.name_the_forums_zone(to)}"


class RequestsByPm(Note):
    count: int

    def worded(self, to: Audience) -> str:
        return f"They also ask {plural(self.count, 'thing')} of you. {remedies.see_the_secret_requests(to)}"


class ThreadIsNoInbox(Refusal):
    source: str

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"For the thread: {to.gmtool} read", console="The thread goes under “Read the thread”."
        )
        cause = f"{self.source} is a page of a thread, not of PMs, so no order was read from it."
        return Message(cause, f"Open the PM, and copy that page. {how}")


def read(match: Match, sources: Iterable[Source], late: bool = False) -> InboxRead:
    """PMs that the GM has pasted."""
    match.need_play()
    state, found = match.state, InboxRead([], [])
    asked = 0
    for source in sources:
        found.notes.extend(source.notes)
        posts = list(source.posts)
        if _is_the_thread(state, source, posts):
            raise ThreadIsNoInbox(source.name)
        pms = _in_the_forums_order(match, [pm for pm in posts if not is_among(pm.author, state.gms)])
        for pm in pms:
            arrived = as_it_arrived(match, pm)
            each = read_one(match, arrived, late, in_doubt=pm.suspect or pm.unread)
            follow_up.see_to(match, each, is_pasted=True)
            found.pms.append(each)
            asked += each.requests
            if isinstance(each.outcome, Acted):
                found.notes.extend(each.outcome.notes)
                is_undated = pm.shown_time and not arrived.sent and not late
                if is_undated and len(pms) > 1 and PmsUndated() not in found.notes:
                    found.notes.append(PmsUndated())
    if asked:
        found.notes.append(RequestsByPm(asked))
    match.did = f"Read {plural(len(found.pms), 'PM')}."
    return found


def _is_the_thread(state: State, source: Source, posts: list[RawPost]) -> bool:
    if source.is_a_thread or source.topic in state.topics:
        return True
    for post in posts:
        known = state.ledger.same_as(e.Heading(post.author, post.number, post.id)) if post.has_number_or_id else None
        if known and (known.author, known.checksum) == (post.author, post.body.checksum()):
            return True
    return False


def _in_the_forums_order(match: Match, pms: list[RawPost]) -> list[RawPost]:
    """An inbox may list the newest first. Ids rise with time, and tell apart two PMs of one minute."""
    if all(isinstance(pm.id, int) for pm in pms):
        pms.sort(key=lambda pm: int(pm.id or 0))
    if all(post_times.time_of(match.state, pm) for pm in pms):
        pms.sort(key=lambda pm: post_times.time_of(match.state, pm) or match.now)
    return pms


def as_it_arrived(match: Match, pm: RawPost) -> e.Arrived:
    state, text = match.state, clean(pm.body.said()).strip()
    sent = post_times.time_of(state, pm)
    unannounced = [each for each in outbox.posts_waiting(state) if each.post.kind in ("verdict", "morning")]
    return e.Arrived(
        pm=pm.id if isinstance(pm.id, int) else 0,
        author=pm.author,
        text=clean(pm_talk.text_of(pm.body)).strip(),
        at=match.now,
        phases=state.phases_begun - len(unannounced),
        bold=tuple(pm.body.bold()),
        sent=sent,
        wall=post_times.on_the_wall(state, pm),
        fingerprint=_fingerprint(state.accounts().get(account(pm.author), ""), pm, text, sent),
    )


def read_one(
    match: Match, pm: e.Arrived, late: bool = False, in_doubt: Flaw | Obstacle | None = None, was_due: bool = False
) -> PmRead:
    """`was_due` says that it is known to be for this phase, whenever that was opened."""
    state = match.state
    seat = state.accounts().get(account(pm.author), "")
    picked = Order(pm.picked.does, pm.picked.verb, pm.picked.targets, pm.picked.text) if pm.picked else None
    message = SentPm(pm.text, pm.bold, pm.sent, late, picked=picked, id=0 if pm.is_from_a_page else pm.pm)
    try:
        if in_doubt:
            raise refusals.PmInDoubt(in_doubt)
        _check(state, seat, pm, may_be_early=not (late or was_due))
    except Refusal as refusal:
        return PmRead(pm.author, seat, pm.text, refusal)
    is_new = pm.fingerprint not in state.refused
    may_ask = is_new and not picked and len(pm.text) <= held_pms.LONGEST_KEPT
    asked = post_reader.request_reader(state).in_pm(pm.text) if may_ask else []
    match.record(*(e.Requested(kind, pm.author, words) for kind, words in asked))
    try:
        acted = player_pm.enter(match, seat, message)
    except Refusal as refusal:
        number = held_pms.hold(match, seat, message, refusal) if is_new and isinstance(refusal, NotAnOrder) else None
        if pm.fingerprint and is_new:
            match.record(e.Received(pm.fingerprint, pm.pm, refused=True))
        return PmRead(pm.author, seat, pm.text, refusal, number, len(asked))
    if pm.fingerprint:
        match.record(e.Received(pm.fingerprint, pm.pm))
    return PmRead(pm.author, seat, pm.text, acted, requests=len(asked))


def _fingerprint(seat: str, pm: RawPost, text: str, sent: datetime | None) -> str:
    """Empty if it has no id or time: nothing else tells a PM that was read before from the same words sent again."""
    if pm.id is None and sent is None:
        return ""
    # A time that rests on a setting must not make the same PM look new.
    stated = sent if pm.time or pm.id is None else None
    return sha256(seat, pm.id, stated, tidy(text))[:HASH_CHARS]


def _check(state: State, seat: str, pm: e.Arrived, may_be_early: bool) -> None:
    if not seat:
        raise refusals.SenderUnknown(_may_be(state, pm.author))
    if not is_among(pm.author, [state.name_of(seat), *state.seats[seat].accounts]):
        raise refusals.SenderReplaced(state.name_of(seat))
    if pm.fingerprint in state.received:
        raise refusals.ReadBefore()
    if may_be_early and _is_before_the_phase(state, pm):
        raise refusals.SentBeforePhase(state.phase.id)


def _may_be(state: State, sender: str) -> str:
    """The player whom that name would mean as a target, or else the closest in spelling."""
    with contextlib.suppress(Refusal):
        return state.name_of(seats.named(state, sender))
    by_spelling = {name.lower(): name for name in state.names_of(state.living())}
    return by_spelling.get(closest(sender, by_spelling), "")


def _is_before_the_phase(state: State, pm: e.Arrived) -> bool:
    phase = state.phase
    if state.refused.get(pm.fingerprint, phase) is not phase:
        return True
    if pm.sent:
        return pm.sent < phase.opened - CLOCK_SLACK
    if pm.wall and pm.wall.replace(tzinfo=UTC) + FURTHEST_WEST < phase.opened - CLOCK_SLACK:
        return True
    # It is older than one that was read in an earlier phase.
    return 0 < pm.pm < max((earlier.last_pm for earlier in state.phases[:-1]), default=0)
