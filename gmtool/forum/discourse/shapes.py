"""The parts of Discourse's answers that gmtool uses."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from gmtool.forum.refusals import ForumRefuses

Shape = TypeVar("Shape")


@dataclass
class User:
    id: int
    username: str
    trust_level: int | None = None
    ignored_users: list[str] = field(default_factory=list)


@dataclass
class Me:
    current_user: User


@dataclass
class Profile:
    user: User


@dataclass
class Stream:
    # `sources.exports` reads these.
    posts: list[dict[str, Any]]
    # The id of every post that the reader may see, in order.
    stream: list[int] = field(default_factory=list)


@dataclass
class Details:
    can_create_post: bool | None = False
    allowed_users: list[User] = field(default_factory=list)
    allowed_groups: list[object] = field(default_factory=list)


@dataclass
class Topic:
    post_stream: Stream
    archetype: str = ""
    details: Details = field(default_factory=Details)


@dataclass
class ListedTopic:
    id: int
    title: str
    highest_post_number: int
    last_posted_at: datetime | None = None


@dataclass
class TopicList:
    topics: list[ListedTopic] = field(default_factory=list)
    more_topics_url: str | None = None


@dataclass
class Folder:
    topic_list: TopicList


@dataclass
class Post:
    id: int
    topic_id: int
    post_number: int
    username: str | None = ""
    user_id: int | None = 0
    post_type: int = 1
    cooked: str = ""
    raw: str | None = None


@dataclass
class Outcome:
    """Of posting, or of any request that is refused."""

    errors: list[str] = field(default_factory=list)
    action: str = ""


ADAPTERS: dict[type, TypeAdapter[Any]] = {
    shape: TypeAdapter(shape) for shape in (Me, Profile, Topic, Folder, Post, Outcome)
}


def read(shape: type[Shape], text: str) -> Shape:
    try:
        found: Shape = ADAPTERS[shape].validate_json(text)
    except ValidationError:
        raise ForumRefuses("") from None
    return found


def posts(stream: Stream) -> list[Post]:
    try:
        return [ADAPTERS[Post].validate_python(row) for row in stream.posts]
    except ValidationError:
        raise ForumRefuses("") from None
