"""Effects that turn other actions onto other players."""

from gmtool.engine.abilities.effects.changers import Changer, Reach
from gmtool.engine.abilities.effects.effect import Action, Resolution, Stage


class Mover(Changer):
    moves_actions = True


def _turn(run: Resolution, changer: Action, action: Action, targets: tuple[str, ...]) -> None:
    if targets != action.targets and not action.drawn:
        action.targets = targets
        action.say(f"{changer.who} turns it onto {' and '.join(run.state.names_of(targets))}.", changer.rule)


class Swap(Mover):
    word = "swap"
    stage = Stage.SWAP
    targets = 2

    def describe(self) -> str:
        return "Swaps two players: actions aimed at either hit the other."

    def apply(self, run: Resolution, action: Action) -> bool:
        first, second = action.targets
        swapped = {first: second, second: first}
        for other in run.unsettled():
            _turn(run, action, other, tuple(swapped.get(target, target) for target in other.targets))
        return True

    def can_change(self, action: Action, other: Action, reach: Reach) -> bool:
        return not reach[other].isdisjoint(action.targets)

    def may_turn_onto(self, action: Action, other: Action, aimed_at: set[str]) -> set[str]:
        return set() if aimed_at.isdisjoint(action.targets) else set(action.targets)


class Redirect(Mover):
    word = "redirect"
    stage = Stage.REDIRECT
    targets = 2

    def describe(self) -> str:
        return "Turns one player's actions onto a second."

    def apply(self, run: Resolution, action: Action) -> bool:
        puppet, onto = action.targets
        for other in run.unsettled():
            if other.seat == puppet and other.targets:
                _turn(run, action, other, (onto, *other.targets[1:]))
        return True

    def can_change(self, action: Action, other: Action, reach: Reach) -> bool:
        puppet, _ = action.targets
        turned_onto = reach[action] - set(action.targets)
        return bool(other.targets) and (other.seat == puppet or other.seat in turned_onto)

    def may_turn_onto(self, action: Action, other: Action, aimed_at: set[str]) -> set[str]:
        puppet, onto = action.targets
        return {onto} if other.seat == puppet else set()


class Deflect(Mover):
    word = "deflect"
    stage = Stage.SWAP
    targets = 2

    def describe(self) -> str:
        return "Turns whatever is aimed at one player onto a second."

    def apply(self, run: Resolution, action: Action) -> bool:
        spared, onto = action.targets
        for other in run.unsettled():
            _turn(run, action, other, tuple(onto if target == spared else target for target in other.targets))
        return True

    def can_change(self, action: Action, other: Action, reach: Reach) -> bool:
        spared, _ = action.targets
        turned_onto = reach[action] - set(action.targets)
        return not reach[other].isdisjoint({spared, *turned_onto})

    def may_turn_onto(self, action: Action, other: Action, aimed_at: set[str]) -> set[str]:
        spared, onto = action.targets
        return {onto} if spared in aimed_at else set()


class Attract(Mover):
    """What it has drawn stays drawn, so it wins over a swap or a redirect whichever is settled first."""

    word = "attract"
    stage = Stage.SWAP
    targets = 0

    def describe(self) -> str:
        return "Draws every other order with one target onto themselves."

    def apply(self, run: Resolution, action: Action) -> bool:
        for other in filter(_can_be_drawn, run.unsettled()):
            _turn(run, action, other, (action.seat,))
            other.drawn = True
        return True

    def can_change(self, action: Action, other: Action, reach: Reach) -> bool:
        is_a_rival = any(isinstance(effect, Attract) for effect in other.effects)
        return is_a_rival or (_can_be_drawn(other) and other.target != action.seat)

    def may_turn_onto(self, action: Action, other: Action, aimed_at: set[str]) -> set[str]:
        return {action.seat} if _can_be_drawn(other) else set()


def _can_be_drawn(action: Action) -> bool:
    return len(action.targets) == 1 and not action.drawn
