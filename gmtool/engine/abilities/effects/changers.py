"""Natural Action Resolution: each action that changes others is settled before whatever it can change."""

from typing import ClassVar

from gmtool.engine.abilities import story
from gmtool.engine.abilities.effects import mirrors
from gmtool.engine.abilities.effects.effect import Action, Effect, Resolution, Stage
from gmtool.engine.journal.entries import Question
from gmtool.text import without_repeats

# The GM's answer that lets a loop of blocks all work.
TOGETHER = "together"
# Everyone whom each action might end up aimed at.
Reach = dict[Action, set[str]]


class Changer(Effect):
    """An effect on other actions. Its `apply` changes those in `run.unsettled()`."""

    # In a loop of these alone, all can work at once.
    works_together: ClassVar[bool] = False

    def can_change(self, action: Action, other: Action, reach: Reach) -> bool:
        raise NotImplementedError

    def may_turn_onto(self, action: Action, other: Action, aimed_at: set[str]) -> set[str]:
        """Whom it might aim `other` at, if that may be aimed at any of `aimed_at`."""
        return set()


def _changers(action: Action) -> list[Changer]:
    if action.fails:
        return []
    return [effect for effect in action.effects if isinstance(effect, Changer)]


def settle(run: Resolution) -> None:
    """Leaves each action with its true targets, or blocked."""
    while waiting := [action for action in run.unsettled() if _changers(action)]:
        first = _next_to_settle(run, waiting)
        for action in first:
            mirrors.bounce(run, action)
            run.check(action)
        # One that goes alone cannot change itself. Those that go together change one another, and still work.
        if len(first) == 1:
            first[0].settled = True
        effects = {action: _changers(action) for action in first}
        for action in first:
            for effect in effects[action]:
                if effect.apply(run, action):
                    action.worked = True
        for action in first:
            action.settled = True
    for action in run.unsettled():
        mirrors.bounce(run, action)
        run.check(action)


def _next_to_settle(run: Resolution, waiting: list[Action]) -> list[Action]:
    if len(waiting) == 1:
        return waiting
    reach = {action: _reach(action, waiting) for action in waiting}
    for action in waiting if run.mirrors else ():
        reach[action] |= {mirrors.would_hit(run, action, target) for target in reach[action]}
    for action in waiting:
        # One that is sure to fail can change nothing, and so is in no loop.
        if reach[action] == set(action.targets) and any(shelter.stops(action) for shelter in run.shelters):
            run.check(action)
            return []
    ahead_of = {action: _could_change(action, waiting, reach) for action in waiting}
    for action in waiting:
        if not ahead_of[action]:
            return [action]
    return _break_loop(run, _closed_loop(waiting, ahead_of))


def _reach(action: Action, waiting: list[Action]) -> set[str]:
    others = [other for other in waiting if other is not action]
    reach = set(action.targets)
    # One change can lead to another, so each gets as many turns as there are changers.
    for _ in others:
        for other in others:
            for effect in _changers(other):
                reach |= effect.may_turn_onto(other, action, reach)
    return reach


def _could_change(action: Action, waiting: list[Action], reach: Reach) -> set[Action]:
    others = [other for other in waiting if other is not action]
    return {other for other in others if any(effect.can_change(other, action, reach) for effect in _changers(other))}


def _closed_loop(waiting: list[Action], ahead_of: dict[Action, set[Action]]) -> list[Action]:
    """Actions that can all change one another, at some remove, and that nothing else can change."""
    for middle in waiting:
        for action in waiting:
            if middle in ahead_of[action]:
                ahead_of[action] |= ahead_of[middle]
    for action in waiting:
        if all(action in ahead_of[other] for other in ahead_of[action]):
            return [other for other in waiting if other in ahead_of[action]]
    raise AssertionError("every action waits for another, so there is a loop")


def _earliest_stage(action: Action) -> Stage:
    return min(effect.stage for effect in _changers(action))


def _break_loop(run: Resolution, loop: list[Action]) -> list[Action]:
    earliest = min(_earliest_stage(action) for action in loop)
    tied = [action for action in loop if _earliest_stage(action) == earliest]
    tied = [action for action in tied if action.terms.goes_first] or tied
    if len(tied) == 1:
        tied[0].details.append(story.FirstInLoop(by_stage=not tied[0].terms.goes_first))
        return tied
    seats = tuple(without_repeats(action.seat for action in tied))
    together = all(any(effect.works_together for effect in _changers(action)) for action in tied)
    choice = run.ask(Question("loop", "", "", (*seats, TOGETHER) if together else seats))
    if together and choice in ("", TOGETHER):
        return tied
    seat = choice or run.roll("loop", seats)
    first = next(action for action in tied if action.seat == seat)
    first.details.append(story.FirstInLoop(by_stage=False))
    return [first]
