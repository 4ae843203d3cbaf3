"""Who is asking, and who may ask for each route. On a shared server, a route that does not say is refused."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar
from weakref import WeakKeyDictionary

from flask import g, request

from gmtool.errors import Refusal
from gmtool.messages import Audience, Message
from gmtool.store.journal import THE_GM
from gmtool.store.server.people import Person, Standing

F = TypeVar("F", bound=Callable[..., object])
# Whoever has the key of `gmtool web`.
THE_OWNER = Person(0, "", THE_GM, Standing.OWNER)


class Who(Enum):
    ANYONE = auto()
    # Anyone too, but the answer depends on what they have been let in to.
    VISITORS = auto()
    # These three are of the match that the address names.
    PLAYERS = auto()
    READERS = auto()
    GMS = auto()
    OWNER = auto()


# The highest first.
STANDINGS = {
    Who.PLAYERS: (Standing.PLAYER,),
    Who.READERS: (Standing.OWNER, Standing.GM, Standing.READER),
    Who.GMS: (Standing.OWNER, Standing.GM),
    Who.OWNER: (Standing.OWNER,),
}
PERMITS: WeakKeyDictionary[Callable[..., object], Who] = WeakKeyDictionary()


class OwnersOnly(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("Only the server's owner can do that.", "Ask them to.")


def allow(who: Who) -> Callable[[F], F]:
    def declare(view: F) -> F:
        PERMITS[view] = who
        return view

    return declare


def passes() -> list[Person]:
    """All whom this browser has come in as."""
    found: list[Person] = g.get("passes", [])
    return found


def pass_for(who: Who, match: str | None) -> Person | None:
    theirs = [each for each in passes() if each.standing is Standing.OWNER or each.match == match]
    return next((each for standing in STANDINGS[who] for each in theirs if each.standing is standing), None)


def _here(who: Who) -> Person | None:
    return pass_for(who, (request.view_args or {}).get("name"))


def is_the_owner() -> bool:
    return _here(Who.OWNER) is not None


def may_act() -> bool:
    return _here(Who.GMS) is not None


def has_a_console() -> bool:
    """In any match."""
    return any(each.standing in STANDINGS[Who.READERS] for each in passes())


def need_the_owner() -> None:
    if not is_the_owner():
        raise OwnersOnly()


def asker() -> Person:
    """Whom the route was opened to."""
    found: Person = g.asker
    return found
