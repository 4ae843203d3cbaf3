"""A ruleset that is fit to play, with every fault of one that is not reported at once."""

import pickle
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from gmtool.engine.abilities import abilities
from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.conditions import Repeats
from gmtool.engine.abilities.effects.catalogue import EFFECTS, Attack
from gmtool.engine.abilities.parts import Known
from gmtool.errors import Fault, Faults, Key, names_in
from gmtool.records import TomlTable
from gmtool.rules import refusals, soundness
from gmtool.rules.finding import tables_in
from gmtool.rules.schema import BY_GM, BY_VOTE, DEFAULT_TAG, Rules, SettingValue
from gmtool.rules.settings import fill_in

RESERVED_VERBS = ["pass", "cancel", "abstain", "unvote"]
ONE_WORD = re.compile(r"[^\W\d_]+(-[^\W\d_]+)*")


def compile_rules(table: TomlTable, chosen: Mapping[str, SettingValue]) -> Rules:
    """The rules with the chosen settings. Raises `Faults`."""
    own = {key: value for key, value in chosen.items() if key in tables_in(table, "settings")}
    return _compiled(pickle.dumps((table, own)))


@lru_cache(maxsize=64)
def _compiled(pickled: bytes) -> Rules:
    """Each fold of a match asks again. A table cannot be a cache's key, and its pickle can."""
    table, chosen = pickle.loads(pickled)
    rules, faults = fill_in(table, chosen)
    faults += abilities.compose(rules).faults
    faults = _first_problem_of_each_key(faults)
    unread = [names_in(fault.key) for fault in faults]
    for fault in (*soundness.faults(rules), *_ability_faults(rules)):
        # A key that could not be read has its default, and a fault in that is no news.
        if names_in(fault.key) not in unread:
            faults.append(fault)
    if faults:
        raise Faults(faults)
    return rules


def _first_problem_of_each_key(faults: list[Fault]) -> list[Fault]:
    first: dict[Key, Fault] = {}
    for fault in faults:
        first.setdefault(fault.key, fault)
    return list(first.values())


def _ability_faults(rules: Rules) -> Iterator[Fault]:
    composed = abilities.compose(rules)
    tags = sorted({BY_VOTE, BY_GM, DEFAULT_TAG, *(ability.tag for ability in composed.every())})
    known = Known(rules, tags, dict.fromkeys(ability.verb for ability in composed.every()))
    for team, owned in composed.of_teams.items():
        for verb, ability in owned.items():
            place = ("teams", team, "abilities", verb)
            yield from _parts(place, ability, known)
            yield from _for_a_team(place, ability)
    for key, role in rules.roles.items():
        for tag in role.immune_to:
            yield from _under(("roles", key), known.tag("immune_to", tag))
        for verb, ability in composed.own[key].items():
            place = ("roles", key, "abilities", verb)
            yield from _parts(place, ability, known)
            if "poll" in role.abilities[verb]:
                yield Fault((*place, "poll"), refusals.PollIsForTeams())


def _under(place: Key, faults: Iterator[Fault]) -> Iterator[Fault]:
    return (Fault((*place, *fault.key), fault.problem) for fault in faults)


def _parts(place: Key, ability: Ability, known: Known) -> Iterator[Fault]:
    verb, trigger = ability.verb, ability.trigger
    if verb in RESERVED_VERBS or not ONE_WORD.fullmatch(verb) or verb != verb.lower():
        yield Fault(place, refusals.BadVerb(RESERVED_VERBS))
    allowed = sorted(effect.word for effect in EFFECTS if isinstance(trigger, effect.triggers))
    if not ability.effects or any(effect.word not in allowed for effect in ability.effects):
        yield Fault((*place, "effects"), refusals.WrongEffects(trigger.word, allowed))
    elif ability.is_day_order and any(effect.needs_a_night for effect in ability.effects):
        yield Fault((*place, "when"), refusals.NeedsANight())
    for part in ability.parts:
        yield from _under(place, part.faults(known))


def _for_a_team(place: Key, ability: Ability) -> Iterator[Fault]:
    """Uses and repeats are kept by seat, and a team that votes has no seat to learn, guard or be blocked in."""
    bars_repeats = any(isinstance(each, Repeats) and not each.repeat for each in ability.conditions)
    if not ability.is_night_order or ability.limits.uses is not None or bars_repeats:
        yield Fault(place, refusals.NotForATeam())
    is_voted_on = ability.poll is not None and ability.poll.needs != "last"
    if is_voted_on and not all(isinstance(effect, Attack) for effect in ability.effects):
        attacks = [effect.word for effect in EFFECTS if issubclass(effect, Attack)]
        yield Fault((*place, "effects"), refusals.NotForAVote(attacks))
