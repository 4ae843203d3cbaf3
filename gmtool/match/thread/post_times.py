"""The times of posts on a forum that shows no zone."""

from datetime import UTC, datetime

from gmtool.engine.ballot import ballot
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import State
from gmtool.forum.posts import RawPost
from gmtool.language import shown_times
from gmtool.language.times import localised
from gmtool.match import clock
from gmtool.match.match import Match
from gmtool.times import find_zone


def on_the_wall(state: State, post: RawPost) -> datetime | None:
    """Its time by the forum's clock, if that is all that its source gives."""
    if post.time or not post.shown_time:
        return None
    today = clock.now().astimezone(find_zone(state.forum_timezone)).date() if state.forum_timezone else None
    return shown_times.read(post.shown_time, today)


def time_of(state: State, post: RawPost) -> datetime | None:
    if not post.time:
        return _in_the_forums_zone(state, on_the_wall(state, post))
    sent = localised(post.time, find_zone(state.forum_timezone or state.timezone))
    # A GM who picks out posts from before the match file was made is catching it up, and means them to count.
    return None if post.is_picked and sent < state.created else sent


def _in_the_forums_zone(state: State, wall: datetime | None) -> datetime | None:
    """None unless it is certain, and in the past."""
    if not (wall and state.forum_timezone):
        return None
    sent = wall.replace(tzinfo=find_zone(state.forum_timezone)).astimezone(UTC)
    return sent if sent <= clock.now() else None


def date_again(match: Match) -> None:
    """After `forum_timezone` has changed. What an earlier phase made of its posts stays as it was."""
    state = match.state
    if not state.phases:
        return
    for post in state.ledger.items[ballot.beginning(state, state.phase) :]:
        if isinstance(post, Post) and post.wall and (sent := _in_the_forums_zone(state, post.wall)) != post.sent:
            match.record(e.Dated(post.key, sent))
