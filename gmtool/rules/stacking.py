"""Builds one role's table from several roles and modifiers."""

import copy
import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from gmtool.records import TomlTable
from gmtool.rules import refusals
from gmtool.rules.schema import ANY_POWER, DEFAULT_TAG, Rules, id_for
from gmtool.text import fold, listing, sentences, without_repeats

if TYPE_CHECKING:
    from gmtool.rules.vocabulary import Modifier, Vocabulary

# Keys that describe a word, or one role by itself, and mean nothing in a stack.
NOT_STACKED = {"name", "bare_name", "team", "unique", "listed", "words", "fixed_team", "plain", "limited", "stacked"}
NOT_STACKED |= {"leans_to", "needs_a_kill", "lettered", "own_side"}
JOINED_TEXTS = ("about", "letter")
# In the vocabulary, these stand for what differs from game to game.
INNOCENTS, KILLS, OWN_KILL = "<innocents>", "<kills>", "<kill>"
KILL_TAG, ENEMY, EVERYONE = "<kill-tag>", "<enemy>", "<everyone>"
OF_NIGHTS = {"nights", "only_nights", "first_night"}
# How a text about an order at night reads for one by day.
BY_DAY = {
    "At night": "By day",
    " at night": " by day",
    "At dawn I": "I",
    "At dawn, their": "Their",
    " at dawn": " at once",
    "The next day": "That day",
    "the next day": "that day",
    "the coming day": "the rest of the day",
    "into the morning post": "into a post of their own",
}
NOT_ORDERS = ("always", "visited", "pending", "removed")


@dataclass
class Part:
    """One role of a stack, with the modifiers that bind to it."""

    key: str
    # As it is shown.
    name: str
    table: TomlTable
    # Each with the number that was written in it.
    modifiers: "list[tuple[Modifier, int]]" = field(default_factory=list)
    letter: str = ""
    # A bundle's own parts.
    members: "list[Part]" = field(default_factory=list)


@dataclass
class Stacked:
    role: str
    # What the ruleset needs to have that role: it, any that it may become, and their teams.
    patch: TomlTable


class Stacker:
    def __init__(self, words: "Vocabulary", rules: Rules, team: str, others: Mapping[str, TomlTable]) -> None:
        """`others` are the roles that have been stacked so far."""
        self.others = others
        self.words = words
        self.rules = rules
        self.team = team
        self.patch: TomlTable = {"roles": {}, "teams": {}}

    def stack(self, parts: Sequence[Part], bare_name: str) -> Stacked:
        role = self._define(parts, bare_name)
        return Stacked(role, {section: tables for section, tables in self.patch.items() if tables})

    def _define(self, parts: Sequence[Part], bare_name: str) -> str:
        parts = [part for part in parts if not part.table.get("plain") or part.modifiers] or self._plain()
        if existing := self._existing(parts):
            return existing
        tables = [self._of_part(part, parts) for part in parts]
        table = combined(tables, [part.key for part in parts])
        if len(parts) == 1 and parts[0].table.get("plain"):
            bare_name = parts[0].table.get("bare_name", parts[0].name)
        team_name = self.words.teams[self.team].get("member") or self._team_name()
        says_its_team = any(fold(team_name) in fold(part.name) or self._is_its_side(part) for part in parts)
        name = bare_name if says_its_team else f"{team_name} {bare_name}"
        table |= {"name": name, "bare_name": bare_name, "team": self.team, "stacked": True, "listed": False}
        if any(map(_hides_something, parts)):
            told = [_as_told(part) for part in parts]
            table["bare_name"] = " ".join(map(shown, told))
            table["thinks_it_is"] = self._define(told, table["bare_name"])
        self._leave_the_teams_verbs(table)
        key = self._free_id(id_for(name), table)
        self.patch["roles"][key] = self._filled(table)
        self._need_team(self.team)
        for ability in table.get("abilities", {}).values():
            self._need_role(ability.get("becomes", ""))
        return key

    def _team_name(self) -> str:
        return str(self.words.teams[self.team].get("name", self.team.replace("-", " ").title()))

    def _is_its_side(self, part: Part) -> bool:
        return bool(part.table.get("own_side")) and self.team in leanings(part.table)

    def _free_id(self, key: str, table: TomlTable) -> str:
        """A GM's own role may have that id and other powers, and so may one in quotes."""
        if key in self.rules.roles and not self.rules.roles[key].stacked:
            return f"{key}-stacked"
        is_another = key in self.others and set(self.others[key].get("abilities", ())) != set(
            table.get("abilities", ())
        )
        return f"{key}-too" if is_another else key

    def _leave_the_teams_verbs(self, table: TomlTable) -> None:
        """A game keeps its own verbs, so a word's ability under one of its team's goes by that word instead."""
        shared = {} if table.get("apart") else self.words.teams[self.team].get("abilities", {})
        for verb, ability in list(table.get("abilities", {}).items()):
            if verb in shared and ability["power"] not in self.rules.roles:
                table["abilities"][ability["power"]] = table["abilities"].pop(verb)

    def _plain(self) -> list[Part]:
        """The team's role with no power, or else another team's."""
        plain = [(key, role) for key, role in self.words.roles.items() if role.get("plain")]
        plain += [(group.fill, self.words.roles[group.fill]) for group in self.rules.deal.groups.values()]
        own = [(key, role) for key, role in plain if role.get("team") == self.team]
        movable = [(key, role) for key, role in plain if not role.get("fixed_team")]
        if not own and not movable:
            raise refusals.NoPlainRole(self._team_name())
        key, role = (own or movable)[0]
        return [Part(key, role.get("name", key.title()), role | {"plain": True})]

    def _existing(self, parts: Sequence[Part]) -> str:
        """One of the ruleset's own roles, if the stack is no more than that."""
        part, *others = parts
        if others or part.modifiers or part.members or part.letter:
            return ""
        same = (key for key, role in self.rules.roles.items() if role.made_of == (part.key,) or key == part.key)
        return next(
            (key for key in same if self.rules.roles[key].team == self.team and not self.rules.roles[key].stacked), ""
        )

    def _of_part(self, part: Part, stack: Sequence[Part]) -> TomlTable:
        for modifier, _ in part.modifiers:
            if modifier.form in ("backup", "any-backup", "enabler"):
                return self._at_one_remove(part, modifier, stack)
        _check_that_they_agree(part)
        is_limited = any(modifier.form == "limit" for modifier, _ in part.modifiers)
        if gifts := next((modifier for modifier, _ in part.modifiers if modifier.form == "gifts"), None):
            table = self._of_gifts(part, gifts)
        else:
            table = self._of_members(part) if part.members else self._own_table(part, is_limited)
        for modifier, number in part.modifiers:
            if not modifier.takes_a_list:
                self._modify(table, part, modifier, number)
        return table

    def _own_table(self, part: Part, is_limited: bool) -> TomlTable:
        """A role such as an unstoppable killer becomes an order of its own when it is limited."""
        table: TomlTable = copy.deepcopy(
            part.table["limited"] if is_limited and "limited" in part.table else part.table
        )
        table.setdefault("made_of", [part.key])
        if "letter" not in table:
            abouts = [ability.get("about", "") for ability in table.get("abilities", {}).values()]
            table["letter"] = sentences(table.get("about", ""), *abouts) if all(abouts) else ""
        if part.table.get("needs_a_kill"):
            table["needs_a_kill"] = part.name
        for ability in table.get("abilities", {}).values():
            ability["power"] = table["made_of"][0]
            if part.letter and "circle" in ability:
                ability["circle"] += f" {part.letter}"
        for key in ("circles", "trusts") if part.letter else ():
            table[key] = [f"{circle} {part.letter}" for circle in table.get(key, [])]
        return table

    def _of_gifts(self, part: Part, gifts: "Modifier") -> TomlTable:
        """Each of its list becomes a role of its own, which an item will lend."""
        once = replace(gifts, name="", form="limit", about="", letter="")
        offers = {}
        for member in part.members:
            limited = replace(member, modifiers=[*member.modifiers, (once, 0)])
            offers[shown(_as_told(member))] = self._define([limited], f"{shown(member)} {gifts.name} Gift")
        listed = listing(offers)
        abilities = {
            verb: ability | {"offers": offers, "about": ability["about"].replace("{role}", listed), "power": part.key}
            for verb, ability in gifts.gives.items()
        }
        return {"made_of": [part.key], "letter": gifts.letter.replace("{role}", listed), "abilities": abilities}

    def _of_members(self, part: Part) -> TomlTable:
        bundle = next(modifier for modifier, _ in part.modifiers if modifier.form == "bundle")
        tables = []
        for member in part.members:
            table = self._own_table(member, is_limited=True)
            if not table.get("abilities"):
                raise refusals.NothingToModify(bundle.name, member.name)
            for ability in table["abilities"].values():
                is_an_order = ability.get("when") not in NOT_ORDERS
                ability |= bundle.sets if is_an_order else {"uses": bundle.sets.get("uses", 1)}
            for modifier, number in member.modifiers:
                self._modify(table, member, modifier, number)
            tables.append(table)
        table = combined(tables, [member.key for member in part.members])
        table["letter"] = sentences(bundle.letter, table.get("letter", ""))
        table["about"] = sentences(bundle.about, table.get("about", ""))
        return table

    def _modify(self, table: TomlTable, part: Part, modifier: "Modifier", number: int) -> None:
        abilities = list(table.get("abilities", {}).values())
        if modifier.form == "manner":
            abilities = [ability for ability in abilities if ability.get("when") not in NOT_ORDERS]
        if modifier.needs:
            abilities = [ability for ability in abilities if modifier.needs in ability]
        if not abilities:
            raise refusals.NothingToModify(modifier.name.replace("#", str(number)), part.name)
        for ability in abilities:
            for key, value in modifier.sets.items():
                if value == ["#"]:
                    ability[key] = [*ability.get(key, []), number]
                else:
                    ability[key] = number if value == "#" else value
        if modifier.sets.get("when") == "day":
            for holder, key in [(table, "letter"), *((each, key) for each in abilities for key in ("about", "says"))]:
                if key in holder:
                    holder[key] = _by_day(holder[key])
        elif modifier.form == "manner" and (modifier.letter or modifier.hidden):
            table["about"] = sentences(table.get("about", ""), modifier.about)
        table["letter"] = sentences(table.get("letter", ""), modifier.letter) if table.get("letter") else ""

    def _at_one_remove(self, part: Part, modifier: "Modifier", stack: Sequence[Part]) -> TomlTable:
        """A backup or an enabler has none of the role's powers itself."""
        rest = [each for each in part.modifiers if each[0] is not modifier]
        itself = Part(part.key, part.name, part.table, rest, part.letter, part.members)
        powers = [member.key for member in part.members] or part.table.get("made_of", [part.key])
        texts = {key: getattr(modifier, key).replace("{role}", part.name) for key in JOINED_TEXTS}
        table = texts | {"made_of": [f"{part.key}-{modifier.form}"]}
        if modifier.form == "enabler":
            if rest or not self._of_part(itself, [itself]).get("abilities"):
                raise refusals.NothingToModify(modifier.name, part.name)
            return table | {"enables": powers}
        others = [each for each in stack if each is not part]
        if any(self._is_a_backup(each) for each in others):
            raise refusals.DoNotStack(modifier.name, modifier.name)
        later = others if modifier.form == "any-backup" else [itself if each is part else each for each in stack]
        becomes = self._define(later, " ".join(map(shown, later)))
        return table | {"takes_over": [ANY_POWER] if modifier.form == "any-backup" else powers, "becomes": becomes}

    def _is_a_backup(self, part: Part) -> bool:
        return any(modifier.form in ("backup", "any-backup") for modifier, _ in part.modifiers)

    def _filled(self, table: TomlTable) -> TomlTable:
        """With what differs from game to game filled in."""
        needs_a_kill = table.pop("needs_a_kill", "")
        own_kill = self._own_kill(table)
        if needs_a_kill and not own_kill:
            raise refusals.HasNoKill(needs_a_kill)
        tags = without_repeats(_kill_tags(self.rules))
        stand_ins: dict[str, Any] = {INNOCENTS: self.rules.innocents, KILLS: tags, OWN_KILL: own_kill}
        stand_ins[KILL_TAG] = _usual_kill_tag(self.rules)
        if table.get("appears_as") == ENEMY:
            table["appears_as"] = _plain_enemy(self.rules)
        for ability in table.get("abilities", {}).values():
            for key, value in ability.items():
                if isinstance(value, str) and value in stand_ins:
                    ability[key] = stand_ins[value]
        return table

    def _own_kill(self, table: TomlTable) -> str:
        """The verb of the kill that its player carries out: their own, or else their team's."""
        shared = self.words.teams[self.team].get("abilities", {}) if not table.get("apart") else {}
        for verb, ability in (*table.get("abilities", {}).items(), *shared.items()):
            is_voted_on = ability.get("poll", {}).get("needs", "last") != "last"
            if _is_a_night_kill(ability) and not is_voted_on and "in_place_of" not in ability:
                return str(verb)
        return ""

    def _need_team(self, team: str) -> None:
        if team in self.rules.teams:
            return
        table = {key: value for key, value in self.words.teams[team].items() if key not in ("words", "needs", "unless")}
        if table.get("hostile_to") == EVERYONE:
            table["hostile_to"] = list(self.rules.teams)
        if "wins" in table:
            gone = [other for other in table["wins"].get("gone", []) if other in self.rules.teams]
            table["wins"] = table["wins"] | {"gone": gone}
        self.patch["teams"][team] = table

    def _need_role(self, key: str) -> None:
        if key and key not in self.rules.roles and key in self.words.roles:
            table = self.words.roles[key]
            kept = {
                name: value for name, value in table.items() if name not in NOT_STACKED - {"name", "bare_name", "team"}
            }
            self.patch["roles"][key] = kept | {"listed": False}
            self._need_team(table["team"])


def _check_that_they_agree(part: Part) -> None:
    """Or else one modifier would be dropped in silence."""
    for (first, one), (second, other) in itertools.permutations(part.modifiers, 2):
        shared = [key for key, value in first.sets.items() if key in second.sets and not isinstance(value, list)]
        differ = any((first.sets[key], one) != (second.sets[key], other) for key in shared)
        is_a_night_by_day = second.sets.get("when") == "day" and not OF_NIGHTS.isdisjoint(first.sets)
        if (differ and not (first.takes_a_list or second.takes_a_list)) or is_a_night_by_day:
            raise refusals.DoNotStack(first.name.replace("#", str(one)), second.name.replace("#", str(other)))


def leanings(table: TomlTable) -> list[str]:
    """The teams that a role is usually on. The first that a game has is taken."""
    leans_to = table.get("leans_to", [])
    return [leans_to] if isinstance(leans_to, str) else list(leans_to)


def _hides_something(part: Part) -> bool:
    return any(modifier.hidden for modifier, _ in part.modifiers) or any(map(_hides_something, part.members))


def _as_told(part: Part) -> Part:
    modifiers = [each for each in part.modifiers if not each[0].hidden]
    return replace(part, modifiers=modifiers, members=[_as_told(member) for member in part.members])


def _by_day(text: str) -> str:
    for at_night, by_day in BY_DAY.items():
        text = text.replace(at_night, by_day)
    return text


def _usual_kill_tag(rules: Rules) -> str:
    """That of the first team with a kill, which is what the game's protectors stop."""
    shared = [ability for team in rules.teams.values() for ability in team.abilities.values()]
    return next((str(each.get("tag", DEFAULT_TAG)) for each in shared if _is_a_night_kill(each)), DEFAULT_TAG)


def _plain_enemy(rules: Rules) -> str:
    candidates = [*(group.fill for group in rules.deal.groups.values()), *rules.roles]
    return next((key for key in candidates if rules.roles[key].team != rules.innocents), "")


def shown(part: Part) -> str:
    """As a reveal gives it."""
    before = [
        each.name.replace("#", str(number)) for each, number in part.modifiers if each.form in ("limit", "manner")
    ]
    before += [each.name for each, _ in part.modifiers if each.form == "backup"]
    after = [each.name for each, _ in part.modifiers if each.form == "enabler"]
    members = f"({'/'.join(map(shown, part.members))})" if part.members else ""
    return sentences(*before, part.name, part.letter, members, *after)


def _is_a_night_kill(ability: TomlTable) -> bool:
    return "remove" in ability.get("effects", ()) and ability.get("when", "night") == "night"


def _kill_tags(rules: Rules) -> list[str]:
    owners = [*(team.abilities for team in rules.teams.values()), *(role.abilities for role in rules.roles.values())]
    kills = [ability for owned in owners for ability in owned.values() if _is_a_night_kill(ability)]
    return [DEFAULT_TAG, *(str(ability.get("tag", DEFAULT_TAG)) for ability in kills)]


def combined(tables: Sequence[TomlTable], keys: Sequence[str]) -> TomlTable:
    """Two abilities under one verb each go by their own role's id, so that no order can mean both."""
    verbs = Counter(verb for table in tables for verb in table.get("abilities", {}))
    whole: TomlTable = {}
    givers: dict[str, str] = {}
    for table, part in zip(tables, keys, strict=True):
        for key, value in table.items():
            if key in NOT_STACKED - {"needs_a_kill"}:
                continue
            if key == "abilities":
                for verb, ability in value.items():
                    own_verb = verb if verbs[verb] == 1 else part
                    if own_verb in whole.setdefault(key, {}):
                        raise refusals.DoNotStack(part, part)
                    whole[key][own_verb] = ability
            elif key in JOINED_TEXTS:
                whole[key] = sentences(whole.get(key, ""), value)
            elif isinstance(value, list):
                whole[key] = without_repeats([*whole.get(key, []), *value])
            elif whole.setdefault(key, value) != value and key != "needs_a_kill":
                raise refusals.DoNotStack(givers[key], part)
            givers.setdefault(key, part)
    if not all(table.get("letter") for table in tables):
        whole.pop("letter", None)
    return whole


def with_powers_of(table: TomlTable, own: str, other: str) -> tuple[str, TomlTable]:
    """The id and table of one role once it has another's powers too."""
    first, second = (copy.deepcopy(table["roles"][key]) for key in (own, other))
    told = [role.pop("thinks_it_is", key) for key, role in ((own, first), (other, second))]
    is_plain = first.get("bare_name") == table["roles"].get(table.get("deal", {}).get("rest"), {}).get("bare_name")
    if is_plain and not first.get("abilities") and first["team"] == second["team"]:
        return other, table["roles"][other]
    # The new role is told and shown as the two were.
    for role, key in zip((first, second), told, strict=True):
        role |= {text: table["roles"][key].get(text, "") for text in ("about", "letter")}
    first["name"] = table["roles"][told[0]].get("name", told[0].title())
    for key, role in ((own, first), (other, second)):
        role.setdefault("made_of", [key])
    # What the other knew, and how they voted or appeared, stays with them.
    powers = {key: second[key] for key in ("abilities", "made_of", *JOINED_TEXTS) if key in second}
    powers["abilities"] = {
        verb: each for verb, each in powers["abilities"].items() if verb not in first.get("abilities", {})
    }
    names = [role.get("bare_name") or role.get("name") or key.title() for key, role in ((own, first), (other, second))]
    name = f"{first.get('name', own.title())} {names[1]}"
    whole = combined([first, powers], [own, other])
    whole |= {"name": name, "bare_name": " ".join(names), "team": first["team"], "stacked": True, "listed": False}
    return f"{own}-with-{other}", whole
