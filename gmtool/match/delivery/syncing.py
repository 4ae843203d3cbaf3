"""Reading the thread and the inbox on the forum itself."""

from dataclasses import replace
from itertools import takewhile

from gmtool import limits
from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import State
from gmtool.forum.posts import RawPost, Source
from gmtool.forum.protocol import Inbox, Listed
from gmtool.match import access
from gmtool.match.delivery import closed_too_soon, post_ids
from gmtool.match.delivery.post_ids import Place
from gmtool.match.delivery.sessions import Session, Synced, connection_of, site_of
from gmtool.match.match import Match
from gmtool.match.orders import arrivals
from gmtool.match.orders.inbox import InboxRead
from gmtool.match.outbox import outbox
from gmtool.match.thread import import_posts
from gmtool.messages import Audience, Note, it_says, some
from gmtool.text import account, is_among, plural, without_repeats

PAGES_READ_AGAIN = limits.PAGES_FETCHED // 2


class OthersPms(Note):
    senders: list[str]

    def worded(self, to: Audience) -> str:
        return f"You also have PMs from {some(self.senders)}. They are not playing, so those were not opened."


class InboxIsFull(Note):
    said: str

    def worded(self, to: Audience) -> str:
        return f"Orders may be held back until you make room in your inbox on the forum.{it_says(self.said)}"


def sync(session: Session, whole_ballot: bool = True) -> Synced:
    """Only the `whole_ballot` shows its edits and deletions. Otherwise it begins at the last post that was read."""
    before = access.look(session.path)
    state, was_over = before.state, before.state.over
    connection_of(state)
    session.forum.site = site_of(state)
    if not state.deal:
        return _sign_ups(session)
    known = post_ids.known_up_to(state), {each.id for each in state.publications}
    pages = session.forum.thread(post_ids.landmarks(state.ledger.items[: _begin_before(state, whole_ballot)]))
    folder = session.forum.inbox(_cursor(state))
    theirs = {row: author for row in folder.pms if (author := _player_who_sent(state, row))}
    pms = [] if was_over else _opened(session, state, theirs)
    with access.by_itself(session.path, "read") as match:
        synced = _take_in(match, pages, folder, pms, list(theirs.values()), *known)
    synced.inbox.notes.extend([*_of_the_inbox(session, folder, list(theirs)), *match.warnings])
    return synced


def _sign_ups(session: Session) -> Synced:
    from gmtool.match.setup import signup_thread

    pages = session.forum.thread([])
    with access.change(session.path) as match:
        done = signup_thread.read(match, pages)
    return Synced(None, InboxRead([], done.notes))


def _begin_before(state: State, whole_ballot: bool) -> int | None:
    """A place in the ledger. Of a very long ballot only the end is read again, so that each reading gets further."""
    if not whole_ballot or not state.open_ballot():
        return None
    start = ballot.beginning(state, state.phase) + 1
    page = state.pages.get(max(state.pages, default=0) - PAGES_READ_AGAIN)
    return max(start, state.ledger.items.index(state.ledger.by_key[page.first]) + 1) if page else start


def _take_in(
    match: Match,
    pages: list[Source],
    folder: Inbox,
    pms: list[RawPost],
    senders: list[str],
    last_known: Place,
    made: set[str],
) -> Synced:
    """`last_known` and `made` are the last post and the publications from before the forum was asked."""
    state = match.state
    if not pages[-1].next_page:
        for publication in outbox.posts_waiting(state):
            # It counts only if the forum was read after the phase had closed.
            if publication.id in made and not publication.checked:
                closed_too_soon.check(match, publication, pages, senders)
    match.did = "Looked at the forum."
    if state.over or not state.deal:
        return Synced(None, InboxRead([], []))
    deleted = _gone_from_the_end(state, pages, last_known)
    report = import_posts.read(match, pages, new_thread=True, is_live=True, deleted=deleted).report
    has_news = _is_news(match)
    fresh = [pm for pm in pms if post_ids.of(pm.id).post > _cursor(state)]
    match.warnings.extend(arrivals.warnings(state))
    match.begin_step("read", f"Read {plural(len(fresh), 'PM')} on the forum.")
    for pm in fresh:
        arrivals.keep(match, pm)
    if (newest := max((row.id for row in folder.pms), default=0)) > _cursor(state):
        match.record(e.Synced(newest))
    return Synced(report, arrivals.take_in(match), has_news)


def _is_news(match: Match) -> bool:
    """The GM's own posts are none."""
    authors = [post.author for entry in match.entries if isinstance(entry, e.Noted) for post in entry.posts]
    has_edits = any(isinstance(entry, e.Edited) for entry in match.entries)
    return has_edits or not all(is_among(author, match.state.gms) for author in authors)


def _cursor(state: State) -> int:
    return max(state.synced_pm, connection_of(state).last_pm)


def _player_who_sent(state: State, row: Listed) -> str:
    """The name by which gmtool knows them, as they may have a new one there. Nobody else's PM is opened."""
    members, accounts = state.delivery.members, state.accounts()
    if account(row.name) in accounts and members.get(account(row.name), row.member) == row.member:
        return row.name
    names = [name for seat in state.seats.values() for name in seat.names if account(name) in accounts]
    return next((name for name in names if row.member and members.get(account(name)) == row.member), "")


def _opened(session: Session, state: State, senders: dict[Listed, str]) -> list[RawPost]:
    """The oldest first."""
    pms: dict[int, RawPost] = {}
    for row in sorted(senders, key=lambda row: row.id, reverse=True):
        if row.id not in pms:
            pms |= {post_ids.of(pm.id).post: pm for pm in session.forum.open_pm(row.id)}
    known_as = {row.name: author for row, author in senders.items()}
    # One that came while the rest were being read is left for next time, and so is read only once.
    newest = max((row.id for row in senders), default=0)
    wanted = [pm for number, pm in sorted(pms.items()) if number <= newest and not is_among(pm.author, state.gms)]
    return [replace(pm, author=known_as.get(pm.author, pm.author)) for pm in wanted]


def _of_the_inbox(session: Session, folder: Inbox, theirs: list[Listed]) -> list[Note]:
    found: list[Note] = []
    if others := [row for row in folder.pms if row not in theirs and row.id not in session.mentioned]:
        session.mentioned |= {row.id for row in others}
        found.append(OthersPms(without_repeats(row.name or "the forum" for row in others)))
    if folder.held_back:
        found.append(InboxIsFull(folder.held_back))
    return found


def _gone_from_the_end(state: State, pages: list[Source], last_known: Place) -> list[Post]:
    """A post past `last_known` was read by another command meanwhile, and may be newer than these pages."""
    last = max((post_ids.of(post.id).post for post in post_ids.posts_on(pages)), default=0)
    if not last or pages[-1].next_page or pages[-1].topic not in state.topics[-1:]:
        return []
    later = takewhile(lambda each: each[0].post > last, post_ids.from_the_last(state.ledger.items))
    return [post for place, post in later if place <= last_known][::-1]
