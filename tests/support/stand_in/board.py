"""What a forum holds, and what it refuses, whatever its pages look like."""

import math
from dataclasses import dataclass, field
from datetime import UTC, datetime

GM = "Saffron"
PASSWORD = "correct horse"
TOPIC = 7


class Refused(Exception):
    pass


@dataclass
class Post:
    id: int
    author: str
    text: str
    at: datetime
    # It was deleted, and a notice keeps its place.
    is_a_stub: bool = False
    # Its place among all that were ever posted.
    number: int = 0


@dataclass
class Pm:
    id: int
    sender: str
    to: str
    subject: str
    text: str
    at: datetime
    is_read: bool = False
    # Whether its sender still has a copy.
    is_kept: bool = True
    # Its place among all PMs, and that of the one that began its conversation.
    number: int = 0
    conversation: int = 0


@dataclass
class Board:
    members: list[str]
    now: callable = lambda: datetime.now(UTC)
    # Whether a reply is joined to its author's post just before.
    joins_posts: bool = False
    password: str = PASSWORD
    flood: int = 0
    is_locked: bool = False
    has_a_captcha: bool = False
    holds_posts_for_approval: bool = False
    full_inboxes: set[str] = field(default_factory=set)
    is_public: bool = True
    censored: dict[str, str] = field(default_factory=dict)
    # The GM's own settings.
    login_name: str = GM
    newest_first: bool = False
    last_day_only: bool = False
    conversation_view: bool = False

    def __post_init__(self):
        self.members = [GM, *self.members]
        self.posts, self.pms, self.unapproved, self.sessions, self.logins = [], [], [], set(), []
        self.last_id = 100
        self.posts_made = self.pms_made = 0
        self.last_taken = None
        self.post("Webmaster", "A game will be played here.")

    def new_id(self):
        self.last_id += 1
        return self.last_id

    def id_of(self, name):
        return self.members.index(name) + 2 if name in self.members else 1

    def name_of(self, member):
        return next((name for name in self.members if str(self.id_of(name)) == member), None)

    def post(self, author, text):
        if self.joins_posts and self.posts and self.posts[-1].author == author:
            self.posts[-1].text += f"\n[hr]\n{text}"
            return self.posts[-1]
        return self.post_alone(author, text)

    def post_alone(self, author, text):
        self.posts_made += 1
        self.posts.append(Post(self.new_id(), author, text, self.now(), number=self.posts_made))
        return self.posts[-1]

    def censor(self, text):
        for word, other in self.censored.items():
            text = text.replace(word, other)
        return text

    def delete(self, post, leaves_a_stub=False):
        if leaves_a_stub:
            post.is_a_stub = True
        else:
            self.posts.remove(post)

    def rename(self, old, new):
        """They keep their id, and all that they wrote shows the new name."""
        self.members[self.members.index(old)] = new
        for each in (*self.posts, *self.pms):
            vars(each).update({key: new for key in ("author", "sender", "to") if vars(each).get(key) == old})

    def pm(self, sender, text, to=GM, subject="Hello", conversation=None):
        """A player replies in their latest conversation with the GM, if they have one."""
        self.pms_made += 1
        theirs = [pm.conversation for pm in self.pms if sender != GM and {pm.sender, pm.to} == {sender, to}]
        pm = Pm(self.new_id(), sender, to, subject, text, self.now(), number=self.pms_made)
        pm.conversation = conversation or max(theirs, default=pm.number)
        self.pms.append(pm)
        return pm

    def posts_by(self, author=GM):
        return [part for post in self.posts if post.author == author for part in post.text.split("\n[hr]\n")]

    def pms_to(self, name):
        return [pm.text for pm in self.pms if pm.to == name]

    # What the GM's forms do

    def log_in(self, name, password):
        self.logins.append(password)
        if (name, password) != (self.login_name, self.password):
            raise Refused("That is not the right password.")
        self.sessions.add(session := f"s{len(self.logins)}")
        return session

    def take_reply(self, text):
        self.need_open()
        self._keep_the_pace()
        if self.holds_posts_for_approval:
            self.unapproved.append(Post(self.new_id(), GM, text, self.now()))
            return None
        return self.post(GM, text)

    def take_pm(self, names, subject, text, conversation=None):
        for name in names:
            if name in self.full_inboxes:
                raise Refused(f"{name} has no room for another message.")
        self._keep_the_pace()
        for name in names:
            self.pm(GM, text, name, subject, conversation)

    def need_open(self):
        if self.is_locked:
            raise Refused("This thread is locked.")

    def _keep_the_pace(self):
        early = self.flood - (self.now() - self.last_taken).total_seconds() if self.last_taken else 0
        if early > 0:
            raise Refused(f"Not so fast. Wait {math.ceil(early)} more seconds.")
        self.last_taken = self.now()
