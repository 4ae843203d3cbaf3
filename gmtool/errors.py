"""Refusals: the errors that a user can cause. Each package lists its own in a `refusals` module."""

from enum import Enum, auto

from gmtool.values import Code, Value

# A place in a TOML file, such as ("roles", "ID", "team").
Key = tuple[str | int, ...]


class Refusal(Code, Exception):
    """It has a cause and a remedy. Whoever raises one has changed nothing."""


class Worded(Refusal):
    """From the two kinds of code that bring their own words: a front end, and an effect."""

    cause: str
    remedy: str = ""


class Thing(Enum):
    """What can be asked for by name."""

    ROLE = auto()
    TEAM = auto()
    OFFICE = auto()
    SETTING = auto()
    SEAT = auto()
    TAG = auto()
    VERB = auto()
    FORUM = auto()
    KIND_OF_POST = auto()
    KIND_OF_ENTRY = auto()


class NoSuch(Refusal):
    thing: Thing
    typed: str
    choices: list[str]


# Any file


class CannotRead(Refusal):
    path: str
    system_says: str


class TooManyBytes(Refusal):
    name: str
    most: int


class NotToml(Refusal):
    source: str
    line: int
    parser_says: str
    has_curly_quotes: bool
    has_odd_space: bool


class NestedTooDeeply(Refusal):
    source: str


# One key of a TOML file


class Fault(Value):
    key: Key
    problem: Refusal


class Faults(Refusal):
    faults: list[Fault]


class UnknownKey(Refusal):
    typed: str
    choices: list[str]


class MissingKey(Refusal):
    pass


class NotAllowed(Refusal):
    typed: str
    choices: list[str]


class Shape(Enum):
    LIST = auto()
    TABLE = auto()
    WHOLE_NUMBER = auto()
    TRUE_OR_FALSE = auto()
    TEXT = auto()


class WrongShape(Refusal):
    wanted: Shape
    given: object


class WrongValue(Refusal):
    checker_says: str
    given: object
