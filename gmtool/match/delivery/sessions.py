"""A logged-in session with a match's forum, and whoever is looking on."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Protocol

from gmtool import remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.forum import connections, passwords, sites
from gmtool.forum.protocol import Forum
from gmtool.forum.refusals import LoginRefused
from gmtool.match import access
from gmtool.match.orders.inbox import InboxRead
from gmtool.match.thread.read_report import ReadReport
from gmtool.messages import Audience, Message, Note
from gmtool.values import Value


class Synced(Value):
    # None if the match is over.
    report: ReadReport | None
    # Secret.
    inbox: InboxRead
    # Someone other than the GM has posted, or a vote was edited.
    has_news: bool = False


class Progress(Protocol):
    """The front end."""

    def tell(self, note: Note) -> None: ...

    def read(self, synced: Synced) -> None: ...

    def wait(self, seconds: float) -> None:
        """Lets that time pass, as the forum asks."""

    def ask_for_the_password(self, account: str) -> str:
        """Empty if there is nobody to ask."""


@dataclass
class Session:
    path: Path
    forum: Forum
    progress: Progress
    # When the forum last took something, and the seconds that it has been found to want between two things.
    last_taken: datetime | None = None
    flood: float = 0
    # Those of other people's PMs that have been mentioned.
    mentioned: set[int] = field(default_factory=set)


class NotConnected(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("This match is not connected to the forum of its thread.", remedies.connect(to))


class NoThreadSet(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("gmtool does not know where the thread is.", remedies.set_the_thread(to))


class CannotLogInThere(Refusal):
    thread: str

    def message(self, to: Audience) -> Message:
        cause = f"gmtool logs in to phpBB, MyBB and SMF, and {self.thread} is not a thread's address on one."
        return Message(
            cause, f"On one of those, use the address of the thread's first page. {remedies.set_the_thread(to)}"
        )


class NoPassword(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal="Run this at a terminal, to be asked for it, or set GMTOOL_PASSWORD.",
            console="Type it under Forum.",
        )
        return Message("gmtool has no password for the forum.", how)


def site_of(state: State) -> sites.Site:
    if not state.thread:
        raise NoThreadSet()
    site = sites.of(state.thread)
    if not site or not connections.can_log_in(site):
        raise CannotLogInThere(state.thread)
    return site


def connection_of(state: State) -> e.Connected:
    """A `thread` on another forum is not connected, so that the password never follows the setting."""
    connection, site = state.delivery.connection, sites.of(state.thread)
    if not (connection and site and site.base == connection.forum):
        raise NotConnected()
    return connection


def _password(connection: e.Connected, progress: Progress) -> str:
    password = passwords.recall(connection.forum, connection.account)
    if not (password := password or progress.ask_for_the_password(connection.account)):
        raise NoPassword()
    return password


@contextlib.contextmanager
def opened(path: Path, progress: Progress) -> Iterator[Session]:
    state = access.look(path).state
    connection = connection_of(state)
    password = _password(connection, progress)
    forum = connections.to(site_of(state), connection.account, password, connection.plain_http)
    try:
        yield Session(path, forum, progress)
    except LoginRefused:
        # A few more tries would lock the GM out of the forum.
        passwords.forget(connection.forum, connection.account)
        access.note_down(path, "Disconnected, as the forum refused the login.", e.Disconnected())
        raise
    finally:
        forum.close()
