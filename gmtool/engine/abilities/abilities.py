"""An ability is a trigger, conditions, limits and effects, composed from one flat table of a ruleset."""

import dataclasses
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from gmtool.engine.abilities.conditions import CONDITIONS, Condition, Limits
from gmtool.engine.abilities.effects.catalogue import EFFECTS
from gmtool.engine.abilities.effects.effect import Effect
from gmtool.engine.abilities.parts import Part
from gmtool.engine.abilities.terms import Terms
from gmtool.engine.abilities.triggers import TRIGGERS, Always, DayOrder, NightOrder, Parting, Trigger, Visited
from gmtool.engine.journal.state import State
from gmtool.errors import Fault, Faults, Key, NotAllowed, UnknownKey
from gmtool.records import TomlTable, build
from gmtool.rules.schema import DEFAULT_TAG, Poll, Rules

P = TypeVar("P", bound=Part)
EFFECTS_BY_WORD = {effect.word: effect for effect in EFFECTS}
LAST_ORDER_STANDS = Poll(needs="last")


class Outline(Part):
    """The keys that belong to no one part."""

    about: str = ""
    also: tuple[str, ...] = ()
    when: str = NightOrder.word
    effects: tuple[str, ...] = ()
    tag: str = DEFAULT_TAG
    unstoppable: bool = False
    unseen: bool = False


class Lent(NamedTuple):
    item: str
    # As the item's role has it. Its holder may have to use another.
    verb: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Ability:
    verb: str
    # Other verbs that mean the same.
    also: tuple[str, ...]
    about: str
    trigger: Trigger
    conditions: tuple[Condition, ...]
    limits: Limits
    terms: Terms
    effects: tuple[Effect, ...]
    # What kind of attack it is, for protection and immunity.
    tag: str
    unstoppable: bool
    unseen: bool
    # Set if it comes with an item.
    lent: Lent | None = None

    @cached_property
    def is_night_order(self) -> bool:
        return isinstance(self.trigger, NightOrder)

    @cached_property
    def is_day_order(self) -> bool:
        return isinstance(self.trigger, DayOrder)

    @cached_property
    def in_force(self) -> tuple[Condition, ...]:
        return tuple(condition for condition in self.conditions if condition.is_in_force)

    @cached_property
    def poll(self) -> Poll | None:
        """How the team decides, if it is the team's to send."""
        return self.trigger.poll if isinstance(self.trigger, NightOrder) else None

    @property
    def cancels(self) -> tuple[str, ...]:
        return self.trigger.cancels if isinstance(self.trigger, NightOrder) else ()

    @cached_property
    def targets(self) -> int:
        """How many players an order for it names."""
        return max((effect.targets for effect in self.effects), default=1)

    @cached_property
    def takes(self) -> str:
        """What an order for it gives beside its targets: a message, a choice, or nothing."""
        return next((effect.takes for effect in self.effects if effect.takes), "")

    @property
    def choices(self) -> list[str]:
        return [choice for effect in self.effects for choice in effect.choices]

    @property
    def then(self) -> str:
        """What stands for that after the names, where a player is shown how to send it."""
        return {"": "", "message": " MESSAGE", "choice": " CHOICE"}[self.takes]

    def has(self, effect: type[Effect]) -> bool:
        return any(isinstance(each, effect) for each in self.effects)

    @property
    def works_by_itself(self) -> bool:
        """Whether its player never has anything to send."""
        if not isinstance(self.trigger, Parting):
            return isinstance(self.trigger, Always | Visited)
        return self.trigger.aim != "asked" or not any(effect.targets for effect in self.effects)

    @property
    def is_asked(self) -> bool:
        """Whether its player sends it in answer to a question."""
        return not (self.is_night_order or self.is_day_order or self.works_by_itself)

    def displaces(self, other: "Ability") -> bool:
        """Whether an order for it takes the place of its player's order for the other."""
        terms, others = self.terms, other.terms
        if terms.alone or others.alone or (terms.one_of and terms.one_of == others.one_of):
            return True
        return (terms.in_place_of or self.verb) == (others.in_place_of or other.verb)

    @property
    def parts(self) -> list[Part]:
        return [self.trigger, *self.conditions, self.limits, self.terms, *self.effects]


@dataclass(frozen=True)
class Composed:
    """All of a ruleset's abilities, each by its verb."""

    of_teams: dict[str, dict[str, Ability]]
    # A role's own, and those together with its team's.
    own: dict[str, dict[str, Ability]]
    of_roles: dict[str, dict[str, Ability]]
    # Keys that could not be read, and were left at their defaults.
    faults: list[Fault]

    @cached_property
    def has_day_orders(self) -> bool:
        return any(ability.is_day_order for ability in self.every())

    @cached_property
    def by_trigger(self) -> dict[type[Trigger], dict[str, list[Ability]]]:
        """And then by role."""
        found: dict[type[Trigger], dict[str, list[Ability]]] = {trigger: {} for trigger in TRIGGERS.values()}
        for role, owned in self.of_roles.items():
            for ability in owned.values():
                found[type(ability.trigger)].setdefault(role, []).append(ability)
        return found

    def every(self) -> list[Ability]:
        owners = [*self.of_teams.values(), *self.own.values()]
        return [ability for owned in owners for ability in owned.values()]


def of_seat(state: State, seat: str) -> dict[str, Ability]:
    """Its role's, and those that its items lend."""
    held = state.seats[seat]
    owned = compose(state.rules).of_roles[held.role]
    if held.uses and 0 in held.uses.values():
        # A role whose own way of sending its team's order is spent sends it as the others do.
        shared = compose(state.rules).of_teams[state.team(seat)]
        spent = [verb for verb, left in held.uses.items() if not left and verb in owned and owned[verb].poll]
        owned = owned | {verb: shared[verb] for verb in spent}
    if not held.holds:
        return owned
    for item in sorted(held.holds):
        for ability in of_item(state, item).values():
            verb = _free_verb(ability.verb, item, owned)
            owned = owned | {verb: _lent(ability, item, verb)}
    return owned


def of_item(state: State, item: str) -> dict[str, Ability]:
    role = state.items[item].lends
    return compose(state.rules).own[role] if role else {}


def _free_verb(verb: str, item: str, owned: dict[str, Ability]) -> str:
    """If its holder already has that verb, the item's name is sent in its place."""
    by_name = "-".join(item.lower().split())
    return next((each for each in (verb, by_name) if each not in owned), f"{by_name}-{verb}")


@lru_cache(maxsize=256)
def _lent(ability: Ability, item: str, verb: str) -> Ability:
    also = (*ability.also, item.lower()) if verb == ability.verb else (f"use {item.lower()}", item.lower())
    return dataclasses.replace(ability, verb=verb, also=also, lent=Lent(item, ability.verb))


def uses_of_one(state: State, item: str) -> dict[str, int]:
    """By verb, for those that are limited."""
    return {verb: each.limits.uses for verb, each in of_item(state, item).items() if each.limits.uses is not None}


def of_the_living(state: State, trigger: type[Trigger]) -> list[tuple[str, Ability]]:
    """Those with one kind of trigger, each with its seat."""
    by_role = compose(state.rules).by_trigger[trigger]
    found: list[tuple[str, Ability]] = []
    if not by_role and not state.items:
        return found
    for seat in state.seats.values():
        if seat.out:
            continue
        if seat.holds or seat.uses:
            found += [(seat.id, each) for each in of_seat(state, seat.id).values() if type(each.trigger) is trigger]
        elif seat.role in by_role:
            for ability in by_role[seat.role]:
                found.append((seat.id, ability))
    return found


def of_team(rules: Rules, team: str) -> dict[str, Ability]:
    return compose(rules).of_teams[team]


def verbs(rules: Rules) -> set[str]:
    """Every word that names an ability."""
    return {word for ability in compose(rules).every() for word in (ability.verb, *ability.also)}


def main_verbs(rules: Rules) -> set[str]:
    """Those of the roles that the players are told of. Any other would give a secret away."""
    composed = compose(rules)
    return {verb for key, role in rules.roles.items() if role.listed for verb in composed.of_roles[key]}


def uses_left(state: State, seat: str, verb: str) -> int | None:
    """None if there is no limit."""
    return left_of(state, seat, of_seat(state, seat)[verb])


def left_of(state: State, seat: str, ability: Ability) -> int | None:
    held, limit = state.seats[seat], ability.limits.uses
    if limit is None and not held.uses:
        return None
    if limit is None and ability.poll and ability is of_team(state.rules, state.team(seat)).get(ability.verb):
        return None
    if not ability.lent:
        return held.uses.get(ability.verb, limit)
    holding = held.holds[ability.lent.item]
    return None if limit is None else max(0, limit * holding.count - holding.spent[ability.lent.verb])


@lru_cache(maxsize=16)
def compose(rules: Rules) -> Composed:
    composed = Composed({}, {}, {}, [])
    for key, team in rules.teams.items():
        composed.of_teams[key] = {
            verb: _ability(("teams", key, "abilities"), verb, table, LAST_ORDER_STANDS, composed.faults)
            for verb, table in team.abilities.items()
        }
    for key, role in rules.roles.items():
        shared = {} if role.apart else composed.of_teams.get(role.team, {})
        composed.own[key] = {}
        for verb, table in role.abilities.items():
            keys, poll = table, None
            if verb in shared:
                # It is this role's way of sending the team's one order, so the team's conditions still hold.
                keys, poll = _condition_keys(shared[verb]) | table, shared[verb].poll
            composed.own[key][verb] = _ability(("roles", key, "abilities"), verb, keys, poll, composed.faults)
        composed.of_roles[key] = shared | composed.own[key]
    return composed


def _condition_keys(ability: Ability) -> TomlTable:
    return {key: value for condition in ability.conditions for key, value in vars(condition).items()}


def _ability(owner: Key, verb: str, table: TomlTable, poll: Poll | None, faults: list[Fault]) -> Ability:
    """`poll` applies if the table has none of its own."""
    keys = _checked((*owner, verb), table, faults)
    keys.setdefault("poll", poll)
    outline = _part(Outline, keys)
    if outline.when not in TRIGGERS:
        faults.append(Fault((*owner, verb, "when"), NotAllowed(outline.when, list(TRIGGERS))))
    effects = []
    for word in dict.fromkeys(outline.effects):
        if word in EFFECTS_BY_WORD:
            effects.append(_part(EFFECTS_BY_WORD[word], keys))
        else:
            faults.append(Fault((*owner, verb, "effects"), NotAllowed(word, list(EFFECTS_BY_WORD))))
    return Ability(
        verb=verb,
        also=outline.also,
        about=outline.about,
        trigger=_part(TRIGGERS.get(outline.when, NightOrder), keys),
        conditions=tuple(_part(condition, keys) for condition in CONDITIONS),
        limits=_part(Limits, keys),
        terms=_part(Terms, keys),
        effects=tuple(effects),
        tag=outline.tag,
        unstoppable=outline.unstoppable,
        unseen=outline.unseen,
    )


@cache
def key_types() -> dict[str, Any]:
    """The type of every key that some part reads."""
    types: dict[str, Any] = {}
    parts: list[type[Part]] = [Outline, *TRIGGERS.values(), *CONDITIONS, Limits, Terms, *EFFECTS]
    for part in parts:
        for field in dataclasses.fields(part):
            if types.setdefault(field.name, field.type) != field.type:
                raise TypeError(f"{part.__name__}.{field.name} needs another name: that key has another type.")
    return types


def _checked(place: Key, table: TomlTable, faults: list[Fault]) -> TomlTable:
    checked = {}
    for key, value in table.items():
        if key not in key_types():
            faults.append(Fault((*place, key), UnknownKey(key, list(key_types()))))
            continue
        try:
            checked[key] = build(key_types()[key], value)
        except Faults as error:
            faults += [Fault((*place, key, *fault.key), fault.problem) for fault in error.faults]
    return checked


def _part(kind: type[P], keys: TomlTable) -> P:
    return kind(**{field.name: keys[field.name] for field in dataclasses.fields(kind) if field.name in keys})
