"""Reading the thread, and saying where a ballot lies in it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator

from gmtool import remedies
from gmtool.engine.ballot import ballot
from gmtool.engine.ballot.ballot import Count
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.posts import Post
from gmtool.engine.phases import Side
from gmtool.errors import Refusal
from gmtool.forum.links import is_address
from gmtool.forum.posts import Source
from gmtool.forum.sources.notes import NoMarkup
from gmtool.match import lookups, requests
from gmtool.match.match import Match
from gmtool.match.notes import Done
from gmtool.match.thread import new_threads, post_reader, read_report, reread_posts
from gmtool.match.thread.deleted_posts import Pager
from gmtool.match.thread.merge_posts import Merger
from gmtool.match.thread.new_threads import Thread
from gmtool.match.thread.read_report import ReadReport
from gmtool.messages import QUOTED_CHARS, Audience, Message, Note
from gmtool.text import plural, shorten
from gmtool.values import Value


class Read(Value):
    report: ReadReport
    # How the open ballot now stands, if there is one.
    count: Count | None


class EarlierThread(Note):
    def worded(self, to: Audience) -> str:
        return "That is an earlier thread of this match, so nothing was read from it."


class AnotherThread(Note):
    def worded(self, to: Audience) -> str:
        how = to.either(terminal="read it again with --new-thread.", console="tick “A new thread”, and read it again.")
        return (
            "That is not the thread that you read before, so nothing was read from it. "
            f"Is it this match's new one? Then {how}"
        )


class TakenAsNewThread(Note):
    def worded(self, to: Audience) -> str:
        how = to.either(terminal=f"take it back: {to.gmtool} undo", console="undo it in the history.")
        return f"That is taken as this match's new thread. If it is not, {how}"


class DeadlineUnchecked(Note):
    shown: str
    has_a_zone: bool

    def worded(self, to: Audience) -> str:
        if not self.has_a_zone:
            return (
                f"The page's times show no zone, so the deadline was not checked. {remedies.name_the_forums_zone(to)}"
            )
        return f'The deadline was not checked for a vote whose time is "{shorten(self.shown, QUOTED_CHARS)}".'


class NothingToBound(Refusal):
    side: Side

    def message(self, to: Audience) -> Message:
        cause = to.either(
            terminal=f"No ballot is open, so --{self.side} has nothing to bound.",
            console="No ballot is open, so there is nothing to bound.",
        )
        return Message(cause, "Leave it out.")


def read(
    match: Match,
    sources: Iterable[Source],
    first: str | None = None,
    last: str | None = None,
    new_thread: bool = False,
    is_live: bool = False,
    deleted: Iterable[Post] = (),
    once_read: Callable[[], None] | None = None,
) -> Read:
    """With `new_thread`, the GM says that a page of another thread is the match's.

    `is_live` says that gmtool fetched whole pages itself, and found that the `deleted` are no longer at their end.
    `once_read` is called when the posts are in, and before they are counted.
    """
    match.need_play()
    state = match.state
    reader, merger, pager = post_reader.PostReader(state), Merger(match), Pager(match, is_live)
    lost_its_bold = False
    undated: list[str] = []
    fetched: e.Fetched | None = None
    for source in sources:
        posts = deque(_seen(match, reader, source))
        if posts and all(seen.heading.plain for seen in posts):
            lost_its_bold = True
        merger.notes += [note for note in source.notes if note not in merger.notes]
        thread = new_threads.of(state, posts, source.topic)
        if thread is Thread.EARLIER or (thread is Thread.STRANGE and not new_thread):
            refused = EarlierThread() if thread is Thread.EARLIER else AnotherThread()
            if refused not in merger.notes:
                merger.notes.append(refused)
            continue
        if thread is not Thread.PRESENT:
            match.record(e.Threaded())
            merger.notes.append(TakenAsNewThread())
        if source.topic and source.topic not in state.topics:
            match.record(e.Located(source.topic))
        undated += [seen.raw.shown_time for seen in posts if seen.raw and seen.readings and not seen.heading.sent]
        headings = [seen.heading for seen in posts]
        merger.merge(posts)
        if source.is_a_page:
            merger.changed += pager.note(source, headings)
        if headings and is_address(source.name):
            fetched = e.Fetched(source.name, headings[0].id if isinstance(headings[0].id, int) else 0)
            if fetched.first and state.page_urls.get(fetched.first) != fetched.url:
                match.record(fetched)
    if fetched and fetched.url != state.thread_url:
        match.record(fetched)
    merger.changed += pager.have_gone([*deleted, *merger.deleted])
    _bound(match, "from", first)
    _bound(match, "to", last)
    if once_read:
        once_read()
    has_new_bounds = any(isinstance(entry, e.Marked | e.Bounded) for entry in match.entries)
    if has_new_bounds or reread_posts.roster_has_changed(state):
        merger.notes += reread_posts.reread(match)
    if merger.bodies:
        requests.gather(
            match, post_reader.request_reader(state), merger.bodies, read_report.posts_at_night(state, merger.new)
        )
        requests.close_those_that_a_count_follows(match)
    match.did = f"Read {plural(len(merger.new), 'new post')}."
    phase = state.open_ballot()
    count = ballot.count(state, phase) if phase else None
    report = read_report.report(state, merger, count)
    if phase and (shown := next(filter(None, undated), "")):
        report.notes.append(DeadlineUnchecked(shown, has_a_zone=bool(state.forum_timezone)))
    if lost_its_bold:
        report.notes.append(NoMarkup())
    return Read(report, count)


def _seen(match: Match, reader: post_reader.PostReader, source: Source) -> Iterator[post_reader.Seen]:
    for shown in source.posts:
        for post in shown.as_sent():
            if seen := reader.see(post):
                yield seen._replace(raw=post) if match.keeps_texts else seen


def set_bounds(match: Match, first: str | None, last: str | None) -> Done:
    """None leaves that bound as it is."""
    lookups.need_ballot(match)
    _bound(match, "from", first)
    _bound(match, "to", last)
    return match.done("Set the ballot's first and last posts.", *reread_posts.reread(match))


def _bound(match: Match, side: Side, typed: str | None) -> None:
    state = match.state
    if typed is None:
        return
    if not state.open_ballot():
        raise NothingToBound(side)
    label = "" if typed.lower() in ("", "none") else lookups.label_of(state, typed)
    if state.phase.bounds.get(side) != label:
        match.record(e.Bounded(side, label))
