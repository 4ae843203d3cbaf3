"""What can be wrong with a ruleset, or with one of its settings."""

from gmtool.errors import Fault, Refusal


class NoRuleset(Refusal):
    typed: str
    bundled: list[str]


class NoParentRuleset(Refusal):
    path: str
    missing: NoRuleset


class ExtendsItself(Refusal):
    path: str


class FaultyRuleset(Refusal):
    path: str
    faults: list[Fault]


class SetupTooLarge(Refusal):
    pass


class NotTrueOrFalse(Refusal):
    key: str
    typed: str


class NotANumber(Refusal):
    key: str
    typed: str


class NotOneOf(Refusal):
    key: str
    typed: str
    choices: list[str]


# Roles that cannot be stacked


class NothingToModify(Refusal):
    modifier: str
    role: str


class DoNotStack(Refusal):
    first: str
    second: str


class HasNoKill(Refusal):
    role: str


class NoPlainRole(Refusal):
    team: str


# The problems of single keys


class NothingToDrop(Refusal):
    key: str


class NoRoleAbove(Refusal):
    typed: str
    choices: list[str]


class NoTeamCanWin(Refusal):
    pass


class NotALength(Refusal):
    typed: str


class LastIsForTeams(Refusal):
    pass


class BadVerb(Refusal):
    reserved: list[str]


class WrongEffects(Refusal):
    trigger: str
    allowed: list[str]


class NeedsANight(Refusal):
    pass


class NotForATeam(Refusal):
    pass


class PollIsForTeams(Refusal):
    pass


class NotForAVote(Refusal):
    allowed: list[str]


class SeesNothing(Refusal):
    tags: list[str]
