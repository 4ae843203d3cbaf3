"""Reading the thread and the inbox on the forum itself."""

from itertools import takewhile

from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import Publication
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import Phase, State
from gmtool.forum.posts import RawPost, Source
from gmtool.forum.protocol import Inbox, Listed
from gmtool.match import access
from gmtool.match.delivery import post_ids
from gmtool.match.delivery.sessions import Session, Synced, connection_of, site_of
from gmtool.match.match import Match
from gmtool.match.orders import inbox
from gmtool.match.orders.inbox import InboxRead
from gmtool.match.outbox import outbox
from gmtool.match.thread import import_posts, post_reader, post_times
from gmtool.match.thread.read_report import ReadReport
from gmtool.messages import Audience, Note, it_says, some
from gmtool.store.journal import Move
from gmtool.text import account, is_among, plural, without_repeats


class OthersPms(Note):
    senders: list[str]

    def worded(self, to: Audience) -> str:
        return f"You also have PMs from {some(self.senders)}. They are not playing, so those were not opened."


class InboxIsFull(Note):
    said: str

    def worded(self, to: Audience) -> str:
        return f"Orders may be held back until you make room in your inbox on the forum.{it_says(self.said)}"


def sync(session: Session, whole_ballot: bool = True, move: Move = "auto") -> Synced:
    """Only the `whole_ballot` shows its edits and deletions. Otherwise it begins at the last post that was read."""
    before = access.look(session.path)
    before.need_dealt()
    state = before.state
    connection_of(state)
    session.forum.site = site_of(state)
    start = ballot.beginning(state, state.phase) + 1 if whole_ballot and state.open_ballot() else None
    pages = session.forum.thread(post_ids.landmarks(state.ledger.items[:start]))
    folder = session.forum.inbox(_cursor(state))
    rows = folder.pms
    gone, made_before = _gone_from_the_end(state, pages), {each.id for each in state.publications}
    theirs = [row for row in rows if _is_from_a_player(state, row)]
    pms = [] if state.over else _opened(session, state, theirs)

    with access.by_itself(session.path, move) as match:
        for publication in outbox.posts_waiting(match.state):
            # It counts only if the forum was read after the phase had closed.
            if publication.id in made_before and not publication.checked:
                _check(match, publication, pages, theirs)
        if match.state.over or state.over:
            synced = Synced(None, InboxRead([], []))
            match.did = "Looked at the forum."
        else:
            report = _read_the_thread(match, pages, gone)
            synced = Synced(report, _read_the_pms(match, pms, rows), _is_news(match))
            match.did = f"Read {plural(report.new, 'new post')} and {plural(len(synced.inbox.pms), 'PM')} on the forum."
        if match.new_posts:
            # An order by day has had its post, so undo must stop at it.
            match.move = "do"
    synced.inbox.notes.extend([*_of_the_inbox(session, folder, theirs), *match.warnings])
    return synced


def _is_news(match: Match) -> bool:
    """The GM's own posts are none."""
    authors = [post.author for entry in match.entries if isinstance(entry, e.Noted) for post in entry.posts]
    has_edits = any(isinstance(entry, e.Edited) for entry in match.entries)
    return has_edits or not all(is_among(author, match.state.gms) for author in authors)


def _cursor(state: State) -> int:
    return max(state.synced_pm, connection_of(state).last_pm)


def _is_from_a_player(state: State, row: Listed) -> bool:
    """Nobody else's PM is opened."""
    name = account(row.name)
    return name in state.accounts() and state.delivery.members.get(name, row.member) == row.member


def _opened(session: Session, state: State, rows: list[Listed]) -> list[RawPost]:
    pms: dict[int, RawPost] = {}
    for row in sorted(rows, key=lambda row: row.id, reverse=True):
        if row.id not in pms:
            pms |= {post_ids.of(pm.id).post: pm for pm in session.forum.open_pm(row.id)}
    # One that came while the rest were being read is left for next time, and so is read only once.
    newest = max((row.id for row in rows), default=0)
    return [pm for number, pm in pms.items() if _cursor(state) < number <= newest]


def _of_the_inbox(session: Session, folder: Inbox, theirs: list[Listed]) -> list[Note]:
    found: list[Note] = []
    if others := [row for row in folder.pms if row not in theirs and row.id not in session.mentioned]:
        session.mentioned |= {row.id for row in others}
        found.append(OthersPms(without_repeats(row.name or "the forum" for row in others)))
    if folder.held_back:
        found.append(InboxIsFull(folder.held_back))
    return found


def _gone_from_the_end(state: State, pages: list[Source]) -> list[str]:
    """The keys of deleted posts. `state` is from before the pages were fetched."""
    last = max((post_ids.of(post.id).post for post in post_ids.posts_on(pages)), default=0)
    if not last or pages[-1].next_page or pages[-1].topic not in state.topics[-1:]:
        return []
    later = takewhile(lambda each: each[0].post > last, post_ids.from_the_last(state.ledger.items))
    return [post.key for _, post in later][::-1]


def _read_the_thread(match: Match, pages: list[Source], gone: list[str]) -> ReadReport:
    deleted = [known for key in gone if (known := match.state.ledger.by_key.get(key))]
    return import_posts.read(match, pages, new_thread=True, is_live=True, deleted=deleted).report


def _read_the_pms(match: Match, pms: list[RawPost], rows: list[Listed]) -> InboxRead:
    cursor = _cursor(match.state)
    found = InboxRead([], [])
    for pm in sorted(pms, key=lambda pm: post_ids.of(pm.id)):
        if post_ids.of(pm.id).post <= cursor or match.state.over:
            continue
        read = inbox.read(match, [Source("The forum", [pm])], is_pasted=False)
        found.pms.extend(read.pms)
        found.notes.extend(note for note in read.notes if note not in found.notes)
    if (newest := max((row.id for row in rows), default=0)) > cursor:
        match.record(e.Synced(newest))
    return found


def _check(match: Match, publication: Publication, pages: list[Source], pms: list[Listed]) -> None:
    """Whether the phase that a post closes was closed with a vote or an order unread."""
    post, state = publication.post, match.state
    kind = "night" if post.kind == "morning" else "election" if post.election else "day"
    closed = [phase for phase in state.phases if (phase.kind, phase.number) == (kind, post.day)]
    if post.kind == "final" and closed:
        match.record(e.Checked(publication.id, _has_missed_votes(state, closed[-1], pages)))
    elif post.kind == "morning" and closed:
        senders = {state.accounts()[account(row.name)] for row in pms}
        match.record(e.Checked(publication.id, not senders.isdisjoint(closed[-1].living)))


def _has_missed_votes(state: State, phase: Phase, pages: list[Source]) -> bool:
    assert phase.closed
    if phase.closed.majority:
        return False
    ended = phase.closed.at or phase.deadline
    if not state.rules.ballot(phase.kind).late_votes:
        ended = min(ended, phase.deadline)
    reader = post_reader.PostReader(state, gone=set(state.seats) - set(phase.living))
    for post in post_ids.posts_on(pages):
        if state.ledger.same_as(Post(post.author, id=post.id)) or (post_times.time_of(state, post) or ended) > ended:
            continue
        if (seen := reader.see(post)) and any(reading.trust != "ignored" for reading in seen.readings):
            return True
    return False
