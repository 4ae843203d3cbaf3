"""Which player some typed words mean."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import LCSseq

from gmtool.language.names.common_words import COMMON_WORDS, ENDS_A_NAME, NO_NAMES
from gmtool.language.names.likeness import CLEAR, EXACT, FAINT, LIKELY, MOST_ADDED, Likeness, Name, least_shared
from gmtool.text import account, fold, without_repeats

WORD = re.compile(r"[^\s,;:!?()/]+")
POSSESSIVE = ("'s", "’s")
AFTER_A_NAME = re.compile(r"[,;:!?()\"“”…→–—]|\.\.|(?<!\b[A-Z][a-z])(?<!\bMrs)\.\s|[-=]+>|\s-")
MOST_WORDS_IN_A_NAME = 7
MOST_WORDS_IN_A_LOOSE_PHRASE = 4
MOST_WORDS_SEARCHED = 200
LONGEST_NAME = 80
# One or two letters say little.
BRIEF = 2
# How many answers a roster keeps.
REMEMBERED = 4096

# The least score at which a word in running text is a name, and at which several words are one name.
STANDS_OUT = 79
SPANS_WORDS = 78
BONUS_FOR_EACH_WORD = 2
COST_OF_A_LOOSE_PHRASE = 6
COST_OF_ANOTHER_NAME = 3

# The lead over the next player that leaves no doubt.
MARGIN = 8
MARGIN_IF_BRIEF = 24
MARGIN_IF_EXACT = 1
# No distant likeness comes within the margin of this, so none need be looked for.
BEYOND_RIVALS = Likeness.BEFORE_A_NUMBER.score + MARGIN
# A lead of more than this makes one player the likely one.
SLIGHT_LEAD = 3


@dataclass(frozen=True)
class Fit:
    """With no seats, the words fit nobody. With several, they fit all of those."""

    seats: tuple[str, ...] = ()
    trust: Literal["sure", "likely", "unclear"] = "unclear"
    exact: bool = False
    # How many of the typed words the name took up.
    length: int = 0


class _Claim(NamedTuple):
    """A seat's best claim to the first words of a text."""

    score: int
    length: int
    exact: bool = False


def split_words(text: str) -> list[str]:
    """As many as could hold two names."""
    return WORD.findall(text)[: MOST_WORDS_IN_A_NAME * 2]


def fills(fit: Fit, text: str) -> bool:
    """Whether the name is all that the text says."""
    return fit.length >= len(split_words(text))


class Roster:
    """`names` gives each seat's present name first. Those who are out stay in, so that no vote slides past them."""

    def __init__(self, names: Mapping[str, Sequence[str]], out: Collection[str] = ()) -> None:
        self.out = out
        self._names = {seat: [Name(name) for name in every] for seat, every in names.items()}
        self._as_written = {account(name): seat for seat, every in names.items() for name in every[1:]}
        self._as_written |= {account(every[0]): seat for seat, every in names.items()}
        self._spellings = {name for every in names.values() for name in every}
        self._beginnings = {form for every in self._names.values() for name in every for form in name.beginnings}
        self._odd_names = sorted((name for name in self._spellings if _is_odd(name)), key=len, reverse=True)
        self._letters = [(seat, form) for seat, every in self._names.items() for name in every for form in name.letters]
        self._forms = [form for _, form in self._letters]
        self._longest = max(map(len, self._spellings), default=0)
        self._scores = lru_cache(REMEMBERED)(self._scored)
        self._fits = lru_cache(REMEMBERED)(self._fit)

    def scores(self, text: str, closely: bool = False) -> dict[str, int]:
        """The seats that look at all like the whole text, or that look much like it."""
        return self._scores(fold(text)[:LONGEST_NAME], closely)

    def _scored(self, typed: str, closely: bool) -> dict[str, int]:
        seats: Iterable[str] = self._names if typed else ()
        if closely and typed:
            # One call rules out nearly every name.
            near = process.extract_iter(typed, self._forms, scorer=LCSseq.similarity, score_cutoff=least_shared(typed))
            seats = without_repeats(self._letters[place][0] for _, _, place in near)
        found = {seat: _best_score(self._names[seat], typed, closely) for seat in seats}
        return {seat: score for seat, score in found.items() if score >= FAINT}

    def fit(self, text: str, strict: bool = False) -> Fit:
        """The player named at the start of `text`. Strictly, ordinary words and faint likenesses fit nobody."""
        return self._fits(text, strict)

    def is_exactly(self, text: str) -> bool:
        """Whether the text starts with a name itself."""
        return self.fit(text, strict=True).exact

    def is_spelt(self, text: str) -> bool:
        """Whether the text is a name, letter case and all."""
        return text in self._spellings

    def may_begin_a_name(self, word: str) -> bool:
        """A quick test, which no misspelling passes."""
        return fold(word[:-2] if word.endswith(POSSESSIVE) else word) in self._beginnings

    def resembles(self, word: str) -> bool:
        """Whether one word is much like some name."""
        return bool(self.scores(word[:-2] if word.endswith(POSSESSIVE) else word, closely=True))

    def is_possessive(self, name: str) -> bool:
        """As "Bob's" is, unless a player is called "Bob's Burgers"."""
        return name.endswith(POSSESSIVE) and fold(name) not in self._beginnings

    def by_initials(self, word: str) -> str:
        """The one seat whose initials a word in capitals is, if any."""
        if len(word) < BRIEF or not (word.isupper() and word.isalpha()):
            return ""
        seats = [seat for seat, names in self._names.items() if any(fold(word) in name.initials for name in names)]
        return seats[0] if len(seats) == 1 and self._as_written.get(account(word), seats[0]) == seats[0] else ""

    def odd_name_at(self, text: str, start: int) -> str:
        """A name that is mostly punctuation, such as ^_^, is known only by its whole spelling."""
        for name in self._odd_names:
            typed, following = text[start : start + len(name)], text[start + len(name) : start + len(name) + 1]
            stands_free = text[start - 1 : start] in " \n:@\xa0" and not following.isalnum()
            if stands_free and typed.lower() == name.lower():
                return typed
        return ""

    def at_the_start(self, text: str, strict: bool) -> tuple[Fit, int]:
        """As `fit`, with how many characters the name takes. Punctuation ends a name unless it is part of it."""
        line = text.partition("\n")[0]
        fit = self.fit(line, strict=True)
        if not fit.exact:
            line = AFTER_A_NAME.split(line, maxsplit=1)[0]
            fit = self.fit(line, strict)
        words = list(WORD.finditer(line))[: fit.length]
        name = line[: words[-1].end()] if words else ""
        return fit, len(name if self.is_spelt(name) else re.sub(r"(?<=\w)\W+$", "", name))

    def mentioned(self, text: str) -> list[str]:
        """The players whose names stand clearly anywhere in `text`, in order."""
        found: list[str] = []
        words, place = text.split()[:MOST_WORDS_SEARCHED], 0
        while place < len(words):
            fit = self.fit(" ".join(words[place : place + MOST_WORDS_IN_A_NAME]), strict=True)
            found += fit.seats
            place += max(fit.length, 1)
        return without_repeats(found)

    def _fit(self, text: str, strict: bool) -> Fit:
        words = split_words(text)
        if seat := self._as_written.get(account(text)):
            return Fit((seat,), "sure", exact=True, length=len(words))
        is_brief = len(fold(text[:LONGEST_NAME])) <= BRIEF
        claims = self._claims(words, strict, distantly=False)
        if not strict and (is_brief or all(claim.score < BEYOND_RIVALS for claim in claims.values())):
            claims = self._claims(words, strict, distantly=True)
        fit = self._choose(claims, is_brief)
        return Fit(fit.seats, length=fit.length) if fit.seats and self._is_everyday(text, words, fit) else fit

    def _claims(self, words: list[str], strict: bool, distantly: bool) -> dict[str, _Claim]:
        claims: dict[str, _Claim] = {}
        for length in range(1, min(len(words), MOST_WORDS_IN_A_NAME) + 1):
            phrase = "".join(words[:length])
            if length > 1 and len(phrase) > self._longest + MOST_ADDED and not distantly:
                break
            closely = not distantly or 1 < length < len(words) or length > MOST_WORDS_IN_A_LOOSE_PHRASE
            for typed in (phrase, phrase[:-2]) if phrase.endswith(POSSESSIVE) else (phrase,):
                for seat, score in self.scores(typed, closely).items():
                    claim = _claim(score, length, is_all_of_it=length == len(words))
                    if claim and (not strict or _stands_out(words[:length], score)):
                        claims[seat] = max(claim, claims.get(seat, claim))
        return claims

    def _is_everyday(self, text: str, words: list[str], fit: Fit) -> bool:
        """As "one" is in "one of the lurkers", though O'Neil begins with it."""
        name, rest = words[: fit.length], words[fit.length :]
        if not name or any(word.lower() not in COMMON_WORDS for word in name) or self.is_spelt(" ".join(name)):
            return False
        runs_on = bool(rest) and rest[0].lower() not in ENDS_A_NAME and f"{name[-1]} {rest[0]}" in text
        if fit.exact:
            return runs_on and len(name) == 1 and name[0].lower() in NO_NAMES
        return runs_on or (name[-1].lower() in NO_NAMES and not self.by_initials(" ".join(name)))

    def _choose(self, claims: dict[str, _Claim], is_brief: bool) -> Fit:
        ranked = sorted(claims, key=lambda seat: (-claims[seat].score, seat in self.out))
        if not ranked or claims[ranked[0]].score < FAINT:
            return Fit()
        leader, best = ranked[0], claims[ranked[0]]
        rivals = [seat for seat in ranked[1:] if _is_rival(claims[seat], best, is_brief)]
        living = [seat for seat in (leader, *rivals) if seat not in self.out]
        if not rivals or not living:
            return Fit((leader,), _trust(best.score), best.exact and not rivals, best.length)
        first = claims[living[0]]
        leads_the_living = all(first.score - claims[seat].score > SLIGHT_LEAD for seat in living[1:])
        if leads_the_living and best.score - first.score <= SLIGHT_LEAD:
            return Fit((living[0],), "likely" if first.score >= LIKELY else "unclear", length=first.length)
        return Fit((leader, *rivals), "unclear", length=best.length)


def _is_odd(name: str) -> bool:
    return sum(map(str.isalnum, name)) <= max(len(name) // 2, BRIEF) and not name.isalnum()


def _trust(score: int) -> Literal["sure", "likely", "unclear"]:
    if score >= CLEAR:
        return "sure"
    return "likely" if score >= LIKELY else "unclear"


def _best_score(names: list[Name], typed: str, closely: bool) -> int:
    """A nickname or an earlier holder's name counts for a little less than the present one."""
    best = 0
    for name in names:
        if found := name.close_resemblance(typed) if closely else name.resemblance(typed):
            is_discounted = name is not names[0] and found.score < EXACT
            score = found.score - COST_OF_ANOTHER_NAME if is_discounted else found.score
            stays_clear = found.score >= CLEAR and len(typed) > BRIEF
            best = max(best, score, CLEAR if stays_clear else 0)
    return best


def _stands_out(words: list[str], score: int) -> bool:
    if score == EXACT:
        return True
    is_ordinary = all(fold(word) in COMMON_WORDS for word in words)
    is_too_short = len(fold("".join(words))) <= BRIEF and not words[0].isupper()
    return score >= STANDS_OUT and not is_ordinary and not is_too_short


def _claim(score: int, length: int, is_all_of_it: bool) -> _Claim | None:
    """Only a close fit may claim more words, and then it outranks a fit of the first word alone."""
    if length == 1 or score >= SPANS_WORDS:
        return _Claim(score + BONUS_FOR_EACH_WORD * (length - 1), length, exact=score == EXACT)
    if is_all_of_it:
        return _Claim(score - COST_OF_A_LOOSE_PHRASE, length)
    return None


def _is_outshone(claim: _Claim, best: _Claim) -> bool:
    """Two letters that are part of one name, or its initials, are no less clear for lying scattered in another."""
    if best.score >= Likeness.INITIALS.score:
        return claim.score < Likeness.TWO_LETTERS.score
    return best.score > Likeness.TWO_LETTERS.score and claim.score < CLEAR


def _is_rival(claim: _Claim, best: _Claim, is_brief: bool) -> bool:
    if best.exact:
        margin = MARGIN_IF_EXACT
    elif is_brief and not _is_outshone(claim, best):
        margin = MARGIN_IF_BRIEF
    else:
        margin = MARGIN
    explains_as_much = claim.length >= best.length or claim.score >= best.score
    return best.score - claim.score < margin and explains_as_much
