"""Which player some typed words mean, given how people shorten, misspell and decorate names."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import OSA, LCSseq, Prefix

from gmtool.text import account, fold

# Scores, from the name itself down to a faint likeness.
EXACT, CLEAR, FAINT = 100, 70, 45
# A lead this large over the next player leaves no doubt.
MARGIN = 8
SMALL_WORDS = frozenset(
    "a an the of to in on at and or but for from with by is it its be am are was as so no not yes if i me my we "
    "us he him his she her they them you your this that mr mrs ms dr sir xx x o do".split()
)
# Words that people put in bold for emphasis, and that begin or sit inside many names.
COMMON_WORDS = SMALL_WORDS | frozenset(
    "all any none very too never ever always now then here there why who what when how will would can could "
    "should must may might did does has have had one two three four five first last new old big good bad best "
    "real really sure true false more most much some only just even still also well please thanks sorry edit note "
    "day night town scum mafia evil game play player team vote votes dead kill out off over stop wait look see "
    "say said read think know need want like love hate mod lie lies liar time man guy win lost lose back way "
    "right wrong case agree again both each every other same than that these those were been being into about "
    "because maybe nobody anyone someone everyone nothing something anything everything hello help done".split()
)
LEET = str.maketrans("0134578", "oieastb")
ENOUGH_WORDS = 7


@dataclass(frozen=True)
class Match:
    """With no seats, the words fit nobody. With several, they fit all of those."""

    seats: tuple[str, ...] = ()
    trust: Literal["sure", "likely", "unclear"] = "unclear"
    exact: bool = False
    # How many of the typed words the name took up.
    length: int = 0


class _Name:
    def __init__(self, name: str) -> None:
        self.whole = fold(name)
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", unicodedata.normalize("NFC", name))
        self.words = [fold(word) for word in re.findall(r"\d+|[^\W\d_]+", re.sub("['’]", "", spaced))]
        lettered = [word for word in self.words if not word.isdecimal()]
        weighty = [word for word in lettered if word not in SMALL_WORDS]
        self.cores = {"".join(lettered), "".join(weighty), self.whole.translate(LEET), self.whole.rstrip("0123456789")}
        self.cores.discard("")
        spans = [(a, b) for a in range(len(self.words)) for b in range(a + 1, len(self.words) + 1)]
        self.parts = {"".join(self.words[a:b]) for a, b in spans} - SMALL_WORDS
        self.tails = {"".join(self.words[a:]) for a in range(1, len(self.words))}
        spelt = [[fold(word) for word in re.split(r"[\s_.-]+", name) if fold(word)], self.words, lettered, weighty]
        self.initials = {"".join(word[0] for word in words) for words in spelt if len(words) > 1}
        self.initials.add("".join(word if word.isdecimal() else word[0] for word in self.words))
        self.initials.add(fold("".join(c for c in name if c.isupper())) if not name.isupper() else "")

    def score(self, typed: str) -> int:
        if typed == self.whole:
            return EXACT
        if typed in self.cores:
            return 94 if typed in self.whole else 92
        size, bare = len(typed), typed.rstrip("0123456789")
        if typed in SMALL_WORDS:
            return 60 if typed in self.initials or self.whole.startswith(typed) else 0
        if typed in self.parts and size > 1:
            return 86 if size > 2 else 76
        if typed in self.initials and size > 1:
            return 86
        if self.whole.startswith(typed) or any(core.startswith(typed) for core in self.cores):
            return 84 if size > 2 else 72 if size == 2 else 60
        slips = min(OSA.distance(typed, form, score_cutoff=6) for form in (self.whole, *self.cores))
        if (slips == 1 and size > 3) or (slips == 2 and size > 6) or slips <= min(size // 4, 4):
            return 86 - 4 * slips
        if size > 3 and len(self.words) > 1 and any(self._clips(typed, cut) for cut in range(1, size)):
            return 82
        if size > 2 and any(tail.startswith(typed) for tail in self.tails):
            return 76
        if size > 2 and typed in self.whole:
            return 74 if size > 3 or self.whole.endswith(typed) else 64
        if bare != typed and len(bare) > 1:
            return min(self.score(bare), 80) - 4
        if typed.startswith("the") and size > 5 and (rest := self.score(typed[3:])) >= CLEAR:
            return rest - 8
        return self._likeness(typed, slips)

    def _clips(self, typed: str, cut: int) -> bool:
        """Whether it joins the beginnings of the name's first two words."""
        return self.words[0].startswith(typed[:cut]) and "".join(self.words[1:]).startswith(typed[cut:])

    def _likeness(self, typed: str, slips: int) -> int:
        size, scores = len(typed), [0]
        for form in (self.whole, *self.cores, *self.parts):
            shared, own = Prefix.similarity(typed, form), form == self.whole or form in self.cores
            if len(form) > 2 and shared == len(form):
                scores.append(74 if own or len(form) > 3 else 62)
            elif len(form) > 3 and form in typed:
                scores.append(72)
            if size > 3 and OSA.distance(typed, form, score_cutoff=2) <= 1 + (size > 6):
                scores.append(73)
            if size > 3 and any(OSA.distance(typed, form[:n], score_cutoff=1) == 1 for n in (size - 1, size, size + 1)):
                scores.append(71 if size > 4 and shared else 64 if shared else 56)
            if shared > 2:
                scores.append(min(52 + 4 * shared, 72))
            common = LCSseq.similarity(typed, form)
            if own and size > 1 and common == size:
                # The initials of a name that is written as one word, or the name without its vowels.
                clipped = len(form) > size + 3 and (size == 3 or not re.search("[aeiou]", typed[1:]))
                scores.append((70 if clipped else 62) if shared else 50 if size > 2 else 0)
            if size > 2 and (sorted(typed) == sorted(form[:size]) or (size > 3 and typed[::-1] in form)):
                scores.append(66)
            if size > 3 and any(OSA.distance(typed, form[-n:], score_cutoff=1) == 1 for n in (size - 1, size)):
                scores.append(54)
            if size > 3 and (alike := 2 * common / (size + len(form))) >= 0.6:
                scores.append(min(int(alike * 80) + 5 * bool(shared), 71))
        if size > 1 and any(len(each) > 1 and OSA.distance(typed, each) == 1 for each in self.initials):
            scores.append(56 if sorted(typed) in map(sorted, self.initials) or size > 2 else 46)
        return max(*scores, 60 if slips == 1 and size > 2 else 0)


def split_words(text: str) -> list[str]:
    return [word for word in re.split(r"[\s,;:!?()/]+", text) if word][: ENOUGH_WORDS * 2]


class Roster:
    """`names` gives each seat's present name first. Those who are out stay in, so that no vote slides past them."""

    def __init__(self, names: Mapping[str, Sequence[str]], out: Collection[str] = ()) -> None:
        self.out = out
        self._names = [(seat, _Name(name), at > 0) for seat, all_of in names.items() for at, name in enumerate(all_of)]
        self._as_written = {account(name): seat for seat, all_of in names.items() for name in all_of[1:]}
        self._as_written |= {account(all_of[0]): seat for seat, all_of in names.items()}
        self._scores: dict[str, dict[str, int]] = {}
        self._matches: dict[tuple[str, bool], Match] = {}

    def scores(self, typed: str) -> dict[str, int]:
        if typed not in self._scores:
            found: dict[str, int] = {}
            for seat, name, earlier in self._names if typed else ():
                score = name.score(typed)
                found[seat] = max(found.get(seat, 0), score - 3 * (earlier and score < EXACT))
            self._scores[typed] = {seat: score for seat, score in found.items() if score >= FAINT}
        return self._scores[typed]

    def match(self, text: str, strict: bool = False) -> Match:
        """The player named at the start of `text`. Strictly, ordinary words and faint likenesses fit nobody."""
        if (text, strict) not in self._matches:
            self._matches[text, strict] = self._match(text, strict)
        return self._matches[text, strict]

    def _match(self, text: str, strict: bool) -> Match:
        words = split_words(text)
        if seat := self._as_written.get(account(text)):
            return Match((seat,), "sure", True, len(words))
        best: dict[str, tuple[int, int]] = {}
        for length in range(1, min(len(words), ENOUGH_WORDS) + 1):
            typed = fold("".join(words[:length]))[:80]
            own = fold(re.sub("['’]s$", "", "".join(words[:length])))[:80]
            for seat, score in (*self.scores(typed).items(), *(self.scores(own).items() if own != typed else ())):
                ordinary = all(fold(word) in COMMON_WORDS for word in words[:length])
                if strict and score < EXACT and (ordinary or score < 80 or len(typed) < 3 > 3 * words[0].isupper()):
                    continue
                # Only a close fit may claim more words, and then it outranks a fit of the first word alone.
                if length == 1 or score >= 78:
                    best[seat] = max(best.get(seat, (0, 0)), (score + 2 * (length - 1), length))
                elif len(words) == length:
                    best[seat] = max(best.get(seat, (0, 0)), (score - 6, length))
        return self._choose(best, len(fold(text)) < 3)

    def _choose(self, best: dict[str, tuple[int, int]], brief: bool) -> Match:
        ranked = sorted(best, key=lambda seat: (-best[seat][0], seat in self.out))
        if not ranked or best[ranked[0]][0] < FAINT:
            return Match()
        score, length = best[ranked[0]]
        exact = score - 2 * (length - 1) == EXACT
        # Two letters say so little that a fainter rival matters.
        margin = 1 if exact else MARGIN * 3 if brief else MARGIN
        rivals = [seat for seat in ranked[1:] if score - best[seat][0] < margin]
        rivals = [seat for seat in rivals if best[seat][1] >= length or best[seat][0] >= score]
        if not rivals:
            return Match((ranked[0],), "sure" if score >= CLEAR else "likely", exact, length)
        living = [seat for seat in (ranked[0], *rivals) if seat not in self.out]
        if not living:
            return Match((ranked[0],), "sure" if score >= CLEAR else "likely", False, length)
        leads = all(best[living[0]][0] - best[seat][0] > 3 for seat in living[1:])
        if leads and best[living[0]][0] >= score - 3:
            return Match((living[0],), "likely", False, best[living[0]][1])
        return Match((ranked[0], *rivals), "unclear", False, length)

    def mentioned(self, text: str) -> list[str]:
        """The players whose names stand clearly anywhere in `text`, in order."""
        found: list[str] = []
        words, at = text.split()[:200], 0
        while at < len(words):
            match = self.match(" ".join(words[at : at + ENOUGH_WORDS]), strict=True)
            found += match.seats
            at += max(match.length, 1)
        return list(dict.fromkeys(found))
