"""What a player is told about their PM. Each rests only on what they know."""

from collections.abc import Iterable

from gmtool.engine.phases import PhaseId
from gmtool.errors import Refusal
from gmtool.messages import ANYONE, Audience, Note, all_worded
from gmtool.publish import labels
from gmtool.text import listing, shorten, tidy

LONGEST_QUOTED = 100


class Reply(Note):
    pass


class OrderIsIn(Reply):
    """With no verb it is a pass, and with no names a pass on that verb."""

    phase: PhaseId
    verb: str
    names: list[str]
    # It is an order even with no names.
    is_aimless: bool
    text: str = ""

    def worded(self, to: Audience) -> str:
        order = labels.order(self.verb, self.names, self.is_aimless, self.text) if self.verb else "pass"
        return f"Your order for {labels.title(self.phase)} is in: {order}."


class OrderLapsed(Reply):
    order: str

    def worded(self, to: Audience) -> str:
        return f'You can no longer send "{self.order}", so it does not stand.'


class GiftIsIn(Reply):
    phase: PhaseId
    gift: str

    def worded(self, to: Audience) -> str:
        return f"Your gift for {labels.title(self.phase)} is in: {self.gift}. It lands at dawn."


class GiftWithdrawn(Reply):
    item: str

    def worded(self, to: Audience) -> str:
        return f"You keep your {self.item}."


class WordsKept(Reply):
    words: str

    def worded(self, to: Audience) -> str:
        return f'The GM has your words: "{tidy(self.words)}"'


class OrderIsDone(Reply):
    order: str

    def worded(self, to: Audience) -> str:
        return f"Your order has been carried out: {self.order}."


class OrderReplaced(Reply):
    order: str

    def worded(self, to: Audience) -> str:
        return f'It takes the place of "{self.order}".'


class OrderWithdrawn(Reply):
    phase: PhaseId

    def worded(self, to: Audience) -> str:
        return f"Your order for {labels.title(self.phase)} is withdrawn."


class LaterOrderStands(Reply):
    def worded(self, to: Audience) -> str:
        return "That is noted, but an order that you sent later stands."


class CalledOffByOwnOrder(Reply):
    verb: str
    names: list[str]

    def worded(self, to: Audience) -> str:
        order = labels.order(self.verb, self.names)
        return f'But "{order}" still stands, and calls it off. To change that, send "cancel {self.verb}".'


class TeammatesOrderStands(Reply):
    teammate: str
    verb: str
    names: list[str]

    def worded(self, to: Audience) -> str:
        order = labels.order(self.verb, self.names)
        return f'But "{order}" from {self.teammate} still stands, until they cancel it.'


class AnswerIsIn(Reply):
    """With no name it is a pass."""

    verb: str
    name: str

    def worded(self, to: Audience) -> str:
        return f"Your answer is in: {labels.order(self.verb, [self.name]) if self.name else 'pass'}."


class AnswerPrepared(Reply):
    # None if it lasts.
    phase: PhaseId | None
    passes: bool
    verb: str
    names: list[str]

    def worded(self, to: Audience) -> str:
        when = "Whenever you would be asked"
        if self.phase:
            when = f"If you would be asked during {labels.title(self.phase)}"
        return f"{when}, your answer is: {prepared_answer(self.passes, self.verb, self.names)}."


class AnswerWithdrawn(Reply):
    def worded(self, to: Audience) -> str:
        return "Your standing answer is withdrawn."


class RoleConfirmed(Reply):
    def worded(self, to: Audience) -> str:
        return "Thank you: your role is confirmed. Any order must wait until the match has begun."


class HasLeft(Reply):
    def worded(self, to: Audience) -> str:
        return "You have left, and will get no more PMs."


class LeavingNoted(Reply):
    def worded(self, to: Audience) -> str:
        return "The GM will replace or remove you. Until then you are still in the game."


class ChatPassedOn(Reply):
    def worded(self, to: Audience) -> str:
        return "Your message will be passed to your team."


class AnswerFollows(Reply):
    def worded(self, to: Audience) -> str:
        return "The answer follows in a PM of its own."


def prepared_answer(passes: bool, verb: str, names: list[str]) -> str:
    return "pass" if passes else " ".join([verb, *names])


A_POST_IS_COMING = "That was not entered, as the GM is about to post. Look again once the post is up."
NOT_OFFERED = "That was not entered. Choose from what the form offers, and fill in all of it."


def team_order(verb: str, names: list[str], doer: str) -> str:
    """How it stands, for a member who knows the others."""
    if not names:
        return ""
    by = f", and {doer} carries it out" if doer else ""
    return f"As things stand, your team's order is to {verb} {listing(names, 'or')}{by}."


def to_a_player(replies: Iterable[Reply | Refusal]) -> str:
    """It names no command and no screen."""
    return all_worded(replies, ANYONE)


def turned_down(words: str, why: Iterable[Reply | Refusal]) -> str:
    return f'"{shorten(tidy(words), LONGEST_QUOTED)}" was not entered. {to_a_player(why)}'
