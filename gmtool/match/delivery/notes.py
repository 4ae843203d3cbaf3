"""What happened on the forum."""

from gmtool.errors import Refusal
from gmtool.values import Note


class CheckTheForumsRules(Note):
    pass


class PasswordNotKept(Note):
    pass


class AccountsChecked(Note):
    # Each player's member id.
    members: dict[str, int]


class NoPmsFor(Note):
    why: Refusal


class OldPmsLeft(Note):
    senders: list[str]


class OthersPms(Note):
    senders: list[str]


class InboxIsFull(Note):
    said: str


class WentOut(Note):
    kind: str
    # Empty for a post.
    to: str


class WasThere(WentOut):
    pass


class StillWaits(Note):
    item: str
    kind: str
    to: str
    why: Refusal


class CountedAgain(Note):
    pass


class CountIsCurrent(Note):
    pass


class FirstPostUpdated(Note):
    pass


class FirstPostLeft(Note):
    # None if the GM has edited it.
    why: Refusal | None


class FirstPostTooLong(Note):
    pass


class WillTryAgain(Note):
    why: Refusal


class StoppedForTheGm(Note):
    doubts: int = 0
    requests: int = 0
    pms: int = 0
    has_a_question: bool = False


class NotClosedAsUndated(Note):
    pass


class NotClosed(Note):
    why: Refusal | Note


class ReadyToClose(Note):
    pass


class GoesOn(Note):
    pass


class AllIsSent(Note):
    pass
