"""The one member of the forum to whom a seat's PMs may go."""

from pathlib import Path

from gmtool.engine.journal import entries as e
from gmtool.engine.journal.state import State
from gmtool.forum.login.member import Member
from gmtool.match import access
from gmtool.match.delivery import refusals
from gmtool.text import account


def of(path: Path, member: Member, state: State, seat: str) -> tuple[str, int]:
    """Their name there and their id. If two of their names are members, gmtool does not choose."""
    held, found = state.seats[seat], {}
    for name in (held.name, *held.accounts):
        known = state.delivery.members.get(account(name))
        if not known and (known := member.id_of(name)):
            access.note_down(path, f"Checked that {name} is member {known}.", e.Identified(account(name), known))
        if known:
            found[known] = name
    if not found:
        raise refusals.NoSuchMember(held.name)
    if len(found) > 1:
        raise refusals.SeveralAccounts(held.name, list(found.values()))
    number, name = found.popitem()
    return name, number
