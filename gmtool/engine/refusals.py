"""What the rules do not allow."""

from datetime import datetime
from typing import Literal

from gmtool.errors import Refusal

# The deal


class NobodySignedUp(Refusal):
    pass


class TooFewPlayers(Refusal):
    game: str
    fewest: int
    players: int


class RoleNotInPlay(Refusal):
    role: str


class RoleIsUnique(Refusal):
    role: str
    count: int


class AlreadyWon(Refusal):
    team: str


class SetupDoesNotFit(Refusal):
    roles: int
    players: int


class RoleNotInSetup(Refusal):
    role: str


class NothingToDeal(Refusal):
    pass


# Orders. Each rests only on what the sender knows, so it is safe to send back.


class CannotUse(Refusal):
    verb: str


class NoUseLeft(CannotUse):
    pass


class WrongPhase(CannotUse):
    by_day: bool
    at_night: bool


class TooEarly(CannotUse):
    first_night: int


class WrongNight(CannotUse):
    nights: Literal["odd", "even"]


class NotThisNight(CannotUse):
    nights: tuple[int, ...]


class MustRest(CannotUse):
    pass


class UsedToday(CannotUse):
    pass


class PowerIsGone(CannotUse):
    pass


class MustAct(Refusal):
    verb: str


class CannotTarget(Refusal):
    verb: str
    name: str


class TargetIsOut(CannotTarget):
    pass


class TargetIsSelf(CannotTarget):
    pass


class TargetIsTeammate(CannotTarget):
    pass


class TargetRepeated(CannotTarget):
    pass


class SameTargetTwice(Refusal):
    pass


class NoAbstaining(Refusal):
    verb: str


class NoUnvoting(Refusal):
    verb: str


class TeamHasLocked(Refusal):
    pass


class NightHasEnded(Refusal):
    pass


# Closing a phase. None names a hidden role or its holder.


class DoubtsOpen(Refusal):
    count: int


class PmsHeld(Refusal):
    pass


class NoVotes(Refusal):
    pass


class YetToVote(Refusal):
    names: list[str]
    deadline: datetime
    timezone: str


class YetToAct(Refusal):
    deadline: datetime
    timezone: str


class QuestionOpen(Refusal):
    pass


class NeverEnds(Refusal):
    """Invented players went on for more phases than any real match has."""
