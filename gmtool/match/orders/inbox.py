"""Players' PMs, pasted or from the forum. One that cannot be read is reported, and the rest count."""

import contextlib
from collections.abc import Iterable
from datetime import UTC, timedelta

from gmtool import remedies
from gmtool.engine.ballot.ballot import CLOCK_SLACK
from gmtool.engine.dice import sha256
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.forum.posts import RawPost, Source
from gmtool.language.orders.refusals import NotAnOrder
from gmtool.match import seats
from gmtool.match.match import Match
from gmtool.match.orders import follow_up, held_pms, player_pm, refusals
from gmtool.match.orders.enter_orders import Acted, SentPm
from gmtool.match.orders.follow_up import PmRead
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


def read(match: Match, sources: Iterable[Source], late: bool = False, is_pasted: bool = True) -> InboxRead:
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
            waiting = len(state.requests)
            each = _read_one(match, pm, late)
            asked += len(state.requests) - waiting
            follow_up.see_to(match, each, len(state.requests) > waiting, is_pasted)
            found.pms.append(each)
            if isinstance(each.outcome, Acted):
                found.notes.extend(each.outcome.notes)
                is_undated = pm.shown_time and not post_times.time_of(state, pm) and not late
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


def _read_one(match: Match, pm: RawPost, late: bool) -> PmRead:
    state = match.state
    seat = state.accounts().get(account(pm.author), "")
    text = clean(pm.body.said()).strip()
    message = SentPm(
        text, pm.body.bold(), post_times.time_of(state, pm), late, id=pm.id if isinstance(pm.id, int) else 0
    )
    fingerprint = _fingerprint(seat, pm, message)
    try:
        _check(state, seat, pm, message, fingerprint)
    except Refusal as refusal:
        return PmRead(pm.author, seat, text, refusal)
    is_new = fingerprint not in state.refused
    if is_new and len(text) <= held_pms.LONGEST_KEPT:
        for kind, words in post_reader.request_reader(state).in_pm(text):
            match.record(e.Requested(kind, pm.author, words))
    try:
        acted = player_pm.enter(match, seat, message)
    except Refusal as refusal:
        number = held_pms.hold(match, seat, message, refusal) if is_new and isinstance(refusal, NotAnOrder) else None
        if fingerprint and is_new:
            match.record(e.Received(fingerprint, message.id, refused=True))
        return PmRead(pm.author, seat, text, refusal, number)
    if fingerprint:
        match.record(e.Received(fingerprint, message.id))
    return PmRead(pm.author, seat, text, acted)


def _fingerprint(seat: str, pm: RawPost, message: SentPm) -> str:
    """Empty if it has no id or time: nothing else tells a PM that was read before from the same words sent again."""
    if pm.id is None and message.sent is None:
        return ""
    # A time that rests on a setting must not make the same PM look new.
    stated = message.sent if pm.time or pm.id is None else None
    return sha256(seat, pm.id, stated, tidy(message.text))[:HASH_CHARS]


def _check(state: State, seat: str, pm: RawPost, message: SentPm, fingerprint: str) -> None:
    if reason := pm.suspect or pm.unread:
        raise refusals.PmInDoubt(reason)
    if not seat:
        raise refusals.SenderUnknown(_may_be(state, pm.author))
    if not is_among(pm.author, [state.name_of(seat), *state.seats[seat].accounts]):
        raise refusals.SenderReplaced(state.name_of(seat))
    if fingerprint in state.received:
        raise refusals.ReadBefore()
    if not message.late and _is_before_the_phase(state, pm, message, fingerprint):
        raise refusals.SentBeforePhase(state.phase.id)


def _may_be(state: State, sender: str) -> str:
    """The player whom that name would mean as a target, or else the closest in spelling."""
    with contextlib.suppress(Refusal):
        return state.name_of(seats.named(state, sender))
    by_spelling = {name.lower(): name for name in state.names_of(state.living())}
    return by_spelling.get(closest(sender, by_spelling), "")


def _is_before_the_phase(state: State, pm: RawPost, message: SentPm, fingerprint: str) -> bool:
    phase = state.phase
    if state.refused.get(fingerprint, phase) is not phase:
        return True
    if message.sent:
        return message.sent < phase.opened - CLOCK_SLACK
    wall = post_times.on_the_wall(state, pm)
    if wall and wall.replace(tzinfo=UTC) + FURTHEST_WEST < phase.opened - CLOCK_SLACK:
        return True
    # It is older than one that was read in an earlier phase.
    return 0 < message.id < max((earlier.last_pm for earlier in state.phases[:-1]), default=0)
