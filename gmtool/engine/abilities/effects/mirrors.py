"""Players off whom actions bounce. It is the last thing that befalls an action, once nothing else can move it."""

from typing import Literal

from gmtool.engine import dice
from gmtool.engine.abilities.effects.effect import Action, Mirror, Passive, Resolution


class Reflect(Passive):
    word = "reflect"

    onto: Literal["sender", "anyone"] = "sender"

    def describe(self) -> str:
        return f"Whatever is aimed at them hits {'its sender' if self.onto == 'sender' else 'another player'}."

    def apply(self, run: Resolution, action: Action) -> bool:
        run.mirrors[action.seat] = Mirror(action, at_random=self.onto == "anyone")
        return False


def bounce(run: Resolution, action: Action) -> None:
    if run.mirrors and not action.fails:
        action.targets = tuple(_follow(run, action, target, in_earnest=True) for target in action.targets)


def would_hit(run: Resolution, action: Action, target: str) -> str:
    """It records nothing. The dice will fall the same way when it happens."""
    return _follow(run, action, target, in_earnest=False)


def _follow(run: Resolution, action: Action, target: str, in_earnest: bool) -> str:
    """Each mirror turns an action only once, so that it must come to rest."""
    if any(effect.moves_actions for effect in action.effects):
        return target
    state, passed = run.state, list[str]()
    while target in run.mirrors and target not in passed:
        mirror = run.mirrors[target]
        passed.append(target)
        options = [action.seat] if action.seat else list(action.voters)
        if mirror.at_random:
            options = [seat for seat in state.living() if seat not in passed]
        if options in ([], [target]):
            break
        purpose = f"{action.seat or action.team} {action.verb} off {target}"
        if len(options) == 1:
            target = options[0]
        elif in_earnest:
            target = run.roll(purpose, options)
        else:
            target = dice.pick(options, state.seed, state.phase.id, purpose)
        if in_earnest:
            mirror.action.worked = True
            action.say(f"It bounces off {mirror.action.who} onto {state.name_of(target)}.", mirror.action.rule)
    return target
