"""Why gmtool will not connect, or why something stays in the outbox."""

from datetime import datetime

from gmtool.errors import Refusal


class NotConnected(Refusal):
    pass


class NoThreadSet(Refusal):
    pass


class CannotLogInThere(Refusal):
    thread: str


class WhichAccount(Refusal):
    pass


class NoPassword(Refusal):
    pass


class AnotherIsSending(Refusal):
    pass


class AlreadyWatched(Refusal):
    pass


class ThreadTooLong(Refusal):
    pass


class NoSuchMember(Refusal):
    name: str


class SeveralAccounts(Refusal):
    name: str
    accounts: list[str]


class Unsure(Refusal):
    """The forum was given it, and does not show it."""

    item: str
    said: str = ""


class TooSoon(Refusal):
    when: datetime
    zone: str


class CameMeanwhile(Refusal):
    """Before the phase was closed, and unread."""

    are_votes: bool


class BehindAPost(Refusal):
    pass


class KeepsMoving(Refusal):
    pass
