"""Reading the thread and the inbox on the forum itself."""

from itertools import takewhile

from gmtool import limits
from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import State
from gmtool.forum.posts import Source
from gmtool.match import access
from gmtool.match.delivery import closed_too_soon, new_pms, post_ids, whereabouts
from gmtool.match.delivery.new_pms import Mail
from gmtool.match.delivery.post_ids import Place
from gmtool.match.delivery.sessions import Session, Synced
from gmtool.match.match import Match
from gmtool.match.orders import arrivals
from gmtool.match.orders.inbox import InboxRead
from gmtool.match.outbox import outbox
from gmtool.match.thread import import_posts
from gmtool.text import is_among, plural

PAGES_READ_AGAIN = limits.PAGES_FETCHED // 2


def sync(session: Session, whole_ballot: bool = True) -> Synced:
    """Only the `whole_ballot` shows its edits and deletions. Otherwise it begins at the last post that was read."""
    state = whereabouts.aim(session)
    if not state.deal:
        return _sign_ups(session)
    known = post_ids.known_up_to(state), {each.id for each in state.publications}
    landmarks = post_ids.landmarks(state.ledger.items[: _begin_before(state, whole_ballot)])
    pages = [] if state.delivery.has_failed("read-thread") else session.reader.thread(landmarks)
    mail = new_pms.fetch(session, state)
    if session.login:
        whereabouts.know_the_gm(session, state)
    with access.by_itself(session.path, "read") as match:
        synced = _take_in(match, pages, mail, *known)
    synced.inbox.notes.extend([*mail.notes, *match.warnings])
    return synced


def _sign_ups(session: Session) -> Synced:
    from gmtool.match.setup import signup_thread

    pages = session.reader.thread([])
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


def _take_in(match: Match, pages: list[Source], mail: Mail, last_known: Place, made: set[str]) -> Synced:
    """`last_known` and `made` are the last post and the publications from before the forum was asked."""
    state = match.state
    if not (pages and pages[-1].next_page):
        for publication in outbox.posts_waiting(state):
            # It counts only if the forum was read after the phase had closed.
            if publication.id in made and not publication.checked:
                closed_too_soon.check(match, publication, pages, mail.senders)
    match.did = "Looked at the forum."
    if state.over or not state.deal:
        return Synced(None, InboxRead([], []))
    deleted = _gone_from_the_end(state, pages, last_known)
    report = import_posts.read(match, pages, new_thread=True, is_live=True, deleted=deleted).report
    has_news = _is_news(match)
    fresh = [pm for pm in mail.pms if post_ids.of(pm.id).post > new_pms.cursor(state)]
    match.warnings.extend(arrivals.warnings(state))
    match.begin_step("read", f"Read {plural(len(fresh), 'PM')} on the forum.")
    for pm in fresh:
        arrivals.keep(match, pm)
    if mail.newest > new_pms.cursor(state):
        match.record(e.Synced(mail.newest))
    return Synced(report, arrivals.take_in(match), has_news)


def _is_news(match: Match) -> bool:
    """The GM's own posts are none."""
    authors = [post.author for entry in match.entries if isinstance(entry, e.Noted) for post in entry.posts]
    has_edits = any(isinstance(entry, e.Edited) for entry in match.entries)
    return has_edits or not all(is_among(author, match.state.gms) for author in authors)


def _gone_from_the_end(state: State, pages: list[Source], last_known: Place) -> list[Post]:
    """A post past `last_known` was read by another command meanwhile, and may be newer than these pages."""
    last = max((post_ids.of(post.id).post for post in post_ids.posts_on(pages)), default=0)
    if not last or pages[-1].next_page or pages[-1].page < pages[-1].pages or pages[-1].topic not in state.topics[-1:]:
        return []
    later = takewhile(lambda each: each[0].post > last, post_ids.from_the_last(state.ledger.items))
    return [post for place, post in later if place <= last_known][::-1]
