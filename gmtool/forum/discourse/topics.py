"""Reading a topic, as a member or as a guest. Its first answer has 20 posts and every id, and the rest come by id."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gmtool import limits, remedies
from gmtool.errors import Refusal
from gmtool.forum.discourse import shapes
from gmtool.forum.discourse.shapes import Stream, Topic
from gmtool.forum.posts import RawPost, Source
from gmtool.forum.sites import Site
from gmtool.forum.sources import exports
from gmtool.forum.sources.notes import MoreToSync
from gmtool.messages import Audience, Message

# From an address within the forum to the text there.
Get = Callable[[str], str]

POSTS_AT_ONCE = 20


class TooManyPosts(Refusal):
    def message(self, to: Audience) -> Message:
        cause = "Discourse gives no list of the posts of a topic that has 10,000 or more, so gmtool cannot read it."
        return Message(cause, f"Go on in a new topic. {remedies.set_the_thread(to)}")


def head(get: Get, topic: int | str) -> Topic:
    return shapes.read(Topic, get(f"t/{topic}.json"))


def with_posts(get: Get, topic: int | str, first: Topic, ids: Sequence[int]) -> Stream:
    """One that has been deleted meanwhile is left out."""
    rows = {row.get("id"): row for row in first.post_stream.posts}
    missing = [each for each in ids if each not in rows]
    for start in range(0, len(missing), POSTS_AT_ONCE):
        asked = "&".join(f"post_ids[]={each}" for each in missing[start : start + POSTS_AT_ONCE])
        rows |= {
            row.get("id"): row for row in shapes.read(Topic, get(f"t/{topic}/posts.json?{asked}")).post_stream.posts
        }
    return Stream([rows[each] for each in ids if each in rows])


def as_read(stream: Stream) -> list[RawPost]:
    return list(exports.discourse({"posts": stream.posts}, "The forum").posts)


def thread(get: Get, site: Site, first: Topic, landmarks: Sequence[int]) -> list[Source]:
    every = first.post_stream.stream
    if first.post_stream.posts and not every:
        raise TooManyPosts()
    start = next((every.index(post) for post in landmarks if post in every), 0)
    wanted = every[start:][: limits.PAGES_FETCHED * POSTS_AT_ONCE]
    posts = as_read(with_posts(get, site.topic, first, wanted))
    source = Source("The forum", _with_no_gaps(site, posts), is_a_page=True, topic=site.topic, is_a_thread=True)
    if wanted != every[start:]:
        source.next_page = "more"
        source.notes.append(MoreToSync())
    return [source]


def _with_no_gaps(site: Site, posts: list[RawPost]) -> list[RawPost]:
    """A deleted post or a staff whisper keeps its number and is not shown, and must not look unread."""
    found: list[RawPost] = []
    for post in posts:
        before = found[-1].number if found else None
        if before and post.number:
            found += [RawPost("", number, is_deleted=True) for number in range(before + 1, post.number)]
        found.append(replace(post, url=site.post_link(post.id) if isinstance(post.id, int) else ""))
    return found


def topic_of(get: Get, post: int) -> str:
    return str(shapes.read(shapes.Post, get(f"posts/{post}.json")).topic_id)
