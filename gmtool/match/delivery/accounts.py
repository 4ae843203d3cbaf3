"""The one member of the forum to whom a seat's PMs may go."""

from pathlib import Path

from gmtool import remedies
from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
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


def of(path: Path, forum: Forum, state: State, seat: str) -> tuple[str, int]:
    """Their name there and their id. If two of their names are members, gmtool does not choose."""
    held, found = state.seats[seat], {}
    for name in (held.name, *held.accounts):
        known = state.delivery.members.get(account(name))
        if not known and (known := forum.id_of(name)):
            access.note_down(path, f"Checked that {name} is member {known}.", e.Identified(account(name), known))
        if known:
            found[known] = name
    if not found:
        raise NoSuchMember(held.name)
    if len(found) > 1:
        raise SeveralAccounts(held.name, list(found.values()))
    number, name = found.popitem()
    return name, number
