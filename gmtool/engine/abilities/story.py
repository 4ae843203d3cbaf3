"""What happened in a phase, and by which rule. `gmtool.publish.story` words it.

`who` is a name with its role, as it was before the phase was resolved. `rule` is the ruleset's own text.
"""

from enum import Enum, auto

from gmtool.engine.abilities.refusals import NightHasEnded, TeamHasLocked
from gmtool.values import Value

# The ballot


class NobodyChosen(Value):
    had_leaders: bool


class Chosen(Value):
    """With no name, the vote is for nobody."""

    name: str
    by_majority: bool


class TiedForNobody(Value):
    names: list[str]


class TooFewVotes(Value):
    least: int


class FirstToTheTotal(Value):
    name: str
    tied: list[str]


class AllTiedGo(Value):
    names: list[str]


class RunOff(Value):
    names: list[str]


class TieBreak(Enum):
    HOLDER_IS_TIED = auto()
    STANDING_VOTE = auto()
    CHOICE = auto()


class TieBroken(Value):
    office: str
    holder: str
    how: TieBreak
    name: str
    rule: str


class TieLeftToDice(Value):
    office: str
    rule: str


class DiceRolled(Value):
    name: str
    options: list[str]


class Elected(Value):
    name: str
    office: str


class VotedOut(Value):
    who: str


# Actions


class Acted(Value):
    who: str
    verb: str
    targets: list[str]
    details: "list[Line]"
    rule: str
    # Its message, or its choice.
    text: str = ""


class Parted(Value):
    """What a player did on leaving the game."""

    details: "list[Line]"
    rule: str


class Said(Value):
    """An effect's own words."""

    text: str
    rule: str = ""


class Stranded(Value):
    who: str
    rule: str


class TookOver(Value):
    who: str
    leaver: str
    rule: str


class CalledOff(Value):
    verb: str


class FirstInLoop(Value):
    by_stage: bool


class NobodyActed(Value):
    pass


class OrderTooLate(Value):
    who: str
    why: TeamHasLocked | NightHasEnded


class OrderVoid(Value):
    who: str
    verb: str
    targets: list[str]


class TeamUndecided(Value):
    team: str
    verb: str
    needs_all: bool


# Last chances


class ToldButSpent(Value):
    who: str
    verb: str
    victims: list[str]
    rule: str


class Declined(Value):
    who: str
    verb: str
    victims: list[str]
    rule: str


class TriedToSave(Value):
    who: str
    verb: str
    name: str
    worked: bool
    rule: str


class Immune(Value):
    who: str
    by_vote: bool
    rule: str


# The GM's last word


class SparedByGm(Value):
    name: str


class TakenByGm(Value):
    name: str


class ToldByGm(Value):
    who: str
    text: str


Line = (
    NobodyChosen
    | Chosen
    | TiedForNobody
    | TooFewVotes
    | FirstToTheTotal
    | AllTiedGo
    | RunOff
    | TieBroken
    | TieLeftToDice
    | DiceRolled
    | Elected
    | VotedOut
    | Acted
    | Parted
    | Said
    | Stranded
    | TookOver
    | CalledOff
    | FirstInLoop
    | NobodyActed
    | OrderTooLate
    | OrderVoid
    | TeamUndecided
    | ToldButSpent
    | Declined
    | TriedToSave
    | Immune
    | SparedByGm
    | TakenByGm
    | ToldByGm
)
