"""Effects on the day: who may talk, who can be voted for, and whether there is one."""

from gmtool.engine.abilities.effects.effect import Action, Effect, Passive, Resolution, Stage
from gmtool.engine.abilities.triggers import DayOrder, Parting
from gmtool.engine.journal import entries as e


class Talk(Passive):
    """gmtool holds no chat, so all that it does is remind the GM when this ends."""

    word = "talk"

    def describe(self) -> str:
        return "Lets their team talk by day."

    def apply(self, run: Resolution, action: Action) -> bool:
        return False


class Challenge(Effect):
    word = "challenge"
    stage = Stage.AFTERMATH
    triggers = (DayOrder,)

    def describe(self) -> str:
        return "The votes are dropped, and only they and their target can be voted for that day."

    def apply(self, run: Resolution, action: Action) -> bool:
        if action.target == action.seat:
            action.say("Nobody can be set against themselves, so nothing comes of it.")
            return False
        run.record(e.Narrowed((action.seat, action.target)))
        action.say("The votes are dropped, and only those two can be voted for.")
        return True


class SkipDay(Effect):
    word = "skip-day"
    stage = Stage.AFTERMATH
    triggers = (Parting,)
    targets = 0

    def describe(self) -> str:
        return "The next day is skipped."

    def apply(self, run: Resolution, action: Action) -> bool:
        if run.state.rules.night.skipped:
            return False
        run.record(e.Skipped())
        action.say(f"{action.who} is gone, so the next day is skipped.")
        return True
