"""Why an order is against the rules. Each rests only on what its sender knows, so it is safe to send back."""

from typing import Literal

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.messages import Audience, Message
from gmtool.text import listing

STILL_STANDS = "Any earlier order still stands."


class CannotUse(Refusal):
    verb: str


class NoUseLeft(CannotUse):
    def message(self, to: Audience) -> Message:
        return Message(f'There is no use of "{self.verb}" left.', STILL_STANDS)


class WrongPhase(CannotUse):
    by_day: bool
    at_night: bool

    def message(self, to: Audience) -> Message:
        when = "by day" if self.by_day else "at night"
        if self.by_day and self.at_night:
            when = "by day or at night"
        return Message(f'"{self.verb}" can be used only {when}.', STILL_STANDS)


class TooEarly(CannotUse):
    first_night: int

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.verb}" cannot be used before Night {self.first_night}.', STILL_STANDS)


class WrongNight(CannotUse):
    nights: Literal["odd", "even"]

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.verb}" can be used only on {self.nights} nights.', STILL_STANDS)


class NotThisNight(CannotUse):
    nights: tuple[int, ...]

    def message(self, to: Audience) -> Message:
        nights = listing(map(str, self.nights))
        return Message(f'"{self.verb}" can be used only on Night {nights}.', STILL_STANDS)


class MustRest(CannotUse):
    def message(self, to: Audience) -> Message:
        return Message(f'"{self.verb}" cannot be used twice running.', STILL_STANDS)


class UsedToday(CannotUse):
    def message(self, to: Audience) -> Message:
        return Message(f'"{self.verb}" can be used only once a day.', "Wait for the next day.")


class PowerIsGone(CannotUse):
    def message(self, to: Audience) -> Message:
        return Message(f'"{self.verb}" no longer works.', STILL_STANDS)


class NobodyIsOut(CannotUse):
    def message(self, to: Audience) -> Message:
        return Message(f'"{self.verb}" names a player who is out, and nobody is yet.', "Wait for a later night.")


class NotAChoice(Refusal):
    verb: str
    names: int
    left: list[str]

    def message(self, to: Audience) -> Message:
        remedy = f'Send it like "{self.verb}{" NAME" * self.names} {self.left[0]}". {STILL_STANDS}'
        return Message(
            f'"{self.verb}" needs one of the choices that you have left: {listing(self.left, "or")}.', remedy
        )


class MessageMissing(Refusal):
    verb: str
    names: int

    def message(self, to: Audience) -> Message:
        remedy = f'Send it like this: {self.verb}{" NAME" * self.names} "your message". {STILL_STANDS}'
        return Message(f'"{self.verb}" needs a message.', remedy)


class MessageTooLong(Refusal):
    def message(self, to: Audience) -> Message:
        return Message(f"That message is over {limits.LETTER_CHARS:,} characters long.", f"Shorten it. {STILL_STANDS}")


class MustAct(Refusal):
    verb: str

    def message(self, to: Audience) -> Message:
        return Message(f'You may not pass on "{self.verb}".', "Choose a player, or dice will.")


class CannotTarget(Refusal):
    verb: str
    name: str


class TargetIsOut(CannotTarget):
    def message(self, to: Audience) -> Message:
        another = f"Choose another player. {STILL_STANDS}"
        return Message(f"{self.name} is out of the game.", another)


class TargetIsIn(CannotTarget):
    def message(self, to: Audience) -> Message:
        return Message(f"{self.name} is still in the game.", f"Choose a player who is out. {STILL_STANDS}")


class TargetIsSelf(CannotTarget):
    def message(self, to: Audience) -> Message:
        another = f"Choose another player. {STILL_STANDS}"
        return Message(f"You cannot {self.verb} yourself.", another)


class TargetIsTeammate(CannotTarget):
    def message(self, to: Audience) -> Message:
        another = f"Choose another player. {STILL_STANDS}"
        return Message(f"You cannot {self.verb} {self.name}, who is on your team.", another)


class TargetRepeated(CannotTarget):
    def message(self, to: Audience) -> Message:
        another = f"Choose another player. {STILL_STANDS}"
        return Message(f"You cannot {self.verb} {self.name} on two nights running.", another)


class SameTargetTwice(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("That order needs two different players.", "Choose again.")


class NoAbstaining(Refusal):
    verb: str

    def message(self, to: Audience) -> Message:
        remedy = f'Send "{self.verb} NAME". {STILL_STANDS}'
        return Message(f'Nobody on your team may pass on "{self.verb}".', remedy)


class NoUnvoting(Refusal):
    verb: str

    def message(self, to: Audience) -> Message:
        remedy = f'To change it, send "{self.verb} NAME". {STILL_STANDS}'
        return Message(f'A choice for your team\'s "{self.verb}" cannot be withdrawn.', remedy)


class TeamHasLocked(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("A majority of the team has already locked its choice.", "It does not count.")


class NightHasEnded(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("It was sent after the night had ended.", "It does not count.")
