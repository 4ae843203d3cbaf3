"""Tells the GM what became of the posts that were just read."""

from collections import defaultdict

from gmtool.engine import ballot
from gmtool.engine.ballot import Count, Fate
from gmtool.engine.ledger import Post
from gmtool.engine.state import Phase, State
from gmtool.forum.sources import NO_MARKUP
from gmtool.match import doubts
from gmtool.match.counting import gaps, shut_out
from gmtool.match.reading import Haul
from gmtool.publish.rulebook import View
from gmtool.text import account, listing, plural, some

MOST_LINES = 40


def report(state: State, haul: Haul, count: Count | None = None) -> View:
    fresh, phase = {*haul.new, *haul.changed}, state.open_ballot()
    count = count or (ballot.count(state, phase) if phase else None)
    fates = [fate for fate in count.fates if fate.post in fresh] if count else []
    judged = {fate.post for fate in fates}
    why = "it was posted before this ballot opened" if phase else "no ballot is open"
    fates += [Fate(post, ignored=[why]) for post in (*haul.new, *haul.changed) if post.readings and post not in judged]
    return {
        "new": len(haul.new),
        "repeats": haul.repeats,
        "counted": [
            {"post": f.post.label, "voter": state.name_of(f.seat), "target": state.name_of(f.target), "how": f.how}
            for f in fates
            if f.target
        ],
        "ignored": [{"post": f.post.label, "author": f.post.author, "reason": why} for f in fates for why in f.ignored],
        "doubts": doubts.rows(state, count) if count else [],
        "notes": [
            *haul.notes,
            *(gaps(state) if haul.new else []),
            *(shut_out(state, count) if count and haul.new else []),
            *_missed(state, haul),
            *_at_night(state, haul),
            *[NO_MARKUP] * haul.plain,
        ],
    }


def lines(found: View) -> list[str]:
    said = [
        f"Read {plural(found['new'], 'new post')}"
        + f", and {found['repeats']} seen before" * bool(found["repeats"])
        + "."
    ]
    counted = found["counted"]
    if len(counted) > MOST_LINES:
        said.append(f"Counted {len(counted)} votes. These are the last, and --json lists them all:")
    for row in counted[-MOST_LINES:]:
        said.append(
            f"  counted {label(row['post'])}: {row['voter']} → {row['target']}" + f" ({row['how']})" * bool(row["how"])
        )
    ignored: defaultdict[str, list[str]] = defaultdict(list)
    for row in found["ignored"]:
        ignored[row["reason"]].append(f"{label(row['post'])} {row['author']}".strip())
    said += [f"  ignored, as {reason}: {some(posts)}" for reason, posts in ignored.items()]
    return said + [f"  {doubts.line(row)}" for row in found["doubts"][:MOST_LINES]]


def label(post: int | str) -> str:
    return f"#{post}" if isinstance(post, int) else post


def _between(state: State, phase: Phase, last: Post | None) -> list[Post]:
    items, opened = state.ledger.items, state.marks.get(phase.mark("from")) or phase.start
    return [item for item in items[items.index(opened) : items.index(last) if last else None] if isinstance(item, Post)]


def _missed(state: State, haul: Haul) -> list[str]:
    """Votes that were in time, but were read only after their ballot had closed."""
    closed = [phase for phase in state.ballots() if phase.closed and not phase.closed.majority]
    final = state.marks.get(closed[-1].mark("to")) if closed else None
    if not final:
        return []
    new = set(haul.new)
    late = [p for p in _between(state, closed[-1], final) if p in new and any(r.target for r in p.readings)]
    posts = some(f"{label(post.label)} {post.author}" for post in late)
    advice = "They are not in it. To count them, undo back past the gmtool next that closed it, and read again."
    return [f"These votes stand above your Final Vote for {closed[-1].title}: {posts}. {advice}"] * bool(late)


def _at_night(state: State, haul: Haul) -> list[str]:
    nights = [at for at, phase in enumerate(state.phases) if not phase.is_ballot]
    if not state.rules.night.silent or not nights:
        return []
    night, after = state.phases[nights[-1]], state.phases[nights[-1] + 1 : nights[-1] + 2]
    dawn = state.marks.get(after[0].mark("from")) if after else None
    new, accounts = set(haul.new), state.accounts()
    talkers = [
        f"{post.author} ({label(post.label)})"
        for post in _between(state, night, dawn)
        if post in new and account(post.author) in accounts
        if dawn or not after or (post.sent and post.sent < after[0].opened - ballot.CLOCK_SLACK)
        if not post.sent or post.sent >= night.opened - ballot.CLOCK_SLACK
    ]
    return [f"Posted at night, which the rules forbid: {listing(talkers[:MOST_LINES])}."] * bool(talkers)
