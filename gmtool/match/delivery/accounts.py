"""The one member of the forum to whom a seat's PMs may go."""

from pathlib import Path

from gmtool import remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import Seat, State
from gmtool.errors import Refusal
from gmtool.forum.protocol import Forum
from gmtool.match import access
from gmtool.messages import Audience, Message
from gmtool.text import account, listing


class NoSuchMember(Refusal):
    name: str

    def message(self, to: Audience) -> Message:
        cause = f'The forum shows no member called exactly "{self.name}".'
        return Message(cause, f"If it is spelt another way there: {remedies.rename_a_player(to)}")


class SeveralAccounts(Refusal):
    name: str
    accounts: list[str]

    def message(self, to: Audience) -> Message:
        how = to.either(
            terminal=f"Use {to.gmtool} player rename OLD NEW, and {to.gmtool} player alias NAME OTHER --drop.",
            console="Both are under Players.",
        )
        cause = f"{self.name} has several accounts on the forum: {listing(self.accounts)}."
        return Message(cause, f"Give them the name that gets their PMs, and drop the others. {how}")


def of(path: Path, forum: Forum, state: State, seat: str, afresh: bool = False) -> tuple[str, int]:
    """Their name there and their id. If two of their names are different members, gmtool does not choose."""
    held, found = state.seats.get(seat) or Seat(seat, state.name_of(seat)), dict[int, str]()
    for name in (held.name, *held.accounts):
        known = state.delivery.members.get(account(name))
        if (afresh or not known) and (member := forum.id_of(name)) and member != known:
            access.note_down(path, f"Checked that {name} is member {member}.", e.Identified(account(name), member))
            known = member
        if known:
            # A member who was renamed keeps their id, and their present name comes first.
            found.setdefault(known, name)
    if not found:
        raise NoSuchMember(held.name)
    if len(found) > 1:
        raise SeveralAccounts(held.name, list(found.values()))
    number, name = found.popitem()
    return name, number
