"""Reading the thread, and saying where a ballot lies in it."""

from collections.abc import Iterable

from gmtool.engine import ballot
from gmtool.engine import entries as e
from gmtool.engine.ballot import Count
from gmtool.engine.phases import Side
from gmtool.forum.links import is_address
from gmtool.forum.notes import NoMarkup
from gmtool.forum.posts import Source
from gmtool.language.numbers import post_number
from gmtool.match import counting, doubts, notes, read_report, refusals, seeing
from gmtool.match.merging import Merger
from gmtool.match.notes import Done
from gmtool.match.open_match import Match
from gmtool.match.read_report import ReadReport
from gmtool.text import plural
from gmtool.values import Note, Value


class Read(Value):
    report: ReadReport
    # How the open ballot now stands, if there is one.
    count: Count | None


def read(match: Match, sources: Iterable[Source], first: str | None = None, last: str | None = None) -> Read:
    match.need_play()
    state = match.state
    reader, merger = seeing.PostReader(state), Merger(match)
    lost_its_bold = False
    for source in sources:
        posts = [seen for seen in map(reader.see, source.posts) if seen]
        if posts and all(seen.heading.plain for seen in posts):
            lost_its_bold = True
        merger.notes += [note for note in source.notes if note not in merger.notes]
        merger.merge(posts)
        if posts and is_address(source.name) and source.name != state.thread_url:
            match.record(e.Fetched(source.name))
    _bound(match, "from", first)
    _bound(match, "to", last)
    match.did = f"Read {plural(len(merger.new), 'new post')}."
    phase = state.open_ballot()
    count = ballot.count(state, phase) if phase else None
    report = read_report.report(state, merger, count)
    if lost_its_bold:
        report.notes.append(NoMarkup())
    return Read(report, count)


def set_bounds(match: Match, first: str, last: str) -> Done:
    counting.need_ballot(match)
    _bound(match, "from", first)
    _bound(match, "to", last)
    return match.done("Set the ballot's first and last posts.")


def _bound(match: Match, side: Side, typed: str | None) -> None:
    state = match.state
    if typed is None:
        return
    if not state.open_ballot():
        raise refusals.NothingToBound(side)
    if typed.lower() in ("", "none"):
        label = ""
    elif (number := post_number(typed)) is not None:
        label = str(number)
    else:
        label = str(counting.find_post(state, typed).label)
    if state.phase.bounds.get(side) != label:
        match.record(e.Bounded(side, label))


def settle_by_nicknames(match: Match) -> list[Note]:
    """Reads again the open doubts that a new nickname may answer."""
    fates = doubts.open_fates(match.state)
    if not fates:
        return []
    targets = seeing.targets(match.state)
    settled: list[Note] = []
    for fate in fates:
        post, nickname = fate.post, doubts.nickname(fate.post)
        if not nickname:
            continue
        again = targets.read(fate.doubted_words, nickname, fate.seat)
        if again.trust == "sure":
            readings = tuple(again if reading.words == again.words else reading for reading in post.readings)
            match.record(e.Voted(post.key, readings, post.url, post.excerpt))
            settled.append(notes.DoubtSettled(post.label))
    return settled
