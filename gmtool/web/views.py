"""What the screens show. Each field is a variable of that screen's template.

A field that holds secrets is empty unless they were asked for.
"""

from dataclasses import field

from markupsafe import Markup

from gmtool.engine.phases import Side
from gmtool.errors import Refusal
from gmtool.forum import dialects
from gmtool.match.activity import PlayerActivity
from gmtool.match.counting import Standing
from gmtool.match.creating import RoleCount
from gmtool.match.held import HeldPm
from gmtool.match.history import LogLine
from gmtool.match.open_match import Match
from gmtool.match.read_report import ReadReport
from gmtool.match.requests import Request
from gmtool.match.secret_status import OrderSlot, PlayerSecrets, Secrets, TimeToPost
from gmtool.match.settings import CurrentSetting
from gmtool.match.status import Status
from gmtool.publish.rulebook import TeamText
from gmtool.publish.story import Told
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


def paper(match: Match, text: str, pm: bool = False) -> Paper:
    # The html dialect escapes everything but gmtool's own four tags.
    return Paper(Markup(dialects.all_dialects()["html"].write(clean(text))), match.for_the_forum(text, pm))


class ReplyCard(Value):
    sender: str
    text: str
    entered: bool
    # The reply to send back, or why there is none.
    paper: Paper | None
    problem: Refusal | None = None


class News(Value):
    """What a form did. `notes` are safe in a screenshot; the rest waits until the GM asks for secrets."""

    notes: list[str] = field(default_factory=list)
    secret_notes: list[Note] = field(default_factory=list)
    reading: ReadReport | None = None
    replies: list[ReplyCard] = field(default_factory=list)


class Frame(Value):
    """On every screen of a match, beside what is common to all posts."""

    screen: str
    secrets: bool
    stamp: str
    facts: Status
    step: MainButton
    forum: str
    news: News


class Screen(Value):
    pass


class Settings(Screen):
    settings: list[CurrentSetting]
    hidden_settings: int


class Setup(Value):
    roles: list[RoleCount]
    problem: Refusal | None = None


class SignUp(Settings):
    teams: list[TeamText]
    setup: Setup | None


class Tally(Value):
    standing: Standing
    # The votes that fill a bar.
    scale: int
    paper: Paper
    targets: list[str]
    bounds: dict[Side, str]


class Board(Value):
    secrets: Secrets
    slots: list[OrderSlot]
    held: list[HeldPm]


class Phase(Screen):
    tally: Tally | None
    board: Board | None
    latest: Paper | None
    requests: list[Request]


class Preview(Screen):
    barred: Refusal | None = None
    # Closing it now would not wait for someone.
    early: Refusal | None = None
    time_to_post: TimeToPost | None = None
    reasons: list[Told] = field(default_factory=list)


class Posts(Screen):
    posts: list[Paper]
    roster: Paper
    # The latest was made just now.
    fresh: bool


class PmCard(Value):
    to: str
    sent: bool
    kinds: list[str]
    paper: Paper


class Outbox(Screen):
    cards: list[PmCard]


class SeatRow(Value):
    name: str
    aliases: list[str]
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
    # None if there is no such step, and empty if it is secret.
    to_undo: str | None
    to_redo: str | None
