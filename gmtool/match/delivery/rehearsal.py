"""Trying each chore on the real forum, with nothing secret. Its theme or plug-ins may be new to gmtool."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from gmtool import remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.entries import Chore
from gmtool.errors import Refusal
from gmtool.forum.protocol import Recipient
from gmtool.forum.refusals import Captcha, ForumRefuses, OtherRecipient
from gmtool.match import access
from gmtool.match.delivery import by_hand, exactly_once, post_ids
from gmtool.match.delivery.accounts import NoSuchMember
from gmtool.match.delivery.sessions import Session, connection_of
from gmtool.messages import Audience, Note
from gmtool.text import account, listing, shorten

# The match's own title begins it, as a forum may refuse a word there.
SUBJECT = "{}: a test"
TITLE_CHARS = 38
TEXT = "This is a test. gmtool has sent it to see that it can send and read your PMs. You may delete it."
# Anything else, such as no answer, says nothing of whether a chore can work.
SHOWS_A_FAULT = (ForumRefuses, Captcha, OtherRecipient, NoSuchMember)


class Works(Note):
    chores: list[Chore]

    def worded(self, to: Audience) -> str:
        seen = {**by_hand.DOING, "post": "opening the form for a reply"}
        return f"These work here: {listing([seen[chore] for chore in self.chores])}."


class Fails(Note):
    chore: Chore
    why: Refusal

    def worded(self, to: Audience) -> str:
        cause, _ = self.why.message(to)
        how = f"{by_hand.instead(self.chore, to).rstrip('.')}. To try again: {by_hand.rehearse(to)}"
        return f"Here, {by_hand.DOING[self.chore]} does not work, so it is left to you. {cause} {how}"


class ReadsFromNowOn(Note):
    def worded(self, to: Audience) -> str:
        return f"Only PMs that come from now on are read. If an earlier one is not in yet, {remedies.enter_the_pm(to)}"


class PmsUntried(Note):
    is_a_must: bool

    def worded(self, to: Audience) -> str:
        must = " No player's PM goes until that has worked." if self.is_a_must else ""
        return f"PMs have not been tried here.{must} To have one sent to yourself and read back: {by_hand.rehearse(to)}"


def rehearse(session: Session, with_a_pm: bool) -> list[Note]:
    found: dict[Chore, Refusal | None] = {}
    found["read-thread"] = _fault_in(lambda: _read_the_last_post(session))
    found["post"] = _fault_in(session.forum.draft_post)
    if with_a_pm:
        tag = f"[test {secrets.token_hex(4)}]"
        found["send-pms"] = _fault_in(lambda: _send(session, tag))
        found["read-pms"] = _fault_in(lambda: _read_back(session, tag if not found["send-pms"] else ""))
    works = [chore for chore, fault in found.items() if not fault]
    fails = [Fails(chore, fault) for chore, fault in found.items() if fault]
    facts: list[e.DeliveryEntry] = [e.Rehearsed(tuple(works), tuple(each.chore for each in fails))]
    told: list[Note] = [Works(works), *fails] if works else [*fails]
    before = access.look(session.path).state
    if "read-pms" in works and before.delivery.has_failed("read-pms"):
        # The GM has been pasting them, and an old one must not be entered a second time.
        newest = max((row.id for row in session.forum.inbox(after=None).pms), default=0)
        facts.append(replace(connection_of(before), last_pm=newest))
        told.append(ReadsFromNowOn())
    state = access.note_down(session.path, "Rehearsed on the forum.", *facts).state
    if "send-pms" not in state.delivery.rehearsed:
        told.append(PmsUntried(is_a_must=by_hand.for_pms(state) is not None))
    return told


def _fault_in(chore: Callable[[], object]) -> Refusal | None:
    try:
        chore()
    except SHOWS_A_FAULT as refusal:
        return refusal
    return None


def _read_the_last_post(session: Session) -> None:
    landmarks = post_ids.landmarks(access.look(session.path).state.ledger.items)
    posts = [post for post in post_ids.posts_on(session.forum.thread(landmarks)) if not post.is_deleted]
    if not (posts and posts[-1].author and post_ids.of(posts[-1].id).post):
        raise ForumRefuses("")


def _send(session: Session, tag: str) -> None:
    forum = session.forum
    if not (member := forum.id_of(forum.name)):
        raise NoSuchMember(forum.name)
    subject = SUBJECT.format(shorten(access.look(session.path).state.title, TITLE_CHARS))
    for times_refused in range(1, exactly_once.MOST_TRIES + 1):
        answer = forum.draft_pm(Recipient(member, forum.name), subject, tag).send(TEXT)
        if answer.taken:
            break
        try:
            exactly_once.raise_if_refused(answer)
        except exactly_once.Refused as refused:
            exactly_once.wait_out(session, refused, times_refused)
    # A PM that cannot be found among those sent could not be sent exactly once.
    if not any(tag in subject for subject in forum.sent_subjects(go_on=lambda _: False)):
        raise ForumRefuses(answer.said)


def _read_back(session: Session, tag: str) -> None:
    """With no PM of its own to look for, only the list is tried."""
    forum = session.forum
    if not tag:
        forum.inbox(after=None)
    elif not any(account(pm.author) == account(forum.name) and TEXT in pm.body.text for pm in forum.own_pm(tag)):
        raise ForumRefuses("")
