"""What the words after "Vote:" mean."""

import re
from collections.abc import Mapping, Sequence

from gmtool.engine.entries import ABSTAIN, UNVOTE, Reading
from gmtool.language.names import CLEAR, Match, Roster, split_words
from gmtool.text import fold, listing

NOBODY = re.compile(
    r"(?i)\W*(no[\W_]*(lynch\w*|lunch|elim\w*|lim|kill|execution|exe|hang\w*|arrest|one|body)|nl|none|sleep|skip"
    r"|abst[ae]i?n\w*)\b"
)
WITHDRAWN = re.compile(r"(?i)\W*(un-?vote|no vote|not voting)\W*$")
FILLER = re.compile(r"(?i)\W*(?:(?:for|on|to|is|goes|going|stays|back|off|out|lynch|eliminate|arrest|elect)\b\W*)+")
FITS_NOBODY = "it fits no player"
HOST = "\0gm"


class Targets:
    def __init__(self, names: Mapping[str, Sequence[str]], out: set[str], gms: Sequence[str], nobody: str = "") -> None:
        self.names = {seat: all_of[0] for seat, all_of in names.items()}
        self.players = Roster(names, out)
        self._hosts = Roster({HOST: [*gms, "mod", "the mod", "moderator", "gm", "the gm", "host"]})
        self._nobody = fold(nobody)

    def read(self, words: str, typed: str, voter: str) -> Reading:
        """`words` are the whole vote, as the GM will see it, and `typed` is its target."""
        match = self.players.match(typed)
        if not match.exact and (filler := FILLER.match(typed)) and typed[filler.end() :]:
            typed = typed[filler.end() :]
            match = self.players.match(typed)
        nobody = NOBODY.match(typed) or (self._nobody and fold(typed) == self._nobody)
        if nobody and not (match.exact and match.length >= len(split_words(typed))):
            fits = self.players.scores(fold(typed)[:80])
            if alike := [self.names[seat] for seat in fits if fits[seat] > CLEAR and seat not in self.players.out]:
                return Reading(words, trust="unclear", why=f"it may mean nobody, or {listing(alike, 'or')}")
            return Reading(words, ABSTAIN)
        if not match.exact:
            if WITHDRAWN.match(typed):
                return Reading(words, UNVOTE)
            if voter and re.fullmatch(r"(?i)\W*(my ?self|me|self)\W*", typed):
                return Reading(words, voter, why=f"read as {self.names[voter]}")
            host = self._hosts.match(typed, strict=True)
            if host.exact or (host.seats and match.trust != "sure"):
                return Reading(words, trust="ignored", why="it is a vote for the GM")
        return self._judge(words, typed, match)

    def _judge(self, words: str, typed: str, match: Match) -> Reading:
        rest = " ".join(split_words(typed)[match.length :])
        if match.trust == "sure":
            either = re.match(r"(?i)(or|and|&|and or)\s+(.*)", rest)
            if either and (others := set(self.players.match(either[2], strict=True).seats) - set(match.seats)):
                return self.reading(words, Match((*match.seats, *sorted(others))))
            return self.reading(words, match)
        named = self.players.mentioned(typed)
        if len(named) == 1 and (match.trust == "likely" or not match.seats or named[0] in match.seats):
            if re.match(r"(?i)\W*(not|anyone|anybody|everyone)\b", typed):
                return Reading(words, trust="unclear", why=f"it may or may not mean {self.names[named[0]]}")
            return self.reading(words, Match((named[0],), "likely"))
        if not match.seats and not named:
            faint = {self.players.match(word) for word in split_words(typed)[1:3] if len(word) > 2} - {Match()}
            match = Match(faint.pop().seats, "likely") if len(faint) == 1 else match
        return self.reading(words, match if match.seats else Match(tuple(named)))

    def reading(self, words: str, match: Match) -> Reading:
        names = [self.names[seat] for seat in match.seats]
        if len(names) != 1:
            return Reading(words, trust="unclear", why=f"it fits {listing(names)}" if names else FITS_NOBODY)
        if match.trust == "sure":
            return Reading(words, match.seats[0], why="" if match.exact else f"read as {names[0]}")
        return Reading(words, match.seats[0], "likely", f"it probably means {names[0]}")
