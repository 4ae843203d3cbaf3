"""Keeping a session and the match agreed on where the thread is, and on what the GM is called there."""

from dataclasses import replace

from gmtool import remedies
from gmtool.engine.journal.state import GM_SEPARATOR, State
from gmtool.errors import Refusal
from gmtool.forum import sites
from gmtool.forum.visitor import Visitor
from gmtool.match import access
from gmtool.match.delivery.sessions import NoThreadSet, Session, connection_of, site_of
from gmtool.match.setup import settings
from gmtool.messages import Audience, Message, Note
from gmtool.text import is_among


class FollowedToItsThread(Note):
    thread: str

    def worded(self, to: Audience) -> str:
        return f"The thread setting had the address of one post. It now has its thread's: {self.thread}"


class ShownAs(Note):
    name: str

    def worded(self, to: Audience) -> str:
        return f"The forum shows your posts as {self.name}'s, so that name is now among the match's GMs."


class ThreadNotFound(Refusal):
    def message(self, to: Audience) -> Message:
        cause = "The thread setting has the address of one post, and its page does not say which thread that is in."
        return Message(cause, f"Open the thread's first page. {remedies.set_the_thread(to)}")


class ConnectedMeanwhile(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("You have logged in since this began to read as a guest.", "Start it again, to use your login.")


def aim(session: Session) -> State:
    """At the thread that the setting now names. Gives how the match then stands."""
    state = access.look(session.path).state
    if session.login:
        connection_of(state)
        session.login.site = site_of(state)
    elif state.delivery.connection:
        raise ConnectedMeanwhile()
    elif not state.thread:
        raise NoThreadSet()
    if isinstance(session.reader, Visitor):
        session.reader.go_to(state.thread, state.page_urls)
    site = sites.of(state.thread)
    if not site or site.topic:
        return state
    if not (topic := session.reader.topic_of(site.post)):
        raise ThreadNotFound()
    thread = replace(site, topic=topic).at(site.engine.thread)
    with access.by_itself(session.path) as match:
        settings.change(match, "thread", thread)
    session.progress.tell(FollowedToItsThread(thread))
    return aim(session)


def know_the_gm(session: Session, state: State) -> None:
    """Or their own posts would be read as a stranger's."""
    name = session.forum.name
    if not is_among(name, state.gms):
        with access.by_itself(session.path) as match:
            settings.change(match, "gm", f"{GM_SEPARATOR} ".join([*match.state.gms, name]))
        session.progress.tell(ShownAs(name))
