"""What everyday words do in a clause. The words themselves are data, in a file for each language."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Mapping
from enum import StrEnum, auto
from functools import cache, lru_cache
from pathlib import Path

from gmtool.text import ACCENTS

FOLDER = Path(__file__).with_name("lexicons")
ENGLISH = "en"
LANGUAGES = (ENGLISH, "es", "de", "fr")


class Sense(StrEnum):
    # Acts
    VOTE = auto()
    UNVOTE = auto()
    # "Lynch Bob": a call for someone's head, with no word for voting.
    CALLS = auto()
    # A call that some sites use as their keyword: "Lynch: Bob".
    CONDEMNS = auto()
    # "Going with Bob", "It was Bob" and "My choice: Bob" do not say what is done to him.
    CHOOSES = auto()
    POINTS = auto()
    DEED = auto()
    # One of the ruleset's own verbs.
    VERB = auto()
    # What is done with a vote or an order: "move my vote", "use my arrest", "take my vote off", "save my shot".
    CHANGES = auto()
    PUTS = auto()
    WITHDRAWS = auto()
    TAKES = auto()
    SAVES = auto()
    PASSES = auto()
    # After a name: "Bob it is", "Bob gets my vote".
    CHOSEN = auto()

    # The form of an act's word
    ONGOING = auto()
    THIRD_PERSON = auto()
    PAST = auto()
    MISSPELT = auto()

    # Who
    NAME = auto()
    POSSESSIVE = auto()
    WRITER = auto()
    TEAM = auto()
    MINE = auto()
    OTHERS = auto()
    THEM = auto()
    IT = auto()
    ONESELF = auto()
    NOBODY = auto()
    ANYBODY = auto()
    GM = auto()

    # What keeps a clause from being an act. After an UNREAL word it surely is none; after one that HEDGES it may be.
    NOT = auto()
    ASKS = auto()
    UNREAL = auto()
    HEDGES = auto()
    CONDITION = auto()
    LATER = auto()
    EARLIER = auto()
    REPORTS = auto()
    OPINES = auto()

    # What takes an act back, or leaves it open
    CORRECTS = auto()
    RETRACTS = auto()
    WAVERS = auto()

    # Around the target
    LINKS = auto()
    # After the target, it gives the reason.
    FOR = auto()
    WITH = auto()
    REJECTS = auto()
    COPULA = auto()
    ARTICLE = auto()
    PLACES = auto()
    TALK = auto()
    HEADING = auto()
    DAY_ORDER = auto()

    # Words that change nothing
    NOW = auto()
    NIGHT = auto()
    FILLER = auto()
    WISHES = auto()
    # Makes a question a request.
    POLITE = auto()
    KEEPS = auto()
    GREETS = auto()
    APOLOGISES = auto()
    ACKNOWLEDGES = auto()
    YES = auto()
    NO = auto()

    # Between clauses
    AND = auto()
    OR = auto()
    BUT = auto()
    BECAUSE = auto()

    # To the GM
    AWAY = auto()
    LEAVES = auto()
    TALLY = auto()

    ORDINARY = auto()

    # Punctuation
    STOP = auto()
    QUESTION_MARK = auto()
    COMMA = auto()
    COLON = auto()
    ARROW = auto()
    QUOTE_MARK = auto()


Phrase = tuple[str, ...]
Senses = frozenset[Sense]

INFLECTED = (
    Sense.VOTE,
    Sense.UNVOTE,
    Sense.CALLS,
    Sense.CHOOSES,
    Sense.CHANGES,
    Sense.PUTS,
    Sense.WITHDRAWS,
    Sense.TAKES,
    Sense.SAVES,
    Sense.PASSES,
)


@lru_cache(maxsize=8192)
def key(word: str) -> str:
    """A word without its case and accents. Its apostrophe stays, as "we'll" is not "well"."""
    return ACCENTS.sub("", unicodedata.normalize("NFKD", word)).casefold().replace("’", "'")


def phrase_of(text: str) -> Phrase:
    return tuple(re.split(r"[\s-]+", key(text).strip()))


class Lexicon:
    def __init__(self, senses: Mapping[Phrase, Senses]) -> None:
        self.senses = senses
        self._signs: dict[tuple[Sense, ...], set[str]] = {}
        # How many words the longest phrase has that begins with each word.
        self.reach: dict[str, int] = {}
        for phrase in senses:
            self.reach[phrase[0]] = max(len(phrase), self.reach.get(phrase[0], 0))

    def of_word(self, word: str) -> Senses:
        return self.senses.get((key(word),), frozenset())

    def signs(self, *senses: Sense) -> set[str]:
        """The longest word of each phrase that has one of the senses."""
        if senses not in self._signs:
            phrases = [phrase for phrase, its in self.senses.items() if not its.isdisjoint(senses)]
            self._signs[senses] = {max(phrase, key=len) for phrase in phrases}
        return self._signs[senses]


@cache
def _file(language: str) -> dict[str, dict[str, str | list[str]]]:
    return tomllib.loads((FOLDER / f"{language}.toml").read_text(encoding="utf-8"))


def inflected(phrase: Phrase, language: str = ENGLISH) -> Iterator[tuple[Phrase, Sense]]:
    """More forms than exist: "guardding" does no harm, and nobody needs to know which verbs double a letter."""
    verb, *rest = phrase
    for form, endings in _file(language).get("endings", {}).items():
        for ending in endings:
            stems = {verb, verb.removesuffix("e"), verb + verb[-1:]} if ending[0] in "aeiou" else {verb}
            for stem in stems:
                yield (stem + ending, *rest), Sense(form)


@cache
def _senses(language: str) -> dict[Phrase, Senses]:
    listed: defaultdict[Phrase, set[Sense]] = defaultdict(set)
    for name, phrases in _file(language)["senses"].items():
        for phrase in str(phrases).split(","):
            listed[phrase_of(phrase)].add(Sense(name))
    forms: defaultdict[Phrase, set[Sense]] = defaultdict(set)
    for phrase_, senses in listed.items():
        if verbs := senses.intersection(INFLECTED):
            for other, form in inflected(phrase_, language):
                if verbs.isdisjoint(listed.get(other, ())):
                    forms[other] |= {*verbs, form}
    return {each: frozenset(listed.get(each, set()) | forms.get(each, set())) for each in (*forms, *listed)}


@cache
def of(language: str = ENGLISH) -> Lexicon:
    return Lexicon(_senses(ENGLISH) | _senses(language))


@cache
def vote_words() -> dict[str, list[str]]:
    """The single words for voting and unvoting in each language but English."""
    found = {}
    for language in LANGUAGES[1:]:
        senses = _file(language)["senses"]
        phrases = f"{senses[Sense.VOTE]},{senses[Sense.UNVOTE]}".split(",")
        found[language] = [phrase.strip() for phrase in phrases if " " not in phrase.strip()]
    return found


@cache
def foreign_vote_words(language: str) -> dict[str, str]:
    """Those that only another language has, each with that language."""
    others = {key(word): other for other, words in vote_words().items() for word in words}
    return {word: other for word, other in others.items() if other != language}
