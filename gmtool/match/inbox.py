"""Pasted PMs. Each stands alone: one that cannot be read is reported, and the rest count."""

from collections.abc import Iterable

from gmtool.engine import entries as e
from gmtool.engine.ballot import CLOCK_SLACK
from gmtool.engine.dice import sha256
from gmtool.errors import Refusal
from gmtool.forum.posts import RawPost, Source
from gmtool.match import acting, dating, refusals
from gmtool.match.acting import Acted
from gmtool.match.open_match import Match
from gmtool.match.ordering import SentPm
from gmtool.match.replies import Reply
from gmtool.text import account, clean, is_among, plural, shorten, tidy
from gmtool.values import Note, Value

LONGEST_SHOWN = 200
HASH_CHARS = 16


class PmRead(Value):
    sender: str
    # Empty for a stranger.
    seat: str
    text: str
    outcome: Acted | Refusal

    @property
    def entered(self) -> bool:
        return isinstance(self.outcome, Acted)

    @property
    def replies(self) -> list[Reply | Refusal]:
        """Empty if there is nothing to send back."""
        if isinstance(self.outcome, Acted):
            return self.outcome.replies
        return [] if isinstance(self.outcome, refusals.NotForTheSender) else [self.outcome]


class InboxRead(Value):
    """Secret."""

    pms: list[PmRead]
    notes: list[Note]

    @property
    def entered(self) -> int:
        return len([pm for pm in self.pms if pm.entered])


def read(match: Match, sources: Iterable[Source], late: bool = False) -> InboxRead:
    match.need_play()
    found = InboxRead([], [])
    for source in sources:
        found.notes.extend(source.notes)
        pms = [pm for pm in source.posts if not is_among(pm.author, match.state.gms)]
        # An inbox may list the newest first. Ids rise with time, and tell apart two PMs of one minute.
        if all(isinstance(pm.id, int) for pm in pms):
            pms.sort(key=lambda pm: int(pm.id or 0))
        if all(dating.time_of(match.state, pm) for pm in pms):
            pms.sort(key=lambda pm: dating.time_of(match.state, pm) or match.now)
        for pm in pms:
            each = _read_one(match, pm, late)
            found.pms.append(each)
            if isinstance(each.outcome, Acted):
                found.notes.extend(each.outcome.notes)
    match.did = f"Read {plural(len(found.pms), 'PM')}."
    return found


def _read_one(match: Match, pm: RawPost, late: bool) -> PmRead:
    seat = match.state.accounts().get(account(pm.author), "")
    text = clean(pm.body.said()).strip()
    outcome: Acted | Refusal
    try:
        outcome = _enter(match, seat, pm, text, late)
    except Refusal as refusal:
        outcome = refusal
    return PmRead(pm.author, seat, shorten(tidy(text), LONGEST_SHOWN), outcome)


def _enter(match: Match, seat: str, pm: RawPost, text: str, late: bool) -> Acted:
    state = match.state
    if reason := pm.suspect or pm.unread:
        raise refusals.PmInDoubt(reason)
    if not seat or not is_among(pm.author, [state.name_of(seat), *state.seats[seat].accounts]):
        raise refusals.SenderUnknown()
    sent = dating.time_of(state, pm)
    if sent and sent < state.phase.opened - CLOCK_SLACK and not late:
        raise refusals.SentBeforePhase(state.phase.id)
    # Only an id or a time tells a PM that was read before from the same words sent again.
    is_identifiable = pm.id is not None or sent is not None
    # A time that rests on a setting must not make the same PM look new.
    stated = sent if pm.time or pm.id is None else None
    fingerprint = sha256(seat, pm.id, stated, tidy(text))[:HASH_CHARS]
    if is_identifiable and fingerprint in state.received:
        raise refusals.ReadBefore()
    acted = acting.enter(match, seat, SentPm(text, " ".join(pm.body.bold()), sent, late))
    if is_identifiable:
        match.record(e.Received(fingerprint))
    return acted
