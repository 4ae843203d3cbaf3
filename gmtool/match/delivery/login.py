"""Logging in to the forum for the first time, and forgetting it."""

import contextlib
from pathlib import Path
from typing import TYPE_CHECKING

from gmtool import remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import Publication
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.forum import connections, passwords
from gmtool.forum.protocol import Forum, Listed
from gmtool.forum.refusals import ForumRefuses, LoginRefused, NotEncrypted
from gmtool.match import access
from gmtool.match.delivery import accounts, by_hand, rehearsal, sessions, whereabouts
from gmtool.match.delivery.sessions import NoPassword, NotConnected, Progress, Session
from gmtool.match.match import Match
from gmtool.match.notes import Did, Done
from gmtool.match.outbox import outbox
from gmtool.match.setup import settings, table_size
from gmtool.messages import Audience, Message, Note, PublicNote, some
from gmtool.store.server import watches
from gmtool.text import account, is_among, plural, tidy, without_repeats
from gmtool.values import Value

if TYPE_CHECKING:
    from gmtool.forum.discourse.keys import KeyRequest

# Another name for the same markup, with spoilers.
DIALECTS_OF = {"phpbb": ("phpbb", "mafiascum")}


class CheckTheForumsRules(Note):
    def worded(self, to: Audience) -> str:
        return "Check that the forum's rules let a program post from your account. If in doubt, ask its staff."


class PasswordNotKept(Note):
    def worded(self, to: Audience) -> str:
        how = to.either(
            terminal="Each command will ask for it, unless GMTOOL_PASSWORD is set.",
            console="The console remembers it until it is closed.",
        )
        return f"This computer has no keyring, so the password is not stored. {how}"


class KeyNotKept(Note):
    key: str

    def worded(self, to: Audience) -> str:
        how = to.either(
            terminal=f"Set GMTOOL_PASSWORD to it, and keep it as secret as a password: {self.key}",
            console="The console remembers it until it is closed.",
        )
        return f"This computer has no keyring, so the forum's key is not stored. {how}"


class KeyNotRevoked(PublicNote):
    def worded(self, to: Audience) -> str:
        return "The forum did not end gmtool's key. Revoke it there, under Preferences, Security, Apps."


class AccountsChecked(Note):
    # Each player's member id.
    members: dict[str, int]

    def worded(self, to: Audience) -> str:
        members = ", ".join(f"{name} (member {number})" for name, number in self.members.items())
        return f"PMs will go to these accounts, so check that they are your players: {members}."


class NoPmsFor(Note):
    why: Refusal

    def worded(self, to: Audience) -> str:
        return self.why.worded(to)


class TakenAsPublished(Note):
    count: int

    def worded(self, to: Audience) -> str:
        how = to.either(terminal=f"{to.gmtool} post prints any of them again.", console="They are under Posts.")
        return f"Play has gone on from {plural(self.count, 'post')}, so gmtool takes it that you published those. {how}"


class OldPmsLeft(Note):
    senders: list[str]

    def worded(self, to: Audience) -> str:
        cause = f"PMs that were in your inbox already are left unread, such as from {some(self.senders)}."
        return f"{cause} If one holds an order that is not in yet, {remedies.enter_the_pm(to)}"


class WhichAccount(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"Name yourself with {to.gmtool} settings gm NAME, and if there are several add --account NAME. "
            "If you log in by another name than your posts show, add --login NAME.",
            console="Name the GM in the settings, and choose which under Forum.",
        )
        return Message("gmtool logs in as one of the match's GMs, and must know which.", how)


class Login(Value):
    account: str
    # What the GM types to log in, if it is not that name.
    name: str
    plain_http: bool


def set_the_thread(path: Path, thread: str) -> None:
    """It is kept even if the login then fails, so that it need not be typed again."""
    if thread and thread != access.look(path).state.thread:
        with access.change(path) as match:
            settings.change(match, "thread", thread)


def prepare(state: State, typed: str, name: str, plain_http: bool) -> Login:
    """Refuses whatever can be refused before the password is asked for."""
    site = sessions.site_of(state)
    if not (plain_http or connections.is_encrypted_or_local(site)):
        raise NotEncrypted(site.base)
    chosen = tidy(typed) or (state.gms[0] if len(state.gms) == 1 else "")
    earlier = state.delivery.last_connection
    if not chosen and earlier:
        chosen = earlier.account
    if not is_among(chosen, state.gms):
        raise WhichAccount()
    is_as_before = earlier is not None and (earlier.forum, account(earlier.account)) == (site.base, account(chosen))
    return Login(chosen, tidy(name) or (earlier.login if earlier and is_as_before else ""), plain_http)


def kept_key(state: State, login: Login) -> str:
    """So that connecting again leaves no second key on the forum."""
    site = sessions.site_of(state)
    return passwords.recall(site.base, login.account) if site.engine.has_keys and sessions.is_connected(state) else ""


def key_request(state: State) -> "KeyRequest | None":
    """None where the GM logs in with a password."""
    site = sessions.site_of(state)
    if not site.engine.has_keys:
        return None
    from gmtool.forum.discourse.keys import KeyRequest

    return KeyRequest(site.base)


def connect(path: Path, login: Login, password: str, progress: Progress, with_a_pm: bool) -> Done:
    state = access.look(path).state
    site = sessions.site_of(state)
    if not password:
        raise NoPassword()
    forum = connections.to(site, login.account, login.name, password, login.plain_http)
    with contextlib.closing(forum):
        forum.log_in()
        inbox = _inbox(forum)
        earlier, name = state.delivery.last_connection, login.account
        is_the_same = earlier is not None and (earlier.forum, account(earlier.account)) == (site.base, account(name))
        last_pm = earlier.last_pm if earlier and is_the_same else max((row.id for row in inbox or ()), default=0)
        did = f"Connected to {site.base} as {forum.name}."
        with access.change(path, "fact") as match:
            published = _published_by_hand(match)
            match.record(*(e.Delivered((each.id,)) for each in published))
            match.record(e.Connected(site.base, name, last_pm, login.plain_http, login.name))
            if inbox is None:
                match.record(e.Rehearsed(works=(), fails=("read-pms",)))
            match.did = did
        found: list[Note] = [Did(did), *_write_for(path, site.name)]
        if published:
            found.append(TakenAsPublished(len(published)))
        if not passwords.keep(site.base, name, password):
            found.append(KeyNotKept(password) if site.engine.has_keys else PasswordNotKept())
        if not is_the_same:
            found += _old_pms(state, inbox or [])
        session = Session(path, forum, progress, forum)
        whereabouts.know_the_gm(session, whereabouts.aim(session))
        found += [*_check_the_players(path, forum), *rehearsal.rehearse(session, with_a_pm)]
    state = access.look(path).state
    found += by_hand.unread(state) if inbox is None else []
    return Done([*found, *table_size.warnings(state), CheckTheForumsRules()])


def _inbox(forum: Forum) -> list[Listed] | None:
    """None if it cannot be read. The rest may still work."""
    try:
        return forum.inbox(after=None).pms
    except ForumRefuses:
        return None


def _published_by_hand(match: Match) -> list[Publication]:
    """At the first login, the posts that play has gone on from. Any other is looked for in the thread in its turn."""
    state = match.state
    if state.delivery.last_connection or not state.publications:
        return []
    voted = max((post.serial for post in state.ledger.posts() if post.readings), default=0)
    latest = match.journal.step_of(state.publications[-1].serial)
    return [
        each for each in state.publications if each.serial < voted or match.journal.step_of(each.serial) is not latest
    ]


def _write_for(path: Path, engine: str) -> list[Note]:
    with access.change(path) as match:
        if match.forum in DIALECTS_OF.get(engine, (engine,)):
            return []
        return settings.change(match, "forum", engine).notes


def _old_pms(state: State, inbox: list[Listed]) -> list[Note]:
    senders = without_repeats(row.name for row in inbox if account(row.name) in state.accounts())
    return [OldPmsLeft(senders)] if senders and state.deal else []


def _check_the_players(path: Path, forum: Forum) -> list[Note]:
    state = access.look(path).state
    members: dict[str, int] = {}
    found: list[Note] = []
    for seat in state.seats:
        try:
            name, members[name] = accounts.of(path, forum, state, seat, afresh=True)
        except LoginRefused:
            raise
        except Refusal as refusal:
            if NoPmsFor(refusal) not in found:
                found.append(NoPmsFor(refusal))
    return [AccountsChecked(members), *found] if members else found


class PostsLeft(PublicNote):
    kinds: list[str]

    def worded(self, to: Audience) -> str:
        commands = ", then ".join(f"{to.gmtool} post {kind}" for kind in self.kinds)
        how = to.either(terminal=f"publish them yourself: {commands}", console="copy them from Posts.")
        return f"Some posts have not gone out. Log in again to have them sent, or {how}"


def disconnect(path: Path, key: str = "") -> Done:
    """`key` is one that no keyring would keep."""
    state = access.look(path).state
    connection = state.delivery.connection
    if not connection:
        raise NotConnected()
    waiting = without_repeats(each.post.kind for each in outbox.posts_waiting(state))
    found = _revoke(state, connection, key or passwords.recall(connection.forum, connection.account))
    passwords.forget(connection.forum, connection.account)
    watches.forget_password(path)
    did = f"Disconnected from {connection.forum}, and forgot the password."
    access.note_down(path, did, e.Disconnected())
    return Done([Did(did), *found, PostsLeft(waiting)] if waiting else [Did(did), *found])


def _revoke(state: State, connection: e.Connected, key: str) -> list[Note]:
    if not (sessions.is_connected(state) and (site := sessions.site_of(state)).engine.has_keys):
        return []
    try:
        with contextlib.closing(connections.to(site, connection.account, "", key, connection.plain_http)) as forum:
            forum.log_out()
    except Refusal:
        return [KeyNotRevoked()]
    return []
