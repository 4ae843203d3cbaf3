"""A visit to a match's forum, logged in or not, and whoever is looking on."""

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
from gmtool.forum.protocol import Forum, ThreadReader
from gmtool.forum.refusals import LoginRefused
from gmtool.forum.visitor import Visitor
from gmtool.match import access
from gmtool.match.orders.inbox import InboxRead
from gmtool.match.thread.read_report import ReadReport
from gmtool.messages import Audience, Message, Note
from gmtool.store import disk
from gmtool.store.server import watches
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

    def key_in_mind(self) -> str:
        """One that no keyring would keep. Nobody knows a key by heart, so it is never asked for."""


@dataclass
class Session:
    path: Path
    reader: ThreadReader
    progress: Progress
    # None for a guest.
    login: Forum | None = None
    # When the forum last took something, and the seconds that it has been found to want between two things.
    last_taken: datetime | None = None
    flood: float = 0
    # Those of other people's PMs that have been mentioned.
    mentioned: set[int] = field(default_factory=set)

    @property
    def forum(self) -> Forum:
        if not self.login:
            raise NotConnected()
        return self.login


class NotConnected(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("This match is not connected to the forum of its thread.", remedies.connect(to))


class NoThreadSet(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("gmtool does not know where the thread is.", remedies.set_the_thread(to))


class CannotLogInThere(Refusal):
    thread: str

    def message(self, to: Audience) -> Message:
        cause = f"gmtool logs in to phpBB, MyBB, SMF and Discourse, and {self.thread} is not a thread's address on one."
        guest = to.either(terminal=f"{to.gmtool} sync or {to.gmtool} watch", console="“Read the thread”, under Forum")
        return Message(
            cause,
            f"On any forum, it can read a public thread with no login: {guest}. "
            f"If the address is wrong: {remedies.set_the_thread(to)}",
        )


class NoPassword(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal="Run this at a terminal, to be asked for it, or set GMTOOL_PASSWORD.",
            console="Type it under Forum.",
        )
        return Message("gmtool has no password for the forum.", how)


class NoKey(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"Set GMTOOL_PASSWORD to it, or get a new one: {to.gmtool} connect", console="Log in under Forum."
        )
        return Message("gmtool has no key for the forum.", how)


def site_of(state: State) -> sites.Site:
    if not state.thread:
        raise NoThreadSet()
    site = sites.of(state.thread)
    if not site or not connections.can_log_in(site):
        raise CannotLogInThere(state.thread)
    return site


def is_connected(state: State) -> bool:
    """A `thread` on another forum is not, so that the password never follows the setting."""
    connection, site = state.delivery.connection, sites.of(state.thread)
    return connection is not None and site is not None and site.base == connection.forum


def connection_of(state: State) -> e.Connected:
    if not (state.delivery.connection and is_connected(state)):
        raise NotConnected()
    return state.delivery.connection


def _password(site: sites.Site, connection: e.Connected, progress: Progress) -> str:
    password = passwords.recall(connection.forum, connection.account)
    if site.engine.has_keys and not (password := password or progress.key_in_mind()):
        raise NoKey()
    if not (password := password or progress.ask_for_the_password(connection.account)):
        raise NoPassword()
    return password


@contextlib.contextmanager
def opened(path: Path, progress: Progress) -> Iterator[Session]:
    state = access.look(path).state
    connection = connection_of(state)
    password = _password(site_of(state), connection, progress)
    forum = connections.to(site_of(state), connection.account, connection.login, password, connection.plain_http)
    # A watch may last for weeks, and would keep this copy of the match in memory.
    del state
    try:
        yield Session(path, forum, progress, forum)
    except LoginRefused:
        # A few more tries would lock the GM out of the forum.
        passwords.forget(connection.forum, connection.account)
        watches.forget_password(path)
        access.note_down(path, "Disconnected, as the forum refused the login.", e.Disconnected())
        raise
    finally:
        forum.close()


@contextlib.contextmanager
def to_read(path: Path, progress: Progress) -> Iterator[Session]:
    """Logged in if the match is connected, and otherwise as a guest."""
    if access.look(path).state.delivery.connection:
        with opened(path, progress) as session:
            yield session
        return
    if not (thread := access.look(path).state.thread):
        raise NoThreadSet()
    with contextlib.closing(Visitor(thread, disk.beside(path, "pages"))) as visitor:
        yield Session(path, visitor, progress)
