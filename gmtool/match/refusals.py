"""What a GM cannot do to a match as it stands."""

from gmtool.engine.journal.reasons import Flaw, Obstacle, Reason
from gmtool.engine.phases import PhaseId, Side
from gmtool.errors import Refusal
from gmtool.match.notes import AnswerAwaited

# How far the match has come


class NotStarted(Refusal):
    pass


class AlreadyStarted(Refusal):
    pass


class MatchIsOver(Refusal):
    pass


class NothingToUndo(Refusal):
    path: str


class NothingToRedo(Refusal):
    pass


# Players


class UnclearPlayer(Refusal):
    typed: str
    close: list[str]
    everyone: list[str]


class WasReplaced(Refusal):
    typed: str
    holder: str


class PlayerIsOut(Refusal):
    name: str


class PlayerIsIn(Refusal):
    name: str


class NotAName(Refusal):
    name: str


class NameIsAVote(Refusal):
    name: str


class PlayerAndGm(Refusal):
    name: str


class AlreadyListed(Refusal):
    name: str


class StandsForAnother(Refusal):
    name: str
    holder: str


class LooksAlike(Refusal):
    name: str
    other: str


class ListedTwice(Refusal):
    name: str


class ListedAsInPlay(Refusal):
    name: str


class TooLateToJoin(Refusal):
    pass


class NoSuchAlias(Refusal):
    name: str
    typed: str
    aliases: list[str]


class NotAPhase(Refusal):
    typed: str


class RolesNeeded(Refusal):
    names: list[str]


class AdoptedMatchIsOver(Refusal):
    pass


class TableIsFull(Refusal):
    pass


# Settings


class RuleIsLocked(Refusal):
    key: str


class BadSetting(Refusal):
    key: str
    typed: str
    problem: Refusal


class PostsTooShort(Refusal):
    least: int


class NoSuchFolder(Refusal):
    folder: str


# Ballots


class NoOpenBallot(Refusal):
    at_night: bool


class NothingToBound(Refusal):
    side: Side


class NoSuchBallot(Refusal):
    held: list[PhaseId]


class NoSuchPost(Refusal):
    typed: str


class NoSuchDoubt(Refusal):
    id: int


class IllegalVote(Refusal):
    reason: Reason


class WhoseVote(Refusal):
    author: str


class PostOutsideBallot(Refusal):
    post: int | str


class PostCannotCount(Refusal):
    post: int | str
    reason: Reason


class MajorityReached(Refusal):
    post: int | str


# Orders. These are fit to send back.


class SenderIsOut(Refusal):
    pass


class NoTargetPicked(Refusal):
    pass


class OnlyAnswersStand(Refusal):
    pass


class NotTakingOrders(Refusal):
    pass


class SentTooLate(Refusal):
    pass


class NotAnOption(Refusal):
    verb: str
    options: list[str]


class WorksByItself(Refusal):
    verb: str


class NoTieToSettle(Refusal):
    pass


class NoTeamChat(Refusal):
    word: str


class ChatIsForNights(Refusal):
    word: str


# PMs with nothing in them for the sender to mend


class NotForTheSender(Refusal):
    pass


class PmInDoubt(NotForTheSender):
    reason: Flaw | Obstacle


class SenderUnknown(NotForTheSender):
    # The player whose name it is close to, if any.
    alike: str


class SenderReplaced(NotForTheSender):
    holder: str


class ThreadIsNoInbox(Refusal):
    source: str


class RoleCannotWork(Refusal):
    typed: str
    verb: str


class DayIsOver(Refusal):
    pass


class DayMayBeOver(NotForTheSender):
    hammer: int | str


class NothingToPassOn(Refusal):
    verb: str


class NoTeamOrder(Refusal):
    team: str


class NotATeamsOrder(Refusal):
    team: str
    verb: str
    verbs: list[str]


class NoSuchRequest(Refusal):
    id: int


class SentBeforePhase(NotForTheSender):
    phase: PhaseId


class ReadBefore(NotForTheSender):
    pass


# Questions, posts and reminders


class NoQuestion(Refusal):
    pass


class PlayersQuestion(Refusal):
    awaited: AnswerAwaited


class NotAChoice(Refusal):
    typed: str
    awaited: AnswerAwaited


class NoSuchPostYet(Refusal):
    kind: str
    made: list[str]


class NobodyToRemind(Refusal):
    phase: PhaseId


# Overrides


class NotACount(Refusal):
    typed: str


class NoOwnAbility(Refusal):
    name: str
    typed: str
    choices: list[str]


class GetsNoPms(Refusal):
    name: str


class EmptyPm(Refusal):
    pass


class NightIsOver(Refusal):
    pass


class FarOff(Refusal):
    year: int


# Confirming, and the outbox


class StillConfirming(Refusal):
    pass


class YetToConfirm(Refusal):
    names: list[str]


class NoSuchItem(Refusal):
    typed: str


class NoneWasSent(Refusal):
    name: str


class NobodyOnTheTeam(Refusal):
    team: str


class NotAnAddress(Refusal):
    pass


class NotALength(Refusal):
    typed: str
