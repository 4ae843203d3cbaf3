"""Logging in to the forum for the first time, and forgetting it."""

import contextlib
from pathlib import Path

from gmtool import remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.mail import Publication
from gmtool.engine.journal.state import State
from gmtool.errors import Refusal
from gmtool.forum import connections, passwords
from gmtool.forum.protocol import Forum, Listed
from gmtool.forum.refusals import LoginRefused, NotEncrypted
from gmtool.match import access
from gmtool.match.delivery import accounts, sessions
from gmtool.match.delivery.sessions import NoPassword, NotConnected
from gmtool.match.match import Match
from gmtool.match.notes import Did, Done
from gmtool.match.outbox import outbox
from gmtool.match.setup import settings
from gmtool.messages import Audience, Message, Note, PublicNote, some
from gmtool.text import account, is_among, plural, tidy, without_repeats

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
            terminal=f"Name yourself with {to.gmtool} settings gm NAME, and if there are several add --account NAME.",
            console="Name the GM in the settings, and choose which under Forum.",
        )
        return Message("gmtool logs in as one of the match's GMs, and must know which.", how)


def account_for(state: State, typed: str, plain_http: bool) -> str:
    """Refuses whatever can be refused before the password is asked for."""
    site = sessions.site_of(state)
    if not (plain_http or connections.is_encrypted_or_local(site)):
        raise NotEncrypted(site.base)
    name = tidy(typed) or (state.gms[0] if len(state.gms) == 1 else "")
    if not is_among(name, state.gms):
        raise WhichAccount()
    return name


def connect(path: Path, typed: str, password: str, plain_http: bool = False, thread: str = "") -> Done:
    """A `thread` is kept even if the login then fails, so that it need not be typed again."""
    if thread and thread != access.look(path).state.thread:
        with access.change(path) as match:
            settings.change(match, "thread", thread)
    state = access.look(path).state
    name, site = account_for(state, typed, plain_http), sessions.site_of(state)
    if not password:
        raise NoPassword()
    forum = connections.to(site, name, password, plain_http)
    with contextlib.closing(forum):
        forum.log_in()
        inbox = forum.inbox(after=None).pms
        earlier = state.delivery.last_connection
        is_the_same = earlier is not None and (earlier.forum, account(earlier.account)) == (site.base, account(name))
        last_pm = earlier.last_pm if earlier and is_the_same else max((row.id for row in inbox), default=0)
        did = f"Connected to {site.base} as {name}."
        with access.change(path, "fact") as match:
            by_hand = _published_by_hand(match)
            match.record(
                *(e.Delivered((each.id,)) for each in by_hand), e.Connected(site.base, name, last_pm, plain_http)
            )
            match.did = did
        found: list[Note] = [Did(did), *_write_for(path, site.name)]
        if by_hand:
            found.append(TakenAsPublished(len(by_hand)))
        if not passwords.keep(site.base, name, password):
            found.append(PasswordNotKept())
        if not is_the_same:
            found += _old_pms(state, inbox)
        found += _check_the_players(path, forum)
    return Done([*found, CheckTheForumsRules()])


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


def disconnect(path: Path) -> Done:
    state = access.look(path).state
    connection = state.delivery.connection
    if not connection:
        raise NotConnected()
    waiting = without_repeats(each.post.kind for each in outbox.posts_waiting(state))
    passwords.forget(connection.forum, connection.account)
    did = f"Disconnected from {connection.forum}, and forgot the password."
    access.note_down(path, did, e.Disconnected())
    return Done([Did(did), PostsLeft(waiting)] if waiting else [Did(did)])
