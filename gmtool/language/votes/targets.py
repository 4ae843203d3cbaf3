"""What the words after "Vote:" mean."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gmtool.engine.journal.entries import ABSTAIN, UNVOTE, Reading
from gmtool.engine.journal.reasons import Flaw, Hunch, ReadAs, UnsureName, UnsureVote
from gmtool.language.names.common_words import COMMON_WORDS
from gmtool.language.names.likeness import CLEAR
from gmtool.language.names.roster import BRIEF, Fit, Roster, fills, split_words
from gmtool.text import fold

NO_ELIMINATION = r"no[\W_]*(?:lynch\w*|lunch|elim\w*|lim|execut\w*|exe|exile|hang\w*)"
NOBODY = re.compile(rf"(?i)\W*({NO_ELIMINATION}|no[\W_]*(kill|arrest|one|body)|nl|none|sleep|skip|abst[ae]i?n\w*)\b")
WITHDRAWN = re.compile(r"(?i)\W*(un-?vote|no vote|not voting)\W*$")
FILLER = re.compile(r"(?i)\W*(?:(?:for|on|to|is|goes|going|stays|back|off|out|lynch|eliminate|arrest|elect)\b\W*)+")
ONESELF = re.compile(r"(?i)\W*(my ?self|me|self)\W*")
ALTERNATIVE = re.compile(r"(?i)(?:or|and|&|and or)\s+(?P<other>.*)")
# With one of these, the player who is named may not be the one who is meant.
ROUNDABOUT = re.compile(
    r"(?i)\b(not|any(one|body)|every(one|body)|who\w*|that|with|after|before|next|same|of)\b|['’]s\b"
)
WORDS_FOR_THE_GM = ["mod", "the mod", "moderator", "gm", "the gm", "host"]


class Targets:
    def __init__(self, names: Mapping[str, Sequence[str]], out: set[str], gms: Sequence[str], nobody: str = "") -> None:
        """`nobody` is the game's own word for abstaining."""
        self.players = Roster(names, out)
        self._present_names = {seat: every[0] for seat, every in names.items()}
        self.names = [name for every in names.values() for name in every]
        self.gms = gms
        self._gms = Roster({"gm": [*gms, *WORDS_FOR_THE_GM]})
        self._nobody = fold(nobody)

    def names_of(self, targets: Iterable[str]) -> tuple[str, ...]:
        return tuple(self._present_names.get(target, target) for target in targets)

    def read(self, words: str, typed: str, voter: str) -> Reading:
        """`words` are the whole vote, as the GM will see it, and `typed` is its target."""
        return self._read(words, self._without_filler(typed), voter)

    def is_the_gm(self, typed: str) -> bool:
        return self._gms.fit(typed, strict=True).exact

    def may_be_the_gm(self, typed: str) -> bool:
        return bool(self._gms.fit(typed, strict=True).seats)

    def reading(self, words: str, fit: Fit) -> Reading:
        names = self.names_of(fit.seats)
        if len(names) != 1:
            return Reading(words, trust="unclear", reason=UnsureName(names))
        if fit.trust != "sure":
            return Reading(words, fit.seats[0], fit.trust, UnsureName(names))
        return Reading(words, fit.seats[0], reason=None if fit.exact else ReadAs(names[0]))

    def _without_filler(self, typed: str) -> str:
        filler = FILLER.match(typed)
        if not filler or self.players.fit(typed).exact or self.players.by_initials(typed):
            return typed
        return typed[filler.end() :] or typed

    def _read(self, words: str, typed: str, voter: str) -> Reading:
        fit = self.players.fit(typed)
        nobody = NOBODY.match(typed)
        says_nobody = nobody or (self._nobody and fold(typed) == self._nobody)
        is_a_longer_name = fit.trust == "sure" and fit.length > len(split_words(nobody[0] if nobody else typed))
        if says_nobody and not (fit.exact and fills(fit, typed)) and not is_a_longer_name:
            return self._for_nobody(words, typed)
        if not fit.exact:
            if WITHDRAWN.match(typed):
                return Reading(words, UNVOTE)
            if voter and ONESELF.fullmatch(typed):
                return Reading(words, voter, reason=ReadAs(self._present_names[voter]))
            gm = self._gms.fit(typed, strict=True)
            if gm.exact and fit.trust == "sure":
                reason = UnsureVote(Hunch.THE_GM_OR_A_PLAYER, self.names_of(fit.seats))
                return Reading(words, fit.seats[0], "unclear", reason)
            if gm.exact or (gm.seats and fit.trust != "sure"):
                return Reading(words, trust="ignored", reason=Flaw.FOR_THE_GM)
        if fit.trust == "sure":
            return self.reading(words, self._with_alternative(typed, fit))
        return self._unsure(words, typed, fit)

    def _for_nobody(self, words: str, typed: str) -> Reading:
        scores = self.players.scores(typed)
        alike = [seat for seat, score in scores.items() if score > CLEAR and seat not in self.players.out]
        if alike:
            return Reading(words, trust="unclear", reason=UnsureVote(Hunch.NOBODY_OR_A_PLAYER, self.names_of(alike)))
        return Reading(words, ABSTAIN)

    def _with_alternative(self, typed: str, fit: Fit) -> Fit:
        """Words such as "Ann or Bob" fit both."""
        rest = " ".join(split_words(typed)[fit.length :])
        if alternative := ALTERNATIVE.match(rest):
            others = set(self.players.fit(alternative["other"], strict=True).seats) - set(fit.seats)
            if others:
                return Fit((*fit.seats, *sorted(others)))
        return fit

    def _unsure(self, words: str, typed: str, fit: Fit) -> Reading:
        """The first words are no clear name, so the later ones may help."""
        named = self.players.mentioned(typed)
        if len(named) == 1 and (fit.trust == "likely" or not fit.seats or named[0] in fit.seats):
            if ROUNDABOUT.search(typed):
                return Reading(words, trust="unclear", reason=UnsureVote(Hunch.PERHAPS_DENIED, self.names_of(named)))
            return self.reading(words, Fit((named[0],), "likely"))
        if fit.seats:
            return self.reading(words, fit)
        if not named:
            second_and_third = [word for word in split_words(typed)[1:3] if _may_be_a_nickname(word)]
            faint = {self.players.fit(word) for word in second_and_third} - {Fit()}
            if len(faint) == 1:
                return self.reading(
                    words, replace(only, trust="likely") if (only := faint.pop()).trust == "sure" else only
                )
        return self.reading(words, Fit(tuple(named)))


def _may_be_a_nickname(word: str) -> bool:
    return len(word) > BRIEF and word.lower() not in COMMON_WORDS
