"""A role in a GM's own words, such as "TEAM 2-Shot Odd-Night ROLE"."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from rapidfuzz.distance import OSA

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.language.setup import notes, refusals
from gmtool.messages import Note
from gmtool.records import TomlTable
from gmtool.rules import vocabulary
from gmtool.rules.finding import tables_in
from gmtool.rules.schema import Rules
from gmtool.rules.stacking import NOT_ORDERS, Part, Stacker, leanings, shown
from gmtool.rules.vocabulary import NUMBER, Modifier
from gmtool.text import closest, fold, tidy

TOKEN = re.compile(r'["“„](?P<quoted>[^"“”]+)["”“]|\((?P<listed>[^()]*)\)|(?P<word>\d+(?:st|nd|rd)\b|\d+|[^\W\d_]+)')
NUMBERS = {word: number for number, word in enumerate("one two three four five six seven eight nine ten".split(), 1)}
LONGEST = 300
MOST_WORDS_IN_A_TERM = 5
# A shorter word is one slip from too many others.
SHORTEST_MISSPELT = 5
WORTH_SUGGESTING = 0.7


class Sort(Enum):
    TEAM = auto()
    ROLE = auto()
    MODIFIER = auto()
    SHORT = auto()
    EMPTY = auto()
    QUOTED = auto()
    LIST = auto()
    LETTER = auto()
    AMBIGUOUS = auto()


class Term(NamedTuple):
    sort: Sort
    key: str
    number: int = 0


@dataclass
class Understood:
    role: str
    patch: TomlTable
    notes: list[Note] = field(default_factory=list)


class RoleReader:
    def __init__(self, table: TomlTable, rules: Rules) -> None:
        self.rules = rules
        self.words = vocabulary.of(table, rules)
        # By spelling, with no case or spaces.
        self.terms: dict[str, Term] = {}
        self.spelt: dict[str, str] = {}
        # Every role that it has stacked, and every one that was stacked before.
        self.stacked = {key: role for key, role in tables_in(table, "roles").items() if role.get("stacked")}
        for word in self.words.ambiguous:
            self._learn(Term(Sort.AMBIGUOUS, word), word)
        for word in self.words.empty:
            self._learn(Term(Sort.EMPTY, ""), word)
        for key, team in self.words.teams.items():
            self._learn(Term(Sort.TEAM, key), key, team.get("name", ""), team.get("member", ""), *team.get("words", []))
        for key, modifier in self.words.modifiers.items():
            self._learn(Term(Sort.MODIFIER, key), modifier.name, *modifier.words)
        for word, long in self.words.short_for.items():
            self._learn(Term(Sort.SHORT, long), word)
        for key, role in self.words.roles.items():
            is_a_variant = list(role.get("made_of", [key])) != [key]
            own_words = [word for word in role.get("words", []) if not self._gives_way(word, table)]
            self._learn(Term(Sort.ROLE, key), *(() if is_a_variant else (key, role.get("name", ""))), *own_words)

    def _gives_way(self, word: str, table: TomlTable) -> bool:
        """Another word for a role yields to the game's own role of that name, or its own meaning of it."""
        own = [name for key, role in tables_in(table, "roles").items() for name in (key, role.get("name", ""))]
        own += [*self.rules.vocabulary.get("short_for", ()), *tables_in(self.rules.vocabulary, "roles")]
        return fold(word) in map(fold, own)

    def is_a_team(self, typed: str) -> bool:
        return self._sort_of(typed) is Sort.TEAM

    def is_a_team_and_a_role(self, typed: str) -> bool:
        teams = [name for key, team in self.words.teams.items() for name in (key, team.get("member", ""))]
        return self._sort_of(typed) is Sort.ROLE and fold(typed).removesuffix("s") in map(fold, teams)

    def _sort_of(self, typed: str) -> Sort | None:
        """None unless it is just one term."""
        try:
            terms = [term for term in self._terms(typed, typed, []) if term.sort is not Sort.EMPTY]
        except Refusal:
            return None
        return terms[0].sort if len(terms) == 1 else None

    def _learn(self, term: Term, *spellings: str) -> None:
        for spelling in filter(None, spellings):
            plain = self._plain(spelling.replace(NUMBER, "0")).replace("0", NUMBER)
            self.terms[plain] = term
            self.spelt[plain] = spelling.replace(NUMBER, "N").replace("-", " ").title()

    def _plain(self, words: str) -> str:
        plain = fold(words)
        for written, meant in self.words.spellings.items():
            plain = plain.replace(written, meant)
        return plain

    def read(self, typed: str) -> Understood:
        typed = tidy(typed)
        if len(typed) > LONGEST:
            raise refusals.UnknownRoleWord(typed, typed, "")
        found: list[Note] = []
        terms = self._terms(typed, typed, found)
        if not any(term.sort is not Sort.EMPTY for term in terms):
            raise refusals.UnknownRoleWord(typed, typed, "")
        parts = self._parts(terms, typed, found)
        team = self._team(terms, parts, typed)
        for part in parts:
            self._fill_bundle(part, team, typed, found)
        said = [part for part in parts if not part.table.get("plain") or part.modifiers]
        stacked = Stacker(self.words, self.rules, team, self.stacked).stack(parts, " ".join(map(shown, said)))
        self.stacked |= stacked.patch.get("roles", {})
        return Understood(stacked.role, stacked.patch, found)

    # From text to terms

    def _terms(self, text: str, typed: str, found: list[Note]) -> list[Term]:
        if re.search(r'["“”„()]', TOKEN.sub("", text)):
            raise refusals.UnclosedInRole(typed)
        terms: list[Term] = []
        words: list[str] = []
        for token in [*TOKEN.finditer(text), None]:
            if token and token["word"]:
                words.append(token["word"])
                continue
            terms += self._of_words(words, typed, found)
            words = []
            if token and token["quoted"]:
                terms.append(Term(Sort.QUOTED, tidy(token["quoted"])))
            elif token and terms and self._is_a_bundle(terms[-1]):
                terms.append(Term(Sort.LIST, token["listed"]))
            elif token:
                terms += self._terms(token["listed"], typed, found)
        return terms

    def _is_a_bundle(self, term: Term) -> bool:
        return term.sort is Sort.MODIFIER and self.words.modifiers[term.key].takes_a_list

    def _of_words(self, words: list[str], typed: str, found: list[Note]) -> list[Term]:
        words = [piece for word in words for piece in _without_a_number_word(word)]
        terms: list[Term] = []
        while words:
            term, length = self._first_term(words, found)
            follows_a_circle = (
                bool(terms) and terms[-1].sort is Sort.ROLE and "circles" in self.words.roles[terms[-1].key]
            )
            if not term and len(words[0]) == 1 and follows_a_circle:
                term = Term(Sort.LETTER, words[0].upper())
            if not term:
                raise refusals.UnknownRoleWord(
                    typed, words[0], self.spelt.get(closest(words[0], self.terms, WORTH_SUGGESTING), "")
                )
            if term.sort is Sort.AMBIGUOUS:
                raise self._which_one(term.key)
            terms += self._terms(term.key, typed, found) if term.sort is Sort.SHORT else [term]
            words = words[length:]
        return terms

    def _which_one(self, word: str) -> Refusal:
        if office := next((each for each in self.rules.offices.values() if fold(each.name) == fold(word)), None):
            return refusals.IsAnOffice(office.name)
        return refusals.SeveralMeanings(word.title(), list(self.words.ambiguous[word]))

    def _first_term(self, words: list[str], found: list[Note]) -> tuple[Term | None, int]:
        """The longest that the words begin with. A slip is read only in words that are no term as they stand."""
        phrases = [words[:length] for length in range(min(len(words), MOST_WORDS_IN_A_TERM), 0, -1)]
        for phrase in phrases:
            numbers = [number for word in phrase if (number := _number(word))]
            plain = "".join(NUMBER if _number(word) else self._plain(word) for word in phrase)
            singular = re.sub("(?<=[a-z]{2})s$", "", re.sub("ves$", "f", plain))
            if term := self.terms.get(plain) or self.terms.get(singular):
                if term.sort is Sort.SHORT:
                    return term._replace(key=term.key.replace(NUMBER, str(numbers[0]) if numbers else "")), len(phrase)
                return term._replace(number=numbers[0] if numbers else 0), len(phrase)
        for phrase in reversed(phrases):
            if meant := self._misspelt("".join(map(self._plain, phrase))):
                found.append(notes.RoleWordRead(" ".join(phrase), self.spelt[meant]))
                return self.terms[meant], len(phrase)
        return None, 1

    def _misspelt(self, plain: str) -> str:
        """Empty unless it is one slip from just one term."""
        if len(plain) < SHORTEST_MISSPELT:
            return ""
        close = [
            each for each in self.terms if each[0] == plain[0] and NUMBER not in each and OSA.distance(each, plain) == 1
        ]
        # "Towne" means the same whether it is the team or its plain role.
        telling = [each for each in close if not self._is_plain(self.terms[each])] or close[:1]
        return telling[0] if len({self.terms[each] for each in telling}) == 1 else ""

    def _is_plain(self, term: Term) -> bool:
        return term.sort is Sort.ROLE and bool(self.words.roles[term.key].get("plain"))

    # From terms to parts

    def _parts(self, terms: list[Term], typed: str, found: list[Note]) -> list[Part]:
        parts: list[Part] = []
        waiting: list[tuple[Modifier, int]] = []
        for term in terms:
            modifier = self.words.modifiers[term.key] if term.sort is Sort.MODIFIER else None
            if term.sort is Sort.LETTER:
                parts[-1].letter = term.key
            elif term.sort is Sort.LIST:
                parts[-1].members = self._members(term.key, typed, found)
            elif modifier and modifier.form == "enabler" and parts:
                parts[-1].modifiers.append((modifier, 0))
            elif modifier and modifier.form in ("limit", "manner", "backup", "enabler"):
                waiting.append((modifier, term.number))
            elif part := self._part(term, modifier):
                bound = [each for each in waiting if _binds(each[0], part)]
                part.modifiers += bound
                waiting = [each for each in waiting if each not in bound]
                parts.append(part)
        if waiting:
            # As in "ROLE (2-Shot)".
            able = [part for part in parts if part.table.get("abilities") or "limited" in part.table or not part.table]
            if len(able) != 1:
                raise refusals.ModifierBindsNothing(typed, waiting[0][0].name.replace(NUMBER, str(waiting[0][1])))
            able[0].modifiers += waiting
        return parts

    def _part(self, term: Term, modifier: Modifier | None) -> Part | None:
        if modifier:
            return Part(term.key, modifier.name, {}, [(modifier, 0)])
        if term.sort is Sort.QUOTED:
            return Part(fold(term.key), term.key, self.words.by_hand)
        if term.sort is not Sort.ROLE:
            return None
        table = self.words.roles[term.key]
        name = table.get("name", term.key.replace("-", " ").title())
        return Part(term.key, name if table.get("plain") else str(table.get("bare_name", name)), table)

    def _members(self, listed: str, typed: str, found: list[Note]) -> list[Part]:
        terms = self._terms(re.sub(r"\band\b|&", ",", listed), typed, found)
        return self._parts(terms, typed, found)

    def _fill_bundle(self, part: Part, team: str, typed: str, found: list[Note]) -> None:
        bundle = next((modifier for modifier, _ in part.modifiers if modifier.takes_a_list), None)
        if bundle and not part.members:
            usual = bundle.usual if team == self.rules.innocents else bundle.otherwise
            part.members = self._members(", ".join(usual), typed, found)
            found.append(notes.UsualPowers(typed, [member.name for member in part.members]))

    def _team(self, terms: list[Term], parts: list[Part], typed: str) -> str:
        """The one that is named, else the one that its roles belong to, else the innocents'."""
        roles = [part for part in parts if not any(each.form == "enabler" for each, _ in part.modifiers)]
        fixed = [
            part.table["team"] for part in roles if part.table.get("fixed_team") or part.key == part.table.get("team")
        ]
        named = list(dict.fromkeys([*(term.key for term in terms if term.sort is Sort.TEAM), *fixed]))
        named = self._with_a_third_party_settled(named, terms)
        if len(named) > 1:
            raise refusals.TwoTeams(typed, [str(self.words.teams[key].get("name", key.title())) for key in named])
        usual = [part.table["team"] for part in roles if "team" in part.table]
        leaning = [(part, team) for part in roles for team in leanings(part.table) if team in self.words.teams]
        usual = usual or [team for _, team in leaning]
        if all(self.words.teams[key].get("stands_aside") for key in named):
            named = [team for part, team in leaning if part.table.get("own_side")][:1] or named
        return [*named, *(team for team in usual if team != self.rules.innocents), self.rules.innocents][0]

    def _with_a_third_party_settled(self, named: list[str], terms: list[Term]) -> list[str]:
        """A third party yields to a team that the role has of its own, unless that is the innocents'."""
        aside = [key for key in named if self.words.teams[key].get("stands_aside")]
        others = [key for key in named if key not in aside]
        if not aside or Term(Sort.TEAM, self.rules.innocents) in terms:
            return named
        return [key for key in others if key != self.rules.innocents] or aside


def _binds(modifier: Modifier, part: Part) -> bool:
    """A manner, such as being loud, passes over a role that has no order to send."""
    if part.table.get("plain") and modifier.form != "backup":
        return False
    abilities = part.table.get("abilities", {}).values()
    return modifier.form != "manner" or not part.table or any(each.get("when") not in NOT_ORDERS for each in abilities)


def _number(word: str) -> int:
    if word.isdecimal():
        return int(word) if len(word) <= len(str(limits.COUNT)) and int(word) <= limits.COUNT else 0
    return NUMBERS.get(word.lower(), 0)


def _without_a_number_word(word: str) -> list[str]:
    """As in "twoshot"."""
    joined = re.fullmatch(rf"(?i)({'|'.join(NUMBERS)})(shot)", word)
    return list(joined.groups()) if joined else [word]
