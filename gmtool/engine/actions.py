"""Natural Action Resolution: settles swaps, blocks and redirects, each before whatever it can change."""

from dataclasses import dataclass, field

from gmtool.engine.entries import Question
from gmtool.engine.resolution import Resolution
from gmtool.rules.schema import Ability, Effect

# In a true loop, and only there, this order decides.
CHANGERS: tuple[Effect, ...] = ("swap", "block", "redirect")
TOGETHER = "together"


@dataclass(eq=False)
class Action:
    """An order being carried out: by a seat, or with no seat by a whole team."""

    seat: str
    team: str
    who: str
    verb: str
    ability: Ability
    chosen: tuple[str, ...]
    targets: tuple[str, ...]
    unstoppable: bool = False
    unseen: bool = False
    blocked: bool = False
    worked: bool = False
    notes: list[str] = field(default_factory=list)

    def does(self, effect: Effect) -> bool:
        return effect in self.ability.effects and not self.blocked


def settle_changers(run: Resolution, actions: list[Action]) -> set[str]:
    """Leaves each action with its true targets, or blocked, and gives the seats that were blocked."""
    unsettled, blocked = list(actions), set[str]()
    while changers := [action for action in unsettled if any(action.does(effect) for effect in CHANGERS)]:
        first = _next_to_settle(run, changers)
        together = len(first) > 1
        if not together:
            unsettled.remove(first[0])
        for action in first:
            if action.does("swap"):
                _swap(run, action, unsettled)
            if action.does("redirect"):
                _redirect(run, action, unsettled)
            if together or action.does("block"):
                blocked.add(action.targets[0])
                _block(action, unsettled)
            action.worked = True
        unsettled = [action for action in unsettled if action not in first]
    return blocked


def _next_to_settle(run: Resolution, changers: list[Action]) -> list[Action]:
    reach = {action: _reach(action, changers) for action in changers}
    ahead = {b: {a for a in changers if a is not b and _can_change(a, b, reach)} for b in changers}
    if free := [action for action in changers if not ahead[action]]:
        return free[:1]
    for middle in changers:
        for action in changers:
            if middle in ahead[action]:
                ahead[action] |= ahead[middle]
    # A loop that nothing outside it can change.
    loop = next(ahead[a] for a in changers if all(a in ahead[other] for other in ahead[a]))
    rank = {a: min(at for at, effect in enumerate(CHANGERS) if a.does(effect)) for a in changers if a in loop}
    tied = [action for action in rank if rank[action] == min(rank.values())]
    if len(tied) == 1:
        tied[0].notes.append(f"It goes first in a loop, by the order {', '.join(CHANGERS)}.")
        return tied
    seats = tuple(dict.fromkeys(action.seat for action in tied))
    all_blocks = all(action.does("block") for action in tied)
    choice = run.ask(Question("loop", "", "", (*seats, TOGETHER) if all_blocks else seats))
    if all_blocks and choice in ("", TOGETHER):
        return tied
    choice = choice or run.roll("loop", seats)
    first = next(action for action in tied if action.seat == choice)
    first.notes.append("It goes first in a loop.")
    return [first]


def _reach(action: Action, changers: list[Action]) -> set[str]:
    """Everyone whom an action might end up aimed at."""
    others = [other for other in changers if other is not action]
    reach = set(action.targets)
    reach |= {o.targets[1] for o in others if o.does("redirect") and o.targets[0] == action.seat}
    for _ in others:
        reach |= {t for o in others if o.does("swap") and reach & set(o.targets) for t in o.targets}
    return reach


def _can_change(changer: Action, action: Action, reach: dict[Action, set[str]]) -> bool:
    if changer.does("swap"):
        return bool(set(changer.targets) & reach[action])
    if changer.does("redirect"):
        return action.seat == changer.targets[0] or action.seat in reach[changer] - set(changer.targets)
    return action.seat in reach[changer] and not action.unstoppable


def _aim(run: Resolution, changer: Action, action: Action, targets: tuple[str, ...]) -> None:
    if targets != action.targets:
        action.targets = targets
        action.notes.append(f"{changer.who} turns it onto {' and '.join(run.state.names_of(targets))}.")


def _swap(run: Resolution, swap: Action, actions: list[Action]) -> None:
    one, other = swap.targets
    for action in actions:
        _aim(run, swap, action, tuple({one: other, other: one}.get(target, target) for target in action.targets))


def _redirect(run: Resolution, redirect: Action, actions: list[Action]) -> None:
    for action in actions:
        if action.seat == redirect.targets[0]:
            _aim(run, redirect, action, (redirect.targets[1], *action.targets[1:]))


def _block(block: Action, actions: list[Action]) -> None:
    for action in actions:
        if action.seat == block.targets[0] and not action.blocked:
            action.blocked = not action.unstoppable
            action.notes.append(f"{block.who} {'blocks' if action.blocked else 'cannot block'} it.")
