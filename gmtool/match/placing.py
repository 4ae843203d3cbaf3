"""Giving a change to the roster its place in the thread."""

from gmtool.engine import entries as e
from gmtool.engine.posts import Post
from gmtool.match import counting, notes, rereading
from gmtool.match.open_match import Match
from gmtool.publish import markup
from gmtool.values import Note


def record(match: Match, change: list[e.Entry], at: str) -> list[Note]:
    match.record(*change)
    return place(match, len(change), at)


def place(match: Match, changed: int, at: str) -> list[Note]:
    """Places the last `changed` entries, and judges the open ballot's posts by the new roster."""
    match.record(e.Placed(changed, match.now, counting.label_of(match.state, at) if at else ""))
    if not match.state.open_ballot():
        return []
    ledger = match.state.ledger
    earlier = ledger.items[: ledger.items.index(ledger.changes[-1].events[0])]
    labels = [item.label for item in earlier if isinstance(item, Post)]
    follows = at.removeprefix("#") or (labels[-1] if labels else "")
    return [notes.TakesEffect(ledger.basis_of_last_change(), follows), *rereading.reread(match)]


def await_notice(match: Match, name: str) -> None:
    """Notes the line of the notice just written that names the player, to know it when it shows in the thread."""
    lines = [line for line in markup.as_read(match.new_posts[-1].text).split("\n") if name in line]
    if lines:
        # A GM's flavor comes first, and is the part that they are most likely to change.
        match.record(e.Announced(lines[-1].strip()))
