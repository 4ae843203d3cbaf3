"""What the screens show. Each field is a variable of that screen's template.

A field that holds secrets is empty unless they were asked for.
"""

from collections.abc import Callable
from dataclasses import field
from datetime import datetime, tzinfo

from markupsafe import Markup

from gmtool.engine.journal.entries import Connected
from gmtool.engine.phases import Side
from gmtool.errors import Refusal
from gmtool.forum.markup import dialects
from gmtool.forum.sites import PmLink
from gmtool.match.delivery.outgoing import Parcel
from gmtool.match.delivery.watch_chores import Plan
from gmtool.match.history import LogLine
from gmtool.match.match import Match
from gmtool.match.orders.held_pms import HeldPm
from gmtool.match.players.activity import PlayerActivity
from gmtool.match.requests import Request
from gmtool.match.secret_status import OrderSlot, PlayerSecrets, Secrets, TeamSlot, TimeToPost
from gmtool.match.setup.new_match import RoleCount
from gmtool.match.setup.settings import CurrentSetting
from gmtool.match.status import Status
from gmtool.match.thread.read_report import ReadReport
from gmtool.match.thread.search import Page
from gmtool.match.thread.why import Verdict
from gmtool.match.votes.audits import Audit
from gmtool.match.votes.tallies import Standing
from gmtool.publish.rulebook import TeamText
from gmtool.publish.story import Told
from gmtool.simulate.balance import Balance
from gmtool.text import clean
from gmtool.values import Note, Value
from gmtool.web.wording import MainButton


class Paper(Value):
    """A post or PM as its readers will see it, and as it must be pasted."""

    shown: Markup
    parts: list[str]

    @property
    def title(self) -> str:
        return Markup(self.shown.partition("<br>")[0]).striptags()


def trusted(in_html: list[str]) -> Markup:
    """The html dialect escapes everything but gmtool's own four tags."""
    return Markup("<br>".join(in_html))


def paper(match: Match, text: str, pm: bool = False) -> Paper:
    return Paper(trusted([dialects.all_dialects()["html"].write(clean(text))]), match.for_the_forum(text, pm))


class ReplyCard(Value):
    sender: str
    text: str
    # The reply to send back, or why it was not entered.
    paper: Paper | None
    problem: Refusal | None = None


class News(Value):
    """What a form did. `notes` are safe in a screenshot; the rest waits until the GM asks for secrets."""

    notes: list[str] = field(default_factory=list)
    secret_notes: list[Note] = field(default_factory=list)
    reading: ReadReport | None = None
    replies: list[ReplyCard] = field(default_factory=list)
    refusal: Refusal | None = None
    # The ids of the posts that it made, and the screen that has them.
    posts: list[str] = field(default_factory=list)
    screen: str = ""


class Frame(Value):
    """On every screen of a match, beside what is common to all posts."""

    screen: str
    secrets: bool
    stamp: str
    facts: Status
    step: MainButton
    forum: str
    zone: tzinfo
    news: News
    secret_notes: list[str]
    not_sent: list[str]
    # What the console is in the middle of, if anything.
    busy: str
    is_connected: bool
    is_watched: bool
    address_of: Callable[[int | str], str]


class Screen(Value):
    pass


# Before the start


class Summary(Value):
    """A match in the lobby."""

    name: str
    # None if its file cannot be opened.
    facts: Status | None
    step: str = ""
    doubts: int = 0
    requests: int = 0


class Settings(Screen):
    settings: list[CurrentSetting]
    hidden_settings: int


class ListRow(Value):
    name: str
    role: str
    note: str
    out: bool
    uses: str
    office: str


class Setup(Value):
    # None if the game takes no list of roles.
    written: CurrentSetting | None
    # What each named setup is, by its name.
    named: dict[str, str]
    rows: list[ListRow]
    offices: dict[str, str]
    readings: list[Note]
    balance: Balance | None
    # What would be dealt, or why nothing can be.
    roles: list[RoleCount] = field(default_factory=list)
    problem: Refusal | None = None


class SignUp(Settings):
    teams: list[TeamText]
    setup: Setup | None


class Letter(Value):
    shown: Markup
    notes: list[Note]


class OneDay(Value):
    paper: Paper
    reading: ReadReport
    notes: list[Note]
    audit: Audit


# What goes out


class PostCard(Value):
    paper: Paper
    # Empty if it may be published now.
    when: str


class Posts(Screen):
    # Those that were made just now.
    fresh: list[PostCard]
    posts: list[PostCard]
    roster: Paper
    first: Paper | None


class PmCard(Value):
    to: str
    sent: bool
    kinds: list[str]
    paper: Paper
    items: list[str]
    # One for each part, if the forum has such links.
    links: list[PmLink]


class Knowledge(Value):
    name: str
    paper: Paper


class Outbox(Screen):
    cards: list[PmCard]
    earlier: list[PmCard]
    knowledge: Knowledge | None = None
    awaits_a_ruling: bool = False


class LogEntry(Value):
    at: datetime
    text: str


class Dispatch(Value):
    parcels: list[Parcel]
    has_one_too_soon: bool
    has_one_overtaken: bool
    first_post_is_behind: bool
    # What the watch is held up by, and what it has done.
    standing: list[Note]
    log: list[LogEntry]
    awaits_a_ruling: bool


class Forum(Screen):
    thread: str
    accounts: list[str]
    connection: Connected | None
    needs_a_password: bool
    is_plain_http: bool
    plan: Plan | None = None
    is_watched_here: bool = False
    looked_at: datetime | None = None
    dispatch: Dispatch | None = None


# In play


class Tally(Value):
    standing: Standing
    # The votes that fill a bar.
    scale: int
    paper: Paper
    targets: list[str]
    bounds: dict[Side, str]
    by_hand: list[Verdict]


class Board(Value):
    secrets: Secrets
    slots: list[OrderSlot]
    team_slots: list[TeamSlot]
    held: list[HeldPm]
    # Replies to orders that were not entered.
    unsent: list[PmCard]


class Phase(Screen):
    tally: Tally | None
    board: Board | None
    latest: list[PostCard]
    requests: list[Request]


class Preview(Screen):
    unread: Note | None = None
    barred: Refusal | None = None
    # Closing it now would not wait for someone.
    early: Refusal | None = None
    time_to_post: TimeToPost | None = None
    reasons: list[Told] = field(default_factory=list)
    paragraph: str = ""
    requests: list[Request] = field(default_factory=list)


class Thread(Screen):
    days: list[int]
    page: Page | None = None
    targets: list[str] = field(default_factory=list)
    unread: Note | None = None
    problem: Refusal | None = None


class Counts(Screen):
    ballots: list[str]
    audit: Audit | None = None
    paper: Paper | None = None
    problem: Refusal | None = None


class SeatRow(Value):
    name: str
    aliases: list[str]
    earlier: list[str]
    out: str
    shown: str
    activity: PlayerActivity | None
    secret: PlayerSecrets | None


class Players(Screen):
    seats: list[SeatRow]
    # The ruleset's names, by id.
    roles: dict[str, str]
    teams: dict[str, str]
    titles: dict[str, str]
    verbs: list[str]


class History(Screen):
    rows: list[LogLine]
    # Empty if there is no such step.
    to_undo: str
    to_redo: str
