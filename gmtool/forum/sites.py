"""The forum that a thread's address belongs to, and the addresses on it."""

import re
from dataclasses import field
from functools import cache
from pathlib import Path
from urllib.parse import quote

from gmtool import limits
from gmtool.records import build, parse_toml
from gmtool.values import Value

BUNDLED = Path(__file__).with_name("sites.toml")


class FormAt(Value):
    at: str
    form: str
    button: str = ""
    sets: dict[str, str] = field(default_factory=dict)


class Row(Value):
    """In a list of PMs."""

    each: str
    id: str
    subject: str
    member: str
    # What its subject links to is the only way to it.
    link_opens_it: bool = False


class Forms(Value):
    """Addresses, selectors and the names of fields."""

    thread: str
    page_of_post: str
    login: FormAt
    user: str
    password: str
    logged_in: str
    # The name that the member's posts show.
    own_name: str
    reply: FormAt
    edit: FormAt
    pm: FormAt
    # Whom the form of a PM says that it goes to.
    recipients: str
    find_member: str
    members: str
    inbox: str
    sent: tuple[str, ...]
    folder: str
    row: Row
    next_rows: str
    one_pm: str
    # What surely means that nothing was taken, and any other message.
    errors: str
    notice: str
    captcha: str
    # The stock time between two posts. All times are in seconds.
    flood: float
    held_back: str = ""
    # A post that its author or a moderator is shown, and the players are not.
    unpublished: str = ""
    # What the page of `find_member` has, unless the account may not use it.
    member_search: str = "body"
    # The field that holds the thread's latest post.
    latest: str = ""
    # What it puts between two posts that it joins.
    seam: str = ""
    # The member's profile can put the newest post first, and no address overrides that.
    may_be_reversed: bool = False
    form_age: float = 0
    login_gap: float = 0


class Engine(Value):
    address: str
    # A thread's address, and a pattern for that of one post.
    thread: str = ""
    post_address: str = ""
    reply_link: str = ""
    # It is reached through Discourse's JSON, with a key in place of a password.
    has_keys: bool = False
    # How many conversations a member may begin in a day, where that is few.
    new_pms_a_day: int = 0
    pm_link: str = ""
    post: str = ""
    pm_link_to: str = ""
    pm_link_member: str = ""
    pm_link_subject: str = ""
    pm_link_text: str = ""
    splits_names_at: str = ""
    forms: Forms | None = None


class PmLink(Value):
    address: str
    has_recipient: bool
    has_text: bool


class Site(Value):
    name: str
    engine: Engine
    base: str
    # Empty while only one of its posts is known.
    topic: str
    post: int = 0

    def at(self, template: str, **values: object) -> str:
        return self.base + _filled(template, topic=self.topic, **values)

    def post_link(self, post: int) -> str:
        return self.at(self.engine.post, post=post) if self.engine.post else ""

    def reply_link(self) -> str:
        return self.at(self.engine.reply_link) if self.engine.reply_link and self.topic else ""

    def is_one_name(self, name: str) -> bool:
        return not self.engine.splits_names_at or self.engine.splits_names_at not in name

    def pm_link(self, name: str, member: int, subject: str, text: str) -> PmLink:
        engine, to = self.engine, ""
        if name and self.is_one_name(name):
            to = _filled(engine.pm_link_to, name=name)
        if member:
            to += _filled(engine.pm_link_member, member=member)
        short = self.at(engine.pm_link) + to + _filled(engine.pm_link_subject, subject=subject)
        whole = short + _filled(engine.pm_link_text, text=text)
        fits = len(whole) <= limits.LINK_CHARS
        return PmLink(whole if fits else short, bool(to), fits and whole != short)


def _filled(template: str, **values: object) -> str:
    return template.format(**{key: quote(str(value), safe="") for key, value in values.items()})


@cache
def engines() -> dict[str, Engine]:
    return build(dict[str, Engine], parse_toml(BUNDLED.read_text(encoding="utf-8"), str(BUNDLED)))


def of(thread: str) -> Site | None:
    for name, engine in engines().items() if thread else ():
        if found := re.match(engine.address, thread):
            return Site(name, engine, found["base"], found["topic"])
    for name, engine in engines().items() if thread else ():
        if engine.post_address and (found := re.match(engine.post_address, thread)):
            return Site(name, engine, found["base"], "", int(found["post"]))
    return None
