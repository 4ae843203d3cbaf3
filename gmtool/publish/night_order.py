"""For a reviewer: the order of a setup's night, and the pairs of its roles whose meeting needs a ruling."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.effects import (
    catalogue,
    defences,
    inquiries,
    marks,
    mirrors,
    movers,
    protections,
    reveals,
    visits,
)
from gmtool.engine.abilities.effects.effect import Effect, Stage
from gmtool.rules.schema import Role, Rules
from gmtool.text import without_repeats
from gmtool.values import Value

STAGES = {
    Stage.FIRST: "What nothing can change",
    Stage.SWAP: "Swaps, and what else moves actions",
    Stage.BLOCK: "Blocks",
    Stage.REDIRECT: "Redirects",
    Stage.MARK: "What is put on a player",
    Stage.UNMARK: "What takes that off",
    Stage.BACKFIRE: "Protection that was not needed",
    Stage.SHIELD: "Protection",
    Stage.INTERCEPT: "Those who step in the way",
    Stage.REMOVE: "Kills, which land together",
    Stage.CONVERT: "Conversions",
    Stage.AFTERMATH: "Messages and the like",
    Stage.MISLEAD: "Frames",
    Stage.LEARN: "Results",
}


class Turn(Value):
    stage: str
    # Each is a role's name with its verb.
    roles: list[str]


class Meeting(Value):
    first: str
    second: str
    ruling: str


class _Power(NamedTuple):
    role: Role
    owned: list[Ability]

    def has(self, *kinds: type[Effect]) -> bool:
        return any(isinstance(effect, kinds) for ability in self.owned for effect in ability.effects)

    def learns(self, *what: str) -> bool:
        effects = [effect for ability in self.owned for effect in ability.effects]
        return any(isinstance(effect, inquiries.Learn) and effect.learns in what for effect in effects)

    @property
    def is_unstoppable(self) -> bool:
        return self.role.unstoppable or any(ability.unstoppable for ability in self.owned)

    @property
    def is_unseen(self) -> bool:
        return self.role.unseen or any(ability.unseen for ability in self.owned)

    @property
    def dooms(self) -> bool:
        return any(isinstance(effect, marks.Mark) and effect.fatal for each in self.owned for effect in each.effects)

    def fools(self, sight: str) -> bool:
        return bool(self.role.appears_as) and sight in self.role.appears_to


Test = Callable[[_Power], bool]


def _with(*kinds: type[Effect]) -> Test:
    return lambda power: power.has(*kinds)


BLOCKS = _with(defences.Block)
TURNS = _with(movers.Mover)
PROTECTS = _with(protections.Shield, protections.Intercept, defences.Withstand)
RULINGS: list[tuple[Test, Test, str]] = [
    (BLOCKS, BLOCKS, "A block of the blocker goes first. If they block each other, both blocks work."),
    (BLOCKS, TURNS, "Whichever can change the other goes first. In a loop, a swap goes first, then a block."),
    (TURNS, TURNS, "Whichever can change the other goes first. A loop that matters is put to the GM."),
    (BLOCKS, _with(protections.Shield, protections.Intercept), "A blocked protection fails."),
    (BLOCKS, _with(inquiries.Inquiry), 'A blocked player is told "no result".'),
    (TURNS, _with(inquiries.Inquiry), "A result is of the new target, under the name that its player chose."),
    (
        _with(protections.Shield),
        _with(protections.Intercept),
        "The protection comes first, so nobody steps in the way.",
    ),
    (lambda power: power.is_unstoppable, PROTECTS, "The kill cannot be stopped, and lands."),
    (lambda power: power.is_unstoppable, BLOCKS, "The kill cannot be blocked."),
    (lambda power: power.fools("team"), lambda power: power.learns("team"), "The test is fooled."),
    (lambda power: power.fools("role"), lambda power: power.learns("role", "bare-role"), "It is fooled."),
    (_with(inquiries.Misleading), lambda power: power.learns("team"), "That night's test is misled."),
    (lambda power: power.is_unseen, lambda power: power.learns("visits", "visitors"), "The visit does not show."),
    (BLOCKS, lambda power: power.learns("visits", "visitors"), "A blocked action is no visit."),
    (_with(catalogue.Convert), _with(inquiries.Inquiry), "A result shows the new role. The converted get none."),
    (TURNS, _with(mirrors.Reflect), "An action is moved first, and bounces off where it ends up."),
    (_with(mirrors.Reflect), _with(mirrors.Reflect), "Each turns an action only once, so it comes to rest."),
    (_with(marks.SetOff), PROTECTS, "No protection stops it."),
    (lambda power: power.dooms, PROTECTS, "No protection stops that death."),
    (_with(marks.Mark), _with(marks.Unmark), "What is put on is taken off that same night, if both act."),
    (_with(reveals.Clean), lambda power: power.learns("true-role"), "The hidden role is still learned."),
    (_with(visits.ByHand), lambda power: power.has(defences.Block, movers.Swap), "The GM must rule on it."),
]


def _powers(rules: Rules, roles: Iterable[str]) -> list[_Power]:
    owned = abilities.compose(rules).of_roles
    return [_Power(rules.roles[key], list(owned[key].values())) for key in roles]


def turns(rules: Rules, roles: Iterable[str]) -> list[Turn]:
    at: dict[Stage, list[str]] = {stage: [] for stage in Stage}
    for power in _powers(rules, roles):
        for ability in [each for each in power.owned if each.trigger.works_in("night")]:
            for effect in ability.effects:
                at[effect.stage].append(f"{power.role.name} ({ability.verb})")
    return [Turn(STAGES[stage], without_repeats(names)) for stage, names in at.items() if names]


def meetings(rules: Rules, roles: Iterable[str]) -> list[Meeting]:
    powers, found = _powers(rules, roles), list[Meeting]()
    for is_first, is_second, ruling in RULINGS:
        for first, second in product(filter(is_first, powers), filter(is_second, powers)):
            names = first.role.name, second.role.name
            if first is not second and not {Meeting(*names, ruling), Meeting(names[1], names[0], ruling)} & set(found):
                found.append(Meeting(*names, ruling))
    return found
