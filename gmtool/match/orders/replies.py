"""What a player is told about their PM. Each rests only on what they know."""

from gmtool.engine.phases import PhaseId
from gmtool.errors import Refusal
from gmtool.values import Note, Value


class Reply(Note):
    pass


class OrderIsIn(Reply):
    """With no verb it is a pass, and with no names a pass on that verb."""

    phase: PhaseId
    verb: str
    names: list[str]
    # It is an order even with no names.
    is_aimless: bool


class OrderIsDone(Reply):
    order: str


class OrderReplaced(Reply):
    order: str


class OrderWithdrawn(Reply):
    phase: PhaseId


class LaterOrderStands(Reply):
    pass


class CalledOffByOwnOrder(Reply):
    verb: str
    names: list[str]


class TeammatesOrderStands(Reply):
    teammate: str
    verb: str
    names: list[str]


class AnswerIsIn(Reply):
    """With no name it is a pass."""

    verb: str
    name: str


class AnswerPrepared(Reply):
    # None if it lasts.
    phase: PhaseId | None
    passes: bool
    verb: str
    names: list[str]


class AnswerWithdrawn(Reply):
    pass


class RoleConfirmed(Reply):
    pass


class HasLeft(Reply):
    pass


class LeavingNoted(Reply):
    pass


class ChatPassedOn(Reply):
    pass


class AnswerFollows(Reply):
    pass


class Acted(Value):
    """Secret."""

    seat: str
    name: str
    text: str
    # For the player. A part of their PM may have been refused.
    replies: list[Reply | Refusal]
    # For the GM.
    notes: list[Note]
