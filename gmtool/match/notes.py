"""What a use case has to tell the GM."""

from typing import NamedTuple

from gmtool.engine.journal.roster_timing import Basis
from gmtool.engine.phases import PhaseId
from gmtool.errors import Refusal
from gmtool.match.thread.unread import Gap
from gmtool.publish.rulebook import RoleText
from gmtool.values import Note, Value


class Done(Value):
    """The result of a use case that has nothing to give but notes."""

    notes: list[Note]


class Did(Note):
    """The step's line in the history."""

    text: str


class PostBy(NamedTuple):
    post: int | str
    author: str


# Setting up


class SeedIsGuessable(Note):
    pass


class GmNotNamed(Note):
    pass


class RoleUnderstood(Note):
    """Secret."""

    # Empty for a role of the setup.
    player: str
    typed: str
    role: RoleText


class NoteMissing(Note):
    name: str


class NoteUnused(Note):
    name: str


class SomethingToSeeTo(Note):
    pass


# Reading the thread


class TakenAsRepeats(Note):
    count: int


class ForumSaysEdited(Note):
    post: PostBy


class EditedWithSameVote(Note):
    post: PostBy


class AuthorChanged(Note):
    post: PostBy
    now: str


class VotesMissed(Note):
    phase: PhaseId
    posts: list[PostBy]


class PostedAtNight(Note):
    posts: list[PostBy]


# Why a count may not be the whole truth


class DoubtsMayChangeIt(Note):
    count: int


class PostsHadNoBold(Note):
    count: int


class PostsUnread(Note):
    # The first and last number of each.
    gaps: list[Gap]


class ClosedByOwnPost(Note):
    post: int | str


# Rulings


class CouldRemember(Note):
    name: str
    word: str
    is_account: bool


class DoubtSettled(Note):
    post: int | str


# Orders and questions. These are secret.


class WantsToLeave(Note):
    name: str


class EnteredForTeam(Note):
    names: list[str]
    # Empty unless one member does.
    carries_it_out: str


class PmsUndated(Note):
    pass


class RequestsByPm(Note):
    count: int


class QuestionPut(Note):
    """With no name, it is for the GM."""

    phase: PhaseId
    name: str


class AnswerAwaited(Note):
    """With no name, it is the GM's."""

    name: str
    verb: str
    options: list[str]
    needs_a_name: bool


class FlavorUnused(Note):
    pass


# Overrides


class Deadlocked(Note):
    days: int


class MatchWillEnd(Note):
    pass


class DeadlineHasPassed(Note):
    pass


class TellThePlayers(Note):
    pass


# Going back


class PostMayBeSeen(Note):
    kinds: list[str]


class PmsWereSeen(Note):
    names: list[str]


class PmsWithdrawn(Note):
    pass


class PmsBackInOutbox(Note):
    names: list[str]


class NewerBackupKept(Note):
    kept: str


class ArchiveUnusable(Note):
    why: Refusal


class TextNotKept(Note):
    posts: list[int | str]


class ReadDifferently(Note):
    post: PostBy


class TakesEffect(Note):
    basis: Basis
    # The post that it follows, if any.
    post: int | str
    has_a_notice: bool


class PlaceIsAGuess(Note):
    pass


class PlaceNotReached(Note):
    post: str


class EarlierThread(Note):
    pass


class AnotherThread(Note):
    pass


class BoundNotReached(Note):
    post: str


class LeavesAMajority(Note):
    name: str


class VotesReadAhead(Note):
    phase: PhaseId
    posts: list[int | str]


class CheckWhatWasAdopted(Note):
    pass


class TakenAsNewThread(Note):
    pass


class DeadlineUnchecked(Note):
    shown: str
    has_a_zone: bool


class Restored(Note):
    # Where the file that it replaced is, if there was one.
    kept: str


class WillBeReadAgain(Note):
    pass


class ProddedAgain(Note):
    name: str
    times: int


class TakeOutOfTopic(Note):
    team: str
    names: list[str]


class TurnTopic(Note):
    team: str
    address: str
    opens: bool


class PostInTurn(Note):
    """The last of a step's posts waits until then."""

    kind: str
    when: str
