"""Effects on what the thread is told of a player."""

from gmtool.engine.abilities import story
from gmtool.engine.abilities.effects.effect import Action, Effect, Passive, Resolution, Stage
from gmtool.engine.journal import entries as e


class Announce(Passive):
    word = "announce"
    stage = Stage.AFTERMATH

    # What the thread is told that they are.
    says: str = ""

    def describe(self) -> str:
        return "The GM names them, and their team, in the thread."

    def apply(self, run: Resolution, action: Action) -> bool:
        if run.state.seats[action.seat].announced or not run.can_learn(action.seat):
            return False
        run.record(e.Confirmed(action.seat, self.says, action.team))
        action.say(f"{action.who} is named in the thread.")
        return True


class Clean(Effect):
    word = "clean"
    stage = Stage.AFTERMATH

    learns_role: bool = True

    @property
    def needs_people(self) -> bool:
        return True

    def describe(self) -> str:
        learns = ", and they are told the role" if self.learns_role else ""
        return f"If the target dies that night, the reveal shows nothing{learns}."

    def apply(self, run: Resolution, action: Action) -> bool:
        state, target = run.state, action.target
        if target not in run.leaving:
            return False
        for place, entry in enumerate(run.entries):
            if isinstance(entry, e.Removed) and entry.seat == target:
                run.entries[place] = e.Removed(target, entry.tag)
        action.say(f"The reveal of {run.who(target)} shows nothing.")
        if self.learns_role and run.can_learn(action.seat) and not state.phase.dictated.get(action.seat):
            role = state.rules.roles[state.rules.as_told(state.seats[target].role)]
            # The morning post shows whose reveal was hidden, so this name gives no swap away.
            run.record(e.Learned(action.seat, action.verb, "role", (target,), role.name))
        return True


class Foresee(Effect):
    word = "foresee"
    stage = Stage.MARK

    def describe(self) -> str:
        return "When they leave the game, the role of their last target is made public."

    def apply(self, run: Resolution, action: Action) -> bool:
        run.record(e.Assigned(action.seat, action.verb, action.target))
        return True

    def when_its_player_leaves(self, run: Resolution, seat: str, verb: str) -> None:
        state = run.state
        tonight = [
            each for each in run.entries if isinstance(each, e.Assigned) and (each.seat, each.verb) == (seat, verb)
        ]
        target = tonight[0].target if tonight else state.seats[seat].assigned.get(verb)
        if target and not state.seats[target].exposed:
            run.record(e.Exposed(target, state.rules.as_told(state.seats[target].role)))
            run.narrate(story.Said(f"{run.who(seat)} leaves, and so {run.who(target)} is revealed.", self.describe()))
