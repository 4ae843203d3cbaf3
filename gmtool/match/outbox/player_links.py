"""A player's link to their own page. It is added to a PM only as that is shown or sent, so it is in no journal."""

from typing import TYPE_CHECKING

from gmtool.engine.journal.mail import Pm
from gmtool.engine.journal.state import Seat
from gmtool.match.match import Match
from gmtool.publish import labels, private_views

if TYPE_CHECKING:
    from gmtool.store.server.people import Person

JOIN = "/join/"
FIRST_PMS = (private_views.Role.template, private_views.Replacement.template)


def address(match: Match) -> str:
    from gmtool.store.server import database

    return database.url(match.path.parent)


def holder(seat: Seat) -> str:
    """A new name on the forum does not change it, and a substitute does."""
    return seat.taken_as or seat.id


def person_at(match: Match, seat: str) -> "Person":
    from gmtool.store.server import people

    held = people.Person(0, match.path.stem, holder(match.state.seats[seat]), people.Standing.PLAYER, seat, match.by)
    return people.add(match.path.parent, held)


def path_for(match: Match, seat: str) -> str:
    from gmtool.store.server import people

    return JOIN + people.lasting_key(match.path.parent, person_at(match, seat))


def end(match: Match, seat: str) -> bool:
    """Whether the seat had one. Its id is free again, and the link would open the page of whoever takes it."""
    from gmtool.store.server import people

    holders = [each for each in people.of(match.path.parent, match.path.stem) if each.seat == seat]
    for person in holders:
        people.remove(match.path.parent, person)
    return bool(holders)


def last_lines(match: Match, pms: list[Pm]) -> str:
    """For PMs to one player. Empty unless one of them is their first, and has yet to be sent."""
    state = match.state
    if state.settings.get("player_links") != "on" or not match.shows_links:
        return ""
    firsts = [pm for pm in pms if pm.kind in FIRST_PMS and not pm.sent and pm.seat in state.seats]
    if not any(pm.to == state.name_of(pm.seat) for pm in firsts) or not (server := address(match)):
        return ""
    return "\n\n" + labels.own_page(server + path_for(match, firsts[0].seat))
