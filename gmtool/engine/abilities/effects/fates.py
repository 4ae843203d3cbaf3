"""Effects that bring a player back, change what they are, or give them a win of their own."""

from gmtool.engine.abilities.effects.effect import Action, Effect, Passive, Resolution, Stage
from gmtool.engine.journal import entries as e
from gmtool.rules.schema import BY_VOTE


class Revive(Effect):
    word = "revive"
    stage = Stage.AFTERMATH

    def describe(self) -> str:
        return "Brings a player who is out back at dawn."

    def apply(self, run: Resolution, action: Action) -> bool:
        if not run.state.seats[action.target].out or e.Returned(action.target) in run.entries:
            return False
        run.record(e.Returned(action.target))
        action.say(f"{run.who(action.target)} is back in the game.")
        return True


class Remember(Effect):
    word = "remember"
    stage = Stage.CONVERT

    def describe(self) -> str:
        return "Takes a player's role and team."

    def apply(self, run: Resolution, action: Action) -> bool:
        if not run.can_learn(action.seat):
            return False
        run.converts[action.seat] = run.state.seats[action.target].role
        action.say(f"{action.who} becomes: {run.state.role(action.target).name}.")
        return True


class Strip(Effect):
    """It works from dawn, so its target still acts and learns that night."""

    word = "strip"
    stage = Stage.AFTERMATH

    says: str = ""

    def describe(self) -> str:
        return "From dawn, the target keeps only their team and its orders."

    def apply(self, run: Resolution, action: Action) -> bool:
        if not run.can_learn(action.target) or action.target in run.stripped:
            return False
        run.stripped[action.target] = action
        if self.says:
            run.tell(action, action.target, self.says)
        return True


class Hound(Passive):
    """Its player is given a target at the start, by `engine/quarries.py`."""

    word = "hound"

    def describe(self) -> str:
        return "Is told a target, and wins if that player is voted out while they live."

    def apply(self, run: Resolution, action: Action) -> bool:
        return False

    def when_one_leaves(self, run: Resolution, action: Action, seat: str) -> None:
        held = run.state.seats[action.seat]
        if seat == held.assigned.get(action.verb) and run.leaving[seat] == BY_VOTE and not held.credited:
            run.record(e.Credited(action.seat))
            action.say(f"{action.who} wins, as {run.state.name_of(seat)} is voted out.")
