"""Keeping the opening post up to date on the forum, unless the GM has edited it there."""

import contextlib

from gmtool import remedies
from gmtool.engine.dice import sha256
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import ID_CHARS
from gmtool.errors import Refusal
from gmtool.forum.refusals import Captcha, ForumRefuses
from gmtool.match import access
from gmtool.match.delivery import by_hand, exactly_once, post_ids
from gmtool.match.delivery.sent_posts import SHARE_OF_ITS_OWN
from gmtool.match.delivery.sessions import Session
from gmtool.match.match import Match
from gmtool.match.outbox import first_post, outbox
from gmtool.messages import Audience, Note
from gmtool.text import fold


class FirstPostUpdated(Note):
    def worded(self, to: Audience) -> str:
        return "Brought the first post up to date."


class FirstPostLeft(Note):
    # None if the GM has edited it.
    why: Refusal | None

    def worded(self, to: Audience) -> str:
        why = self.why.worded(to) if self.why else "It is not as gmtool wrote it, so you may have edited it."
        return f"The first post is left as it is. {why} {remedies.see_the_first_post(to)}"


class FirstPostTooLong(Note):
    def worded(self, to: Audience) -> str:
        return f"The first post is too long for one post, so it is left as it is. {remedies.see_the_first_post(to)}"


def _checksum(markup: str) -> str:
    """Of its letters, as a forum changes spaces and symbols."""
    return sha256(fold(markup))[: 2 * ID_CHARS]


def _where(match: Match) -> tuple[int, list[str]]:
    """The opening post's id and its parts. The id is 0 if it was not seen in the thread."""
    state = match.state
    for each in state.publications:
        if each.post.kind == "opening" and (seen := state.delivery.delivered.get(each.id)):
            return post_ids.of(seen[0].post).post, match.for_the_forum(each.post.text)
    return 0, []


def is_behind(match: Match) -> bool:
    """Never while a post waits, since the first post would give away what that is to tell."""
    state = match.state
    if not _where(match)[0] or outbox.posts_waiting(state) or by_hand.for_posts(state):
        return False
    # A phase is known by its opening session, which must be read before an edit takes it away.
    if not (state.over or state.phases[0].boundary("from") in state.boundary_posts):
        return False
    wanted = e.Refreshed(_checksum("".join(match.for_the_forum(first_post.text(match)))), settled=True)
    return state.delivery.first_post[-1:] != [wanted]


def refresh(session: Session) -> None:
    match = access.look(session.path)
    if not is_behind(match):
        return
    parts = match.for_the_forum(first_post.text(match))
    post, as_posted = _where(match)
    note: Note = FirstPostTooLong()
    if len(parts) == len(as_posted) == 1:
        own = _own_texts(match)
        try:
            note = _edit(session, post, parts[0], own)
        except (ForumRefuses, Captcha) as refusal:
            note = FirstPostLeft(refusal)
    access.note_down(session.path, "Saw to the first post.", e.Refreshed(_checksum("".join(parts)), settled=True))
    session.progress.tell(note)


def note_how_it_is_kept(session: Session, text: str) -> None:
    """Just after gmtool has written it. A censor may change it, and that must not be taken for the GM's own edit."""
    match = access.look(session.path)
    post, parts = _where(match)
    if len(parts) != 1:
        return
    with contextlib.suppress(ForumRefuses, Captcha):
        pieces = session.forum.edit(post).pieces
        kept = [piece for piece in pieces if _is_much_like(text, piece)]
        if kept and _checksum(kept[0]) not in _own_texts(match):
            access.note_down(session.path, "Saw how the forum keeps the first post.", e.Refreshed(_checksum(kept[0])))


def _is_much_like(text: str, kept: str) -> bool:
    lines = {fold(line) for line in text.split("\n")}
    return len(lines.intersection(map(fold, kept.split("\n")))) >= len(lines) * SHARE_OF_ITS_OWN


def _own_texts(match: Match) -> set[str]:
    """The checksum of each text that gmtool has written for it, those of steps that were undone included."""
    posted = [entry for step in match.journal.steps for entry in step.entries if isinstance(entry, e.Posted)]
    openings = [match.for_the_forum(each.text)[0] for each in posted if each.kind == "opening"]
    return {*map(_checksum, openings), *(each.checksum for each in match.state.delivery.first_post)}


def _edit(session: Session, post: int, text: str, own: set[str]) -> Note:
    for times_refused in range(1, exactly_once.MOST_TRIES + 1):
        edit = session.forum.edit(post)
        # Where a forum has joined the GM's posts, the others stay as they are.
        pieces = list(edit.pieces)
        place = next((place for place, piece in enumerate(pieces) if _checksum(piece) in own), None)
        if place is None:
            return FirstPostLeft(None)
        pieces[place] = text
        access.note_down(session.path, "Began to edit the first post.", e.Refreshed(_checksum(text)))
        answer = edit.send(pieces)
        if answer.taken:
            note_how_it_is_kept(session, text)
            return FirstPostUpdated()
        try:
            exactly_once.raise_if_refused(answer)
        except exactly_once.Refused as refused:
            exactly_once.wait_out(session, refused, times_refused)
    raise ForumRefuses("")
