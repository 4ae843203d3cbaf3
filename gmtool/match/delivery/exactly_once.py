"""Giving the forum one post or PM, exactly once.

That it is being handed over is saved first. If the forum then gives no answer, it is looked for there.
One that is not found may still be on its way, so only the GM can say that it is to go again.
"""

from dataclasses import replace
from datetime import timedelta
from enum import Enum, auto

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.forum.protocol import Answer, Draft, Recipient
from gmtool.forum.refusals import NoAnswer
from gmtool.match import access, clock
from gmtool.match.delivery import accounts, outgoing, post_ids, sent_pms
from gmtool.match.delivery.outgoing import Outgoing, Unsure, Waivers, WasThere, WentOut
from gmtool.match.delivery.post_ids import Place
from gmtool.match.delivery.sent_posts import SHARE_OF_ITS_OWN, already_there, made_after
from gmtool.match.delivery.sessions import Session
from gmtool.text import is_among

# A forum may still be at work on a request for this long after the connection was cut.
GRACE = timedelta(seconds=45)
# In seconds. No forum is taken to ask for more between two posts.
LONGEST_FLOOD = 300
FLOOD_MARGIN = 1
MOST_TRIES = 4


class Outcome(Enum):
    DELIVERED = auto()
    # It stood in the thread already.
    FOUND = auto()
    # The match or the thread has moved on, and nothing was sent.
    OVERTAKEN = auto()


class Refused(Exception):
    """The forum took nothing, and may take it after a wait."""

    def __init__(self, why: Refusal, retry_after: float) -> None:
        self.why = why
        self.retry_after = retry_after


def settle(session: Session, message: Outgoing) -> None:
    """Finds out what became of one that was handed over before."""
    state = access.look(session.path).state
    handed = state.delivery.handed[message.id]
    found = _look(session, state, message, handed)
    if found is None and not handed.taken and (early := handed.at + GRACE - clock.now()) > timedelta():
        session.progress.wait(min(early, GRACE).total_seconds())
        found = _look(session, state, message, handed)
    if found is not None:
        _delivered(session, message, handed, found, WasThere)
    else:
        raise Unsure(message.id)


def hand_over(session: Session, message: Outgoing, waivers: Waivers) -> Outcome:
    """Its next part."""
    state = access.look(session.path).state
    handed = e.Handed(message.items, clock.now(), state.delivery.parts_out(message.id) + 1, len(message.parts))
    if handed.part > handed.parts:
        raise Unsure(message.id)
    if message.seat:
        name, member = accounts.of(session.path, session.forum, state, message.seat)
        draft = session.forum.draft_pm(
            Recipient(member, name, sent_pms.earlier(state, message.seat)), message.title, sent_pms.tag(handed)
        )
        return _submit(session, message, waivers, draft, handed)

    since = made_after(state, message)
    posts = post_ids.to_the_end(session.forum, _landmarks(state, since))
    if message.kind != "tally":
        if place := already_there(session, state, message, handed, posts):
            _delivered(session, message, handed, str(place), WasThere)
            return Outcome.FOUND
    else:
        last_read = post_ids.known_up_to(state)
        if any(post_ids.of(post.id) > last_read and not is_among(post.author, state.gms) for post in posts):
            return Outcome.OVERTAKEN
    mark = max((post_ids.of(post.id) for post in posts), default=since)
    draft = session.forum.draft_post()
    if message.kind == "tally" and draft.latest_post > mark.post:
        return Outcome.OVERTAKEN
    return _submit(session, message, waivers, draft, replace(handed, mark=str(mark)))


def _landmarks(state: State, mark: Place) -> list[int]:
    return [mark.post, *post_ids.landmarks(state.ledger.items, before=mark.post)] if mark.post else []


def _submit(session: Session, message: Outgoing, waivers: Waivers, draft: Draft, handed: e.Handed) -> Outcome:
    with access.by_itself(session.path, "fact") as match:
        # Another command may have undone it, or given its seat to a substitute.
        if message not in outgoing.waiting(match, waivers):
            return Outcome.OVERTAKEN
        handed = replace(handed, at=match.now)
        match.record(handed)
        match.did = f"Handed {message.id} to the forum."
    try:
        answer = draft.send(message.parts[handed.part - 1])
    except NoAnswer as refusal:
        if refusal.never_left:
            access.note_down(session.path, f"{message.id} did not reach the forum.", e.Bounced(message.items))
        raise
    if answer.taken:
        session.last_taken = clock.now()
        access.note_down(session.path, f"The forum took {message.id}.", replace(handed, taken=True))
    found = _look(session, match.state, message, handed, thorough=answer.taken)
    if found is not None:
        _delivered(session, message, handed, found, WentOut)
        return Outcome.DELIVERED
    if answer.taken:
        raise Unsure(message.id, answer.said)
    access.note_down(session.path, f"The forum did not take {message.id}.", e.Bounced(message.items))
    raise_if_refused(answer)
    return Outcome.OVERTAKEN


def raise_if_refused(answer: Answer) -> None:
    if answer.refusal and answer.retry_after is not None:
        raise Refused(answer.refusal, answer.retry_after)
    if answer.refusal:
        raise answer.refusal


def _own_posts_since(session: Session, state: State, mark: Place) -> dict[Place, str]:
    return post_ids.own_after(post_ids.to_the_end(session.forum, _landmarks(state, mark)), session.forum.name, mark)


def _look(session: Session, state: State, message: Outgoing, handed: e.Handed, thorough: bool = True) -> str | None:
    """The place of a post, or nothing for a PM. None if the forum does not show it."""
    if message.seat:
        is_there = sent_pms.is_there(session.forum, handed, thorough, sent_pms.earlier(state, message.seat))
        return "" if is_there else None
    text = message.parts[min(handed.part, len(message.parts)) - 1]
    for place, shown in _own_posts_since(session, state, post_ids.of(handed.mark)).items():
        if session.forum.share_shown(text, shown) >= SHARE_OF_ITS_OWN:
            return str(place)
    return None


def _delivered(session: Session, message: Outgoing, handed: e.Handed, post: str, told: type[WentOut]) -> None:
    fact = e.Delivered(message.items, handed.part, handed.parts, post)
    access.note_down(
        session.path, f"Saw {message.id} on the forum: {message.kind}, to {message.to or 'the thread'}.", fact
    )
    if handed.part == handed.parts:
        session.progress.tell(told(message.kind, message.to))


def keep_pace(session: Session) -> None:
    if session.last_taken and (early := session.flood - (clock.now() - session.last_taken).total_seconds()) > 0:
        session.progress.wait(min(early, session.flood))


def wait_out(session: Session, refused: Refused, times_refused: int) -> None:
    """A flood limit is told from other refusals by waiting, as the words may be in any language."""
    since = (clock.now() - session.last_taken).total_seconds() if session.last_taken else LONGEST_FLOOD
    if times_refused >= MOST_TRIES or (times_refused > 1 and since >= LONGEST_FLOOD):
        raise refused.why
    session.progress.wait(min(refused.retry_after * times_refused + FLOOD_MARGIN, LONGEST_FLOOD))
