"""How much one typed word looks like one name, given how people shorten, misspell and decorate names."""

import re
import unicodedata
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from rapidfuzz.distance import OSA, LCSseq, Prefix

from gmtool.language.names.common_words import SMALL_WORDS
from gmtool.text import fold

EXACT = 100
# From here up, a likeness that no other player shares is taken without asking.
CLEAR = 70
# Below this, it is only suggested to the GM, and does not count meanwhile.
LIKELY = 46
# Below this, it is no likeness.
FAINT = 45


class Likeness(Enum):
    """Each has its score, then an example that a test runs: what was typed, and the name.

    A core is the name without its digits or small words. A part is a run of its words. A slip is one letter added,
    dropped, changed or swapped.
    """

    THE_NAME = (EXACT, "autumnrain", "Autumn Rain")
    CORE = (94, "falcon", "Falcon77")
    RESPELT_CORE = (92, "falcon", "F4lc0n")
    PART = (86, "rain", "Autumn Rain")
    INITIALS = (86, "ar", "Autumn Rain")
    BEGINNING = (84, "cord", "Cordelia")
    CLIPPED_WORDS = (82, "autra", "Autumn Rain")
    ONE_SLIP = (82, "cordeila", "Cordelia")
    TWO_SLIPS = (78, "kordeila", "Cordelia")
    SHORT_PART = (76, "jo", "Mary Jo")
    BEGINNING_OF_LATER_WORD = (76, "rai", "Autumn Rain")
    THREE_SLIPS = (74, "cartogrefeer", "Cartographer")
    INSIDE = (74, "delia", "Cordelia")
    TWO_LETTERS = (72, "co", "Cordelia")
    FOUR_SLIPS = (70, "eksperimentolistt", "Experimentalist")
    SHORT_INSIDE = (64, "del", "Cordelia")
    SMALL_WORD = (60, "an", "Annabel")
    ONE_LETTER = (60, "c", "Cordelia")

    # These score less when what is left after the decoration fits less well.
    AFTER_THE = (92, "thebob", "Bob")
    BEFORE_A_NUMBER = (76, "bob99", "Bob")

    # Tried only when none of the above fits. The best of them counts.
    LENGTHENED = (74, "bobbles", "Bob")
    SLIP_IN_A_PART = (73, "rein", "Autumn Rain")
    HOLDS_THE_NAME = (72, "sirkurtsalot", "Kurt")
    SAME_FIVE_LETTERS = (72, "cordellino", "Cordelia")
    SLIP_IN_THE_BEGINNING = (71, "cardel", "Cordelia")
    # This one scores less as fewer letters are shared.
    MOSTLY_THE_SAME = (71, "cordaelinna", "Cordelia")
    SKELETON = (70, "crdl", "Cordelia")
    SAME_FOUR_LETTERS = (68, "cordzzy", "Cordelia")
    SCRAMBLED = (66, "roc", "Cordelia")
    SAME_THREE_LETTERS = (64, "corgis", "Cordelia")
    SLIP_IN_A_SHORT_BEGINNING = (64, "card", "Cordelia")
    LETTERS_IN_ORDER = (62, "cdla", "Cordelia")
    SLIP_IN_A_SHORT_NAME = (60, "rob", "Bob")
    OTHER_FIRST_LETTER = (56, "kord", "Cordelia")
    SLIP_IN_INITIALS = (56, "ra", "Autumn Rain")
    SLIP_IN_THE_ENDING = (54, "elya", "Cordelia")
    LATER_LETTERS_IN_ORDER = (50, "rdl", "Cordelia")
    HALF_THE_INITIALS = (46, "az", "Autumn Rain")

    def __init__(self, score: int, typed: str, player: str) -> None:
        self.score = score
        self.example = (typed, player)


SLIPS = {1: Likeness.ONE_SLIP, 2: Likeness.TWO_SLIPS, 3: Likeness.THREE_SLIPS, 4: Likeness.FOUR_SLIPS}
LETTERS_FOR_EACH_SLIP = 4
# A "the" and two slips.
MOST_ADDED = 5
COST_OF_THE = EXACT - Likeness.AFTER_THE.score
COST_OF_A_NUMBER = 4
# MOSTLY_THE_SAME needs this share of the letters. Its score is the share times the scale, and the bonus.
LEAST_SHARED = 0.6
SHARE_SCALE = 80
SAME_FIRST_LETTER_BONUS = 5
# Names that have nothing to do with each other, such as Daniel and Dave, often score just under this.
LEAST_TELLING_SHARE = 60

# With fewer letters in common, no likeness is looked for.
FEWEST_SHARED = 3

DIGITS = "0123456789"
LEET = str.maketrans("0134578", "oieastb")


class Resemblance(NamedTuple):
    score: int
    likeness: Likeness


def _full(likeness: Likeness) -> Resemblance:
    return Resemblance(likeness.score, likeness)


class Name:
    """A player's name, and the forms that people make of it. All are folded."""

    def __init__(self, name: str) -> None:
        self.whole = fold(name)
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", unicodedata.normalize("NFC", name))
        self.words = words = [fold(word) for word in re.findall(r"\d+|[^\W\d_]+", re.sub("['’]", "", spaced))]
        lettered = [word for word in words if not word.isdecimal()]
        weighty = [word for word in lettered if word not in SMALL_WORDS]
        as_written = [fold(word) for word in re.split(r"[\s_.-]+", name) if fold(word)]

        self.cores = {"".join(lettered), "".join(weighty), self.whole.translate(LEET), self.whole.rstrip(DIGITS)}
        self.cores.discard("")
        # Every close likeness is nearly all made of letters from one of these, in their order.
        self.letters = {self.whole, self.whole.translate(LEET)}
        runs = [words[start:end] for start in range(len(words)) for end in range(start + 1, len(words) + 1)]
        self.parts = {"".join(run) for run in runs} - SMALL_WORDS
        self.tails = {"".join(words[start:]) for start in range(1, len(words))}

        ways_to_split = [split for split in (as_written, words, lettered, weighty) if len(split) > 1]
        self.initials = {"".join(word[0] for word in split) for split in ways_to_split}
        self.initials.add("".join(word if word.isdecimal() else word[0] for word in words))
        if not name.isupper():
            self.initials.add(fold("".join(letter for letter in name if letter.isupper())))

    @property
    def beginnings(self) -> set[str]:
        """The words that it, or a part of it that stands for it, may be written as beginning with."""
        return {self.whole, *self.words[:1], *self.cores, *self.parts}

    def close_resemblance(self, typed: str) -> Resemblance | None:
        """Many times faster than `resemblance`, which it agrees with on all but the distant likenesses."""
        if len(typed) > len(self.whole) + MOST_ADDED:
            return None
        return self.resemblance(typed, distantly=False)

    def resemblance(self, typed: str, distantly: bool = True) -> Resemblance | None:
        """`typed` is folded too."""
        if typed in SMALL_WORDS and typed != self.whole and typed not in self.cores:
            if len(typed) > 1 and typed in self.initials:
                return _full(Likeness.INITIALS)
            return _full(Likeness.SMALL_WORD) if self.whole.startswith(typed) else None
        if likeness := self._spelt_right(typed) or self._misspelt(typed) or self._from_within(typed):
            return _full(likeness)
        bare = typed.rstrip(DIGITS)
        if bare != typed and len(bare) > 1:
            return self._before_a_number(bare)
        if not distantly:
            return self._after_the(typed)
        return self._after_the(typed) or max(self._distant(typed), key=lambda found: found.score, default=None)

    def _spelt_right(self, typed: str) -> Likeness | None:
        size = len(typed)
        if typed == self.whole:
            return Likeness.THE_NAME
        if typed in self.cores:
            return Likeness.CORE if typed in self.whole else Likeness.RESPELT_CORE
        if size > 1 and typed in self.parts:
            return Likeness.PART if size > 2 else Likeness.SHORT_PART
        if size > 1 and typed in self.initials:
            return Likeness.INITIALS
        if any(form.startswith(typed) for form in (self.whole, *self.cores)):
            return {1: Likeness.ONE_LETTER, 2: Likeness.TWO_LETTERS}.get(size, Likeness.BEGINNING)
        return None

    def _slips(self, typed: str) -> int:
        return min(OSA.distance(typed, form, score_cutoff=max(SLIPS)) for form in (self.whole, *self.cores))

    def _misspelt(self, typed: str) -> Likeness | None:
        slips = self._slips(typed)
        allowed = max(len(typed) // LETTERS_FOR_EACH_SLIP, _slips_allowed(typed))
        return SLIPS.get(slips) if slips <= allowed else None

    def _from_within(self, typed: str) -> Likeness | None:
        size = len(typed)
        if size > 3 and self._is_clipped(typed):
            return Likeness.CLIPPED_WORDS
        if size > 2 and any(tail.startswith(typed) for tail in self.tails):
            return Likeness.BEGINNING_OF_LATER_WORD
        if size > 2 and typed in self.whole:
            return Likeness.INSIDE if size > 3 or self.whole.endswith(typed) else Likeness.SHORT_INSIDE
        return None

    def _is_clipped(self, typed: str) -> bool:
        """Whether it joins the beginnings of the name's first word and of the rest."""
        if len(self.words) < 2:
            return False
        first, rest = self.words[0], "".join(self.words[1:])
        return any(first.startswith(typed[:cut]) and rest.startswith(typed[cut:]) for cut in range(1, len(typed)))

    def _before_a_number(self, bare: str) -> Resemblance | None:
        found = self.resemblance(bare)
        if not found:
            return None
        score = min(found.score - COST_OF_A_NUMBER, Likeness.BEFORE_A_NUMBER.score)
        return Resemblance(score, Likeness.BEFORE_A_NUMBER)

    def _after_the(self, typed: str) -> Resemblance | None:
        rest = typed.removeprefix("the")
        if rest == typed or len(rest) < 3:
            return None
        found = self.resemblance(rest)
        if not found or found.score < CLEAR:
            return None
        return Resemblance(found.score - COST_OF_THE, Likeness.AFTER_THE)

    def _distant(self, typed: str) -> Iterator[Resemblance]:
        size = len(typed)
        for form in dict.fromkeys((self.whole, *self.cores, *self.parts)):
            if sum(map(form.__contains__, typed)) < min(size - 1, FEWEST_SHARED):
                continue
            is_whole = form == self.whole or form in self.cores
            yield from map(_full, _alike_at_the_start(typed, form, is_whole))
            yield from map(_full, _alike_in_letters(typed, form, is_whole))
            if found := _mostly_the_same(typed, form):
                yield found
        if size > 1 and any(len(initials) > 1 and OSA.distance(typed, initials) == 1 for initials in self.initials):
            same_letters = any(sorted(typed) == sorted(initials) for initials in self.initials)
            yield _full(Likeness.SLIP_IN_INITIALS if same_letters or size > 2 else Likeness.HALF_THE_INITIALS)
        if size > 2 and self._slips(typed) == 1:
            yield _full(Likeness.SLIP_IN_A_SHORT_NAME)


def least_shared(typed: str) -> int:
    """How many of its letters a word has in common with any name that it closely resembles."""
    bare = typed.removeprefix("the").rstrip(DIGITS)
    return max(len(bare) - max(len(typed) // LETTERS_FOR_EACH_SLIP, _slips_allowed(typed)), 0)


def _slips_allowed(typed: str) -> int:
    """A short word is one slip away from too many others."""
    if len(typed) > 6:
        return 2
    return 1 if len(typed) > 3 else 0


def _one_slip_from(typed: str, forms: list[str]) -> bool:
    return any(OSA.distance(typed, form, score_cutoff=1) == 1 for form in forms)


def _alike_at_the_start(typed: str, form: str, is_whole: bool) -> Iterator[Likeness]:
    size, same_start = len(typed), Prefix.similarity(typed, form)
    if typed.startswith(form) and len(form) > (2 if is_whole else 3):
        yield Likeness.LENGTHENED
    elif len(form) > 3 and form in typed:
        yield Likeness.HOLDS_THE_NAME
    if size > 3 and _one_slip_from(typed, [form[: size - 1], form[:size], form[: size + 1]]):
        if not same_start:
            yield Likeness.OTHER_FIRST_LETTER
        else:
            yield Likeness.SLIP_IN_THE_BEGINNING if size > 4 else Likeness.SLIP_IN_A_SHORT_BEGINNING
    if same_start > 2:
        short_starts = {3: Likeness.SAME_THREE_LETTERS, 4: Likeness.SAME_FOUR_LETTERS}
        yield short_starts.get(same_start, Likeness.SAME_FIVE_LETTERS)


def _alike_in_letters(typed: str, form: str, is_whole: bool) -> Iterator[Likeness]:
    size = len(typed)
    if size > 3 and OSA.distance(typed, form) <= _slips_allowed(typed):
        yield Likeness.SLIP_IN_A_PART
    if size > 3 and _one_slip_from(typed, [form[-size:], form[-(size - 1) :]]):
        yield Likeness.SLIP_IN_THE_ENDING
    is_backwards = size > 3 and typed[::-1] in form
    if is_backwards or (size > 2 and sorted(typed) == sorted(form[:size])):
        yield Likeness.SCRAMBLED
    if is_whole and size > 1 and LCSseq.similarity(typed, form) == size:
        # The initials of a name that is written as one word, or the name without its vowels.
        is_skeleton = len(form) > size + 3 and (size == 3 or not re.search("[aeiou]", typed[1:]))
        if typed[0] == form[0]:
            yield Likeness.SKELETON if is_skeleton else Likeness.LETTERS_IN_ORDER
        elif size > 2:
            yield Likeness.LATER_LETTERS_IN_ORDER


def _mostly_the_same(typed: str, form: str) -> Resemblance | None:
    share = 2 * LCSseq.similarity(typed, form) / (len(typed) + len(form))
    if len(typed) <= 3 or share < LEAST_SHARED:
        return None
    score = int(share * SHARE_SCALE)
    if typed[0] == form[0]:
        score += SAME_FIRST_LETTER_BONUS
    if score < LEAST_TELLING_SHARE:
        score = FAINT
    return Resemblance(min(score, Likeness.MOSTLY_THE_SAME.score), Likeness.MOSTLY_THE_SAME)
