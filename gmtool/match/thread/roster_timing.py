"""Giving a change to the roster its place in the thread."""

from datetime import datetime

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.post_labels import post_called
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.roster_timing import Basis
from gmtool.match import lookups
from gmtool.match.match import Match
from gmtool.match.thread import post_reader, reread_posts
from gmtool.messages import Audience, Note
from gmtool.publish import markup
from gmtool.publish.public_views import Notice


class TakesEffect(Note):
    basis: Basis
    # The post that it follows, if any.
    post: int | str
    has_a_notice: bool

    def worded(self, to: Audience) -> str:
        if self.basis is Basis.POST:
            return f"It takes effect just after {post_called(self.post)}."
        if self.basis is Basis.NOTICE:
            return f"It takes effect at your notice in {post_called(self.post)}."
        meanwhile = "at this time, among the posts' times"
        if self.basis is Basis.ALL_READ:
            read = (
                f"after {post_called(self.post)}, the last that was read"
                if self.post != ""
                else "before the next post you read"
            )
            meanwhile = f"{read}, or at this time if the posts have times"
        moves = " It moves to its notice once you read that." if self.has_a_notice else ""
        return f"It takes effect {meanwhile}.{moves}"


def record(match: Match, change: e.Entry, at: str, notice: str = "") -> list[Note]:
    match.record(change)
    return place(match, 1, at, notice)


def place(match: Match, changed: int, at: str, notice: str, when: datetime | None = None) -> list[Note]:
    """Places the last `changed` entries, and judges the open ballot's posts by the new roster."""
    state = match.state
    match.record(e.Placed(changed, when or match.now, lookups.label_of(state, at) if at else ""))
    if notice:
        match.record(e.Announced(notice))
        _find_in_what_was_read(match, notice)
    if not state.open_ballot():
        return []
    ledger = state.ledger
    earlier = ledger.items[: ledger.items.index(ledger.changes[-1].events[0])]
    labels = [item.label for item in earlier if isinstance(item, Post)]
    follows = at.removeprefix("#") or (labels[-1] if labels else "")
    return [TakesEffect(ledger.bases()[-1], follows, has_a_notice=bool(notice)), *reread_posts.reread(match)]


def line_of(match: Match, notice: Notice, name: str) -> str:
    """The line that names the player, by which the notice will be known in the thread."""
    lines = markup.as_read(match.post_text(notice)).split("\n")
    return next((line.strip() for line in lines if name in line and line.strip() != name), "")


def _find_in_what_was_read(match: Match, notice: str) -> None:
    for post, versions in reread_posts.texts(match, match.state.posts_by_the_gm()).items():
        if (
            notice not in post.notices
            and not versions[0].suspect
            and post_reader.gives(match.state, post_reader.gms_own_words(versions[0].body), notice)
        ):
            match.record(e.Noticed(post.key, notice))
