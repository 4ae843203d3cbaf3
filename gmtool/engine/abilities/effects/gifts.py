"""Handing over an item at night. Any holder may, so no ruleset names this effect."""

from gmtool.engine.abilities.effects.effect import Action, Effect, Resolution, Stage
from gmtool.engine.journal import entries as e


class Give(Effect):
    word = "give"
    stage = Stage.AFTERMATH

    item: str = ""
    count: int = 1

    def describe(self) -> str:
        return "A gift lands at dawn, after all else, unless either of the two leaves that night."

    def apply(self, run: Resolution, action: Action) -> bool:
        given = sum(gift.count for gift in run.gifts if (gift.giver, gift.item) == (action.seat, self.item))
        if action.seat in run.leaving or action.target in run.leaving:
            action.say("It does not happen, as one of the two is gone.")
            return False
        if run.state.count_of(action.seat, self.item) < given + self.count:
            action.say("They no longer have that to give.")
            return False
        run.gifts.append(e.Passed(self.item, self.count, action.seat, action.target))
        return True
