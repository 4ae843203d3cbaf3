"""Why a PM was not entered."""

from gmtool import remedies
from gmtool.engine.journal.reasons import Flaw, Obstacle
from gmtool.engine.phases import PhaseId
from gmtool.errors import Refusal
from gmtool.messages import Audience, Message
from gmtool.publish import labels
from gmtool.text import listing


class SenderIsOut(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("You are out of the game, and can no longer act.", "Thank you for playing.")


class OnlyAnswersStand(Refusal):
    def message(self, to: Audience) -> Message:
        how = to.either(terminal="Leave out --standing.", console="Untick “A standing answer”.")
        return Message("Only the answer to a question can be a standing one.", how)


class NotTakingOrders(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("No orders are being taken now.", "Send it when the next night is open.")


class SentTooLate(Refusal):
    def message(self, to: Audience) -> Message:
        remedy = "It counts only if the GM allows it"
        return Message(
            "That was sent after the deadline.", f"{remedy} (--late)." if to.is_at_a_terminal else f"{remedy}."
        )


class NotAnOption(Refusal):
    verb: str
    options: list[str]

    def message(self, to: Audience) -> Message:
        remedy = f'Send "{self.verb} NAME", with {listing(self.options, "or")}.'
        return Message("That is not one of the choices.", remedy)


class WorksByItself(Refusal):
    verb: str

    def message(self, to: Audience) -> Message:
        return Message(f'"{self.verb}" works by itself.', "There is nothing to send.")


class NoTieToSettle(Refusal):
    def message(self, to: Audience) -> Message:
        return Message("There is no tie to settle.", "You will be asked if there is one.")


class NotForTheSender(Refusal):
    pass


class PmInDoubt(NotForTheSender):
    reason: Flaw | Obstacle

    def message(self, to: Audience) -> Message:
        cause = f"It was not entered, as {self.reason.value}."
        return Message(cause, f"If it is genuine, {remedies.enter_the_pm(to)}.")


class SenderUnknown(NotForTheSender):
    # The player whose name it is close to, if any.
    alike: str

    def message(self, to: Audience) -> Message:
        whose = f"{self.alike}'s" if self.alike else "a player's"
        return Message("Its sender holds no seat.", f"If it is {whose}, {remedies.enter_the_pm(to)}.")


class SenderReplaced(NotForTheSender):
    holder: str

    def message(self, to: Audience) -> Message:
        return Message(f"Its sender has been replaced by {self.holder}.", "Their orders no longer count.")


class SentBeforePhase(NotForTheSender):
    phase: PhaseId

    def message(self, to: Audience) -> Message:
        remedy = f"To count it all the same, {remedies.enter_the_pm(to)}."
        return Message(f"It was sent before {labels.title(self.phase)} opened.", remedy)


class ReadBefore(NotForTheSender):
    def message(self, to: Audience) -> Message:
        return Message("It was read before.")
