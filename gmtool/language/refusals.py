"""What cannot be read as a time, a player list or an order."""

from datetime import datetime
from enum import Enum, auto

from gmtool.engine.abilities.orders import Order
from gmtool.errors import Refusal
from gmtool.values import Value

# Times


class NotATime(Refusal):
    typed: str
    ahead: bool


class ClocksChange(Refusal):
    wall: datetime
    zone: str
    comes_twice: bool


# Player lists


class BadList(Refusal):
    source: str


class NoPlayers(BadList):
    pass


class ListTooLong(BadList):
    pass


class MisspeltColumn(BadList):
    column: str
    meant: str


class ColumnTwice(BadList):
    column: str


class BrokenRow(BadList):
    row: str


class RowDoesNotFit(BadList):
    row: str


class NotYesOrNo(BadList):
    typed: str


class NotUses(BadList):
    typed: str


class NotOneName(BadList):
    line: str


# Roles


class UnknownRoleWord(Refusal):
    typed: str
    word: str
    # Empty if no word is close.
    meant: str


class UnclosedInRole(Refusal):
    typed: str


class ModifierBindsNothing(Refusal):
    typed: str
    modifier: str


class TwoTeams(Refusal):
    typed: str
    teams: list[str]


# Orders. These are fit to send back.


class Form(Value):
    """An order as it should be sent: a verb, and so many names."""

    verb: str
    names: int


class Hint(Value):
    """What the player can send now."""

    forms: list[Form]
    may_pass: bool


class NotAnOrder(Refusal):
    hint: Hint
    # What the GM may find it to mean.
    likely = tuple[Order, ...]()


class TooLong(NotAnOrder):
    pass


class Unfirm(Enum):
    QUESTION = auto()
    CONDITION = auto()
    LATER = auto()
    EARLIER = auto()
    UNDECIDED = auto()
    TEAM_TALK = auto()
    TAKEN_BACK = auto()


class NotFirm(NotAnOrder):
    how: Unfirm


class OnlyAPleasantry(NotAnOrder):
    pass


class OnlyAQuestion(NotAnOrder):
    pass


class TwoTargets(NotAnOrder):
    pass


class Negated(NotAnOrder):
    pass


class YesOrNo(NotAnOrder):
    pass


class NamesMissing(NotAnOrder):
    wanted: int


class UnclearName(NotAnOrder):
    typed: str
    candidates: list[str]


class TakenBack(NotAnOrder):
    pass


class NotTheirVerb(NotAnOrder):
    verb: str


class NoOrderInIt(NotAnOrder):
    pass


class NameAlone(NotAnOrder):
    pass


class NoOrderTaken(NotAnOrder):
    pass
