"""The journal's vocabulary. Entries are past tense; a seat is known by its first holder's name."""

from dataclasses import dataclass
from typing import ClassVar, Literal, dataclass_transform

from pydantic import AwareDatetime

from gmtool.records import Record

ABSTAIN = "abstain"
UNVOTE = "unvote"
# Match files hold this reason, and the count depends on it: it cannot be reworded.
NOT_BOLD = "it is not in bold"
PhaseKind = Literal["election", "day", "night"]


@dataclass_transform(frozen_default=True)
class Entry(Record):
    """Each subclass is a dataclass that is never changed, and its name in lower case is its `entry` in the file."""

    kinds: ClassVar[dict[str, type["Entry"]]] = {}

    def __init_subclass__(cls) -> None:
        # Generating methods and docstrings for forty classes would slow every command down.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(eq=False, repr=False)(cls)
        Entry.kinds[cls.__name__.lower()] = cls

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and vars(self) == vars(other)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


@dataclass(frozen=True, slots=True)
class Reading(Record):
    """Words that look like a vote, and what they were taken to mean."""

    words: str
    target: str = ""
    trust: Literal["sure", "likely", "unclear", "ignored"] = "sure"
    why: str = ""


@dataclass(frozen=True)
class Question(Record):
    """Put to a seat, or with no seat to the GM. An empty answer is silence."""

    kind: Literal["pending", "target", "tie", "loop"]
    seat: str
    verb: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Vote(Record):
    seat: str
    target: str
    post: int | str
    url: str = ""


# The roster and the settings


class Joined(Entry):
    name: str
    role: str = ""
    aliases: tuple[str, ...] = ()
    replaces: tuple[str, ...] = ()


class Withdrew(Entry):
    seat: str


class Aliased(Entry):
    seat: str
    alias: str
    account: bool = False


class Replaced(Entry):
    seat: str
    name: str


class Left(Entry):
    seat: str


class Set(Entry):
    key: str
    value: bool | int | str


class Dealt(Entry):
    roles: dict[str, str]
    salt: str


# Phases


class Opened(Entry):
    phase: PhaseKind
    number: int
    at: AwareDatetime
    deadline: AwareDatetime


class Rescheduled(Entry):
    deadline: AwareDatetime


class Closed(Entry):
    """Votes and orders are locked. For a ballot, this is its Final Vote."""

    votes: tuple[Vote, ...] = ()
    totals: dict[str, int] | None = None
    leaders: tuple[str, ...] = ()
    majority: Vote | None = None


class Asked(Entry):
    question: Question


class Answered(Entry):
    question: Question
    choice: str = ""


class Ended(Entry):
    winners: tuple[str, ...] = ()


# The thread


class Noted(Entry):
    """Posts that were read, each as `number|id|time|digest|author`."""

    posts: tuple[str, ...]
    before: str = ""


class Voted(Entry):
    post: str
    readings: tuple[Reading, ...]
    url: str = ""
    excerpt: str = ""


class Edited(Entry):
    post: str
    readings: tuple[Reading, ...] = ()
    excerpt: str = ""


class Marked(Entry):
    """A GM's post that opens or closes a ballot."""

    post: str
    mark: str


class Bounded(Entry):
    side: Literal["from", "to"]
    post: str = ""


class Ruled(Entry):
    post: str
    ruling: Literal["keep", "ignore", "count"]
    target: str = ""
    seat: str = ""


class Entered(Entry):
    """A vote that the GM entered by hand."""

    seat: str
    target: str


class Fetched(Entry):
    url: str


# PMs from players


class Ordered(Entry):
    """With no verb, a pass or a cancel covers all of the seat's orders."""

    seat: str
    does: Literal["order", "pass", "cancel"]
    at: AwareDatetime
    verb: str = ""
    targets: tuple[str, ...] = ()
    timed: bool = False
    waived: bool = False


class Prepared(Entry):
    """A standing answer to a question that may come."""

    seat: str
    verb: str
    does: Literal["order", "pass", "cancel"]
    targets: tuple[str, ...] = ()
    lasting: bool = False


class Received(Entry):
    message: str


# Outcomes, whether the rules or the GM decided them


class Rolled(Entry):
    options: tuple[str, ...]
    result: str


class Aimed(Entry):
    seat: str
    verb: str
    targets: tuple[str, ...]


class Spent(Entry):
    seat: str
    verb: str


class Learned(Entry):
    seat: str
    verb: str
    kind: Literal["role", "team", "visits", "visitors", "nothing", "victim", "text"]
    targets: tuple[str, ...] = ()
    finding: str = ""
    seen: tuple[str, ...] = ()
    told: bool = False


class Removed(Entry):
    seat: str
    tag: str
    shown: str = ""


class Cleared(Entry):
    seat: str


class Returned(Entry):
    seat: str


class Became(Entry):
    seat: str
    role: str


class Appointed(Entry):
    office: str
    seat: str = ""


class Introduced(Entry):
    team: str


class Won(Entry):
    team: str
    seat: str


class Explained(Entry):
    story: tuple[str, ...]


class Granted(Entry):
    seat: str
    verb: str
    uses: int


class Weighted(Entry):
    seat: str
    weight: int


class Fated(Entry):
    """The GM's word on how this phase ends for a seat."""

    seat: str
    fate: Literal["spared", "taken", "rules"]


class Dictated(Entry):
    """The GM's word on what a seat learns tonight."""

    seat: str
    text: str


# What went out. Texts are in gmtool's own markup, so that they can be printed for any forum.


class Posted(Entry):
    kind: str
    text: str
    day: int = 0
    election: bool = False


class Queued(Entry):
    seat: str
    kind: str
    text: str


class Sent(Entry):
    seat: str
