"""Finding the posts that were read: by author, by day or by their words."""

from gmtool.engine.ballot import ballot
from gmtool.engine.journal.posts import Post
from gmtool.engine.journal.state import State
from gmtool.match import lookups, seats
from gmtool.match.match import Match
from gmtool.messages import Audience, Note, some
from gmtool.publish import labels
from gmtool.store import archive
from gmtool.text import account, is_among, plural
from gmtool.values import Value


class ThreadPost(Value):
    post: int | str
    author: str
    # In ISO form, if the forum gave one.
    time: str | None
    # Its author's own words, as last read and in any earlier versions. None if they were not kept.
    text: str | None
    earlier: list[str]


class Thread(Value):
    posts: list[ThreadPost]
    notes: list[Note]


class TextNotKept(Note):
    posts: list[int | str]

    def worded(self, to: Audience) -> str:
        posts = some(map(labels.post_label, self.posts))
        return f"gmtool has no text for {plural(len(self.posts), 'post')}: {posts}. To add it, read them again."


def find_posts(match: Match, by: str = "", search: str = "", day: int | None = None) -> Thread:
    posts, found = posts_that_fit(match, by, search, day)
    return Thread(texts(match, posts), found)


def posts_that_fit(match: Match, by: str, search: str, day: int | None) -> tuple[list[Post], list[Note]]:
    match.need_dealt()
    state = match.state
    posts = state.ledger.posts() if day is None else _of_the_day(state, day)
    posts = [post for post in (posts_by(state, by, posts) if by else posts) if not post.by_hand]
    kept_keys = archive.all_keys(match.path)
    lacking = [post.label for post in posts if kept_keys.isdisjoint(archive.keys_of(post))]
    if search.strip():
        found = archive.keys_with(match.path, search)
        posts = [post for post in posts if not found.isdisjoint(archive.keys_of(post))]
    return posts, [TextNotKept(lacking)] if lacking else []


def texts(match: Match, posts: list[Post]) -> list[ThreadPost]:
    kept = archive.versions(match.path, posts)
    return [_shown(post, kept.get(post, [])) for post in posts]


def _shown(post: Post, versions: list[archive.Version]) -> ThreadPost:
    texts = [version.body.said().strip() for version in versions]
    time = post.sent.isoformat() if post.sent else None
    return ThreadPost(post.label, post.author, time, texts[-1] if texts else None, texts[:-1])


def _of_the_day(state: State, day: int) -> list[Post]:
    """Up to where the next phase begins."""
    phase = lookups.find_ballot(state, day)
    assert phase
    following = state.phases[phase.start.phase + 1 :]
    end = ballot.beginning(state, following[0]) if following else None
    if (last := ballot.bound(state, phase, "to")) is not None:
        end = last + 1
    return [item for item in state.ledger.items[ballot.beginning(state, phase) : end] if isinstance(item, Post)]


def posts_by(state: State, typed: str, posts: list[Post]) -> list[Post]:
    """All of a seat's, whoever held it. For any other name, that account's."""
    accounts = state.accounts()
    seat = accounts.get(account(typed))
    if not seat and is_among(typed, {*state.gms, *(post.author for post in state.ledger.posts())}):
        return [post for post in posts if account(post.author) == account(typed)]
    seat = seat or seats.as_in_a_vote(state, typed)
    return [post for post in posts if ballot.voter_seat(post, accounts) == seat]
