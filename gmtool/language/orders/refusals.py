"""What cannot be read as an order. These are fit to send back."""

from enum import Enum

from gmtool.engine.abilities.orders import Order
from gmtool.errors import Refusal
from gmtool.messages import Audience, Message
from gmtool.text import listing, sentences, shorten
from gmtool.values import Value

LONGEST_NAME = 40


class Form(Value):
    """An order as it should be sent: a verb, and so many names."""

    verb: str
    names: int
    # What stands for a message or a choice after them.
    then: str = ""


class Hint(Value):
    """What the player can send now."""

    forms: list[Form]
    may_pass: bool

    @property
    def text(self) -> str:
        if not self.forms:
            return "You have nothing to send now."
        forms = [form.verb + " NAME" * form.names + form.then for form in self.forms]
        if self.may_pass:
            forms.append("pass")
        in_quotes = [f'"{form}"' for form in forms]
        return f"Send {listing(in_quotes, 'or')}."


class NotAnOrder(Refusal):
    hint: Hint
    # What the GM may find it to mean.
    likely = tuple[Order, ...]()


class TooLong(NotAnOrder):
    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message("That is too long to be an order.", hint)


class Unfirm(Enum):
    QUESTION = "That reads as a question, not a firm order."
    CONDITION = "That has a condition, so it is not a firm order."
    LATER = "That reads as a plan for later, not an order for now."
    EARLIER = "That reads as being about the past, not an order for now."
    UNDECIDED = "That reads as undecided, not a firm order."
    TEAM_TALK = "That reads as talk with another player, or about one, not your own order."
    TAKEN_BACK = "That reads as taking the order back."


class NotFirm(NotAnOrder):
    how: Unfirm

    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message(self.how.value, hint)


class OnlyAPleasantry(NotAnOrder):
    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message("There is no order in that.", hint)


class OnlyAQuestion(NotAnOrder):
    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message("That is a question, which the GM will answer.", hint)


class TwoTargets(NotAnOrder):
    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message("That gives the same order more than one target.", hint)


class Negated(NotAnOrder):
    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message("That says what not to do.", f'{hint} To withdraw an order, send "cancel".')


class YesOrNo(NotAnOrder):
    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message("That could be a yes or a no.", hint)


class NamesMissing(NotAnOrder):
    wanted: int

    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message(f"That order needs {'a name' if self.wanted == 1 else 'two names'}.", hint)


class UnclearName(NotAnOrder):
    typed: str
    candidates: list[str]

    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        guess = f"Did you mean {listing(self.candidates, 'or')}?" if self.candidates else ""
        cause = f'"{shorten(self.typed, LONGEST_NAME)}" is not clearly one player.'
        return Message(cause, sentences(guess, hint))


class TakenBack(NotAnOrder):
    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message("That names more players than the order takes, or takes it back.", hint)


class NotTheirVerb(NotAnOrder):
    verb: str

    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message(f'You have no order called "{self.verb}".', hint)


class NoOrderInIt(NotAnOrder):
    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message("No order can be read in that.", hint)


class NameAlone(NotAnOrder):
    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message("A name alone could mean more than one order.", hint)


class NoOrderTaken(NotAnOrder):
    def message(self, to: Audience) -> Message:
        hint = self.hint.text
        return Message("No order is being taken.", hint)
