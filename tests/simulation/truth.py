"""What really happened, and what gmtool says of it. Players are known by their place in the list."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from stand_in.board import GM

BOUNDARY = re.compile(r"(Day|Night) (\d+) is (open|closed)\.")


@dataclass
class Said:
    """A player's post or PM."""

    id: float
    member: int
    seat: int
    # As the thread had it, such as ("Day", 2).
    phase: tuple
    at: datetime
    # gmtool has had the chance to read it as it now is.
    is_read: bool = False


@dataclass
class Vote(Said):
    post: object = None
    # One for each version. None is a deletion.
    targets: list = field(default_factory=list)
    was_read_before_a_change: bool = False


@dataclass
class Question(Said):
    words: str = ""


@dataclass
class Order(Said):
    pm: object = None
    verb: str = ""
    # None if it is unclear, or against the rules.
    target: int | None = None
    is_refused: bool = False
    # gmtool read it during its night.
    was_due: bool = False
    # A command that reads the forum has been run since it was sent.
    may_have_been_read: bool = False


@dataclass
class Decision:
    """One of the GM's steps, by its line in the history."""

    line: int
    text: str
    kind: str
    seat: int | None
    target: int | None
    # The forum's latest id at the time.
    after: int
    post: str = ""


@dataclass
class Truth:
    votes: list = field(default_factory=list)
    questions: list = field(default_factory=list)
    orders: list = field(default_factory=list)
    decisions: list = field(default_factory=list)
    # Every name that a member has had.
    members: dict = field(default_factory=dict)
    # The ids of every PM that gmtool has made, by its text.
    pms_made: dict = field(default_factory=dict)
    # What the GM typed under the wrong name.
    slips: set = field(default_factory=set)
    may_be_logged_out: bool = False
    can_redo: bool = False

    def said(self):
        return [*self.votes, *self.questions, *self.orders]


def lines_in(board):
    return [(kind, int(number), side) for text in board.posts_by(GM) for kind, number, side in BOUNDARY.findall(text)]


def public_phase(board):
    """As the players see it. None between a Final Vote and its verdict."""
    lines = lines_in(board)
    return lines[-1][:2] if lines and lines[-1][2] == "open" else None


class Seen:
    """gmtool's own account, through its commands. It holds until the match file changes."""

    def __init__(self, world):
        self.world, self.data = world, world.file.read_bytes()

    @cached_property
    def status(self):
        return self.world.json("status --secrets")

    @cached_property
    def tally(self):
        return self.world.json("tally")

    @cached_property
    def log(self):
        return self.world.json("log --secrets")

    @cached_property
    def pms(self):
        return self.world.json("pm --all --history")

    @cached_property
    def held(self):
        return self.world.json("review --secrets")["pms"]

    @cached_property
    def waiting(self):
        """None if it is not connected."""
        return self.world.json("send")

    @property
    def phase(self):
        return self.status["phase"].title(), self.status["number"]

    @property
    def names(self):
        return [player["name"] for player in self.status["players"]]

    @property
    def living(self):
        return [seat for seat, player in enumerate(self.status["players"]) if not player["out"]]

    @property
    def is_day(self):
        return self.status["phase"] == "day"

    @property
    def is_night(self):
        return self.status["phase"] == "night"

    @property
    def is_playing(self):
        return self.is_day or self.is_night

    @property
    def deadline(self):
        return datetime.fromisoformat(self.status["deadline"])

    def stands(self, decision):
        line = self.log[decision.line] if decision.line < len(self.log) else None
        return line is not None and line["text"] == decision.text and not line["undone"]
