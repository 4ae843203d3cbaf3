"""Fetching the players' new PMs. Nobody else's is read."""

from dataclasses import field, replace

from gmtool import remedies
from gmtool.engine.journal.state import State
from gmtool.forum.posts import RawPost
from gmtool.forum.protocol import Inbox, Listed
from gmtool.match.delivery import post_ids
from gmtool.match.delivery.sessions import Session
from gmtool.messages import Audience, Note, it_says, some
from gmtool.text import account, is_among, without_repeats
from gmtool.values import Value


class Mail(Value):
    # The oldest first.
    pms: list[RawPost] = field(default_factory=list)
    senders: list[str] = field(default_factory=list)
    # The id of the newest in the inbox, whoever sent it.
    newest: int = 0
    notes: list[Note] = field(default_factory=list)


class OthersPms(Note):
    senders: list[str]

    def worded(self, to: Audience) -> str:
        return f"You also have PMs from {some(self.senders)}. They are not playing, so those were not opened."


class SharedPms(Note):
    subjects: list[str]

    def worded(self, to: Audience) -> str:
        cause = f"Players have written in {some(self.subjects)}, which several of them read, so it is taken as talk."
        return f"{cause} If an order was sent there, {remedies.enter_the_pm(to)}"


class RenamedThere(Note):
    old: str
    new: str

    def worded(self, to: Audience) -> str:
        how = f"So that their votes count, do the same here: {remedies.rename_a_player(to)}"
        return f"{self.old} has been renamed {self.new} on the forum. {how}"


class PlayersIgnored(Note):
    names: list[str]

    def worded(self, to: Audience) -> str:
        return f"You ignore {some(self.names)} on the forum, which hides their votes and PMs. Stop that there at once."


class InboxIsFull(Note):
    said: str

    def worded(self, to: Audience) -> str:
        return f"Orders may be held back until you make room in your inbox on the forum.{it_says(self.said)}"


def cursor(state: State) -> int:
    connection = state.delivery.connection
    return max(state.synced_pm, connection.last_pm if connection else 0)


def fetch(session: Session, state: State) -> Mail:
    if not session.login or state.delivery.has_failed("read-pms"):
        return Mail()
    folder = session.forum.inbox(cursor(state))
    senders = {row: author for row in folder.pms if (author := _player_who_sent(state, row))}
    ignored = [name for name in folder.ignored if account(name) in state.accounts()]
    private = {row: author for row, author in senders.items() if not row.is_shared}
    return Mail(
        pms=[] if state.over else _opened(session, state, private),
        senders=list(private.values()),
        newest=max((row.id for row in folder.pms), default=0),
        notes=[*_of_the_inbox(session, folder, senders), *([PlayersIgnored(ignored)] if ignored else [])],
    )


def _player_who_sent(state: State, row: Listed) -> str:
    """The name by which gmtool knows them, as they may have a new one there."""
    members, accounts = state.delivery.members, state.accounts()
    if account(row.name) in accounts and members.get(account(row.name), row.member) == row.member:
        return row.name
    names = [name for seat in state.seats.values() for name in seat.names if account(name) in accounts]
    return next((name for name in names if row.member and members.get(account(name)) == row.member), "")


def _opened(session: Session, state: State, senders: dict[Listed, str]) -> list[RawPost]:
    pms: dict[int, RawPost] = {}
    for row in sorted(senders, key=lambda row: row.id, reverse=True):
        if row.id not in pms:
            pms |= {post_ids.of(pm.id).post: pm for pm in session.forum.open_pm(row.id)}
    known_as = {row.name: author for row, author in senders.items()}
    # One that came while the rest were being read is left for next time, and so is read only once.
    newest = max((row.id for row in senders), default=0)
    own = [*state.gms, session.forum.name]
    wanted = [pm for number, pm in sorted(pms.items()) if number <= newest and not is_among(pm.author, own)]
    return [replace(pm, author=known_as.get(pm.author, pm.author)) for pm in wanted]


def _of_the_inbox(session: Session, folder: Inbox, senders: dict[Listed, str]) -> list[Note]:
    found: list[Note] = []
    others = [row for row in folder.pms if row not in senders and account(row.name) != account(session.forum.name)]
    if others := [row for row in others if row.id not in session.mentioned]:
        session.mentioned |= {row.id for row in others}
        found.append(OthersPms(without_repeats(row.name or "the forum" for row in others)))
    if shared := without_repeats(f'"{row.subject}"' for row in senders if row.is_shared):
        found.append(SharedPms(shared))
    renamed = {author: row.name for row, author in senders.items() if account(author) != account(row.name)}
    found += [RenamedThere(old, new) for old, new in renamed.items()]
    if folder.held_back:
        found.append(InboxIsFull(folder.held_back))
    return found
