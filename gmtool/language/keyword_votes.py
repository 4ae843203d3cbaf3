"""Votes in bold with a keyword, such as "Vote: Bob", however the keyword is spelt."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from gmtool import limits
from gmtool.engine.entries import ABSTAIN, UNVOTE, Reading
from gmtool.engine.reasons import Flaw, Obstacle, UnsureName
from gmtool.language.finds import HEDGE, LONGEST_SHOWN, LOOK_AHEAD, TALK, Find, line_after, line_before, shown
from gmtool.language.names import fills
from gmtool.language.styled import NOT_SAID, Body, Unreadable
from gmtool.language.targets import Targets
from gmtool.text import tidy

# A keyword may run on into the next word, as in "UnvoteVote" or "VoteBob".
WORD = re.compile(r"(?i)un[ -]?vote(?=vote)|(?:un)?(?-i:[Vv]ote(?=[A-Z]))|(?:un[ -]?(?=v))?[^\W_]+")
ABSTENTION = re.compile(r"(?i)\W*(abstain|no[ -]?(lynch|elim\w*))\W*")
CALL = re.compile(r"(?i)\W*(?:lynch|eliminate|elim|hang|arrest)\b[ :]+(?P<target>[^\n]+)")
OWN_VOTE = re.compile(r"(?i)\b(i|my|unvote)\b")
# What may stand before a misspelt keyword.
OPENING = re.compile(r"(?i)(^|[\n,;.#/]|vote|\bI'?m|\bI am)\W*$")
# Before "voting", as in a tally's "Not voting".
TALLY_HEADING = re.compile(r"(?i)\b(not|no|final)\s*$")
BEFORE_A_TARGET = " \t\n\xa0:：;,.-–—=>"
LONGEST_KEYWORD = 20
LONGEST_TARGET = 300


class Keyword(NamedTuple):
    kind: Literal["vote", "unvote"]
    # Otherwise it counts only where it stands as the keyword would.
    is_certain: bool


SPELLINGS: dict[str, Keyword | None] = {
    **dict.fromkeys(["vote", "revote"], Keyword("vote", is_certain=True)),
    **dict.fromkeys(["voting", "voted", "voet"], Keyword("vote", is_certain=False)),
    **dict.fromkeys(["unvote", "unvoting"], Keyword("unvote", is_certain=True)),
    "uv": Keyword("unvote", is_certain=False),
    # Real words that are close to a keyword.
    **dict.fromkeys(["votes", "voter", "unvoted", "unvotes", "note", "vice", "veto", "vole", "rote", "quote"]),
}


def _keyword(written: str) -> Keyword | None:
    word = re.sub(r"[ -]", "", written[:LONGEST_KEYWORD].lower())
    if word in SPELLINGS:
        return SPELLINGS[word]
    squeezed = re.sub(r"(.)\1+", r"\1", word)
    if OSA.distance(squeezed, "unvote", score_cutoff=1) <= 1 or sorted(word) == sorted("unvote"):
        return Keyword("unvote", is_certain=True)
    if OSA.distance(squeezed, "vote", score_cutoff=1) <= 1:
        return Keyword("vote", is_certain=False)
    return None


@lru_cache(maxsize=4096)
def _keywords_in(bold: str) -> list[tuple[re.Match[str], Keyword]]:
    return [(word, keyword) for word in WORD.finditer(bold) if (keyword := _keyword(word[0]))]


class KeywordVotes:
    def __init__(self, targets: Targets, bare_names: bool) -> None:
        self.targets = targets
        self.bare_names = bare_names

    def find(self, body: Body, start: int, end: int, voter: str) -> Iterator[Find]:
        """In one stretch of bold."""
        bold = body.text[start:end]
        keywords = _keywords_in(bold)
        if not keywords:
            if reading := self._abstention(body.text, start, end) or self._call(bold, voter):
                yield Find(start, reading)
            return
        if len(keywords) > limits.VOTES_IN_A_POST:
            raise Unreadable(Obstacle.TOO_MANY_VOTES)
        meant = [
            (word, keyword)
            for word, keyword in keywords
            if keyword.is_certain or self._stands_as_keyword(body.text, start, word)
        ]
        stops = [word.start() for word, _ in meant[1:]] + [len(bold)]
        for (word, keyword), stop in zip(meant, stops, strict=False):
            before = line_before(bold, word.start())
            after = bold[word.end() : min(stop, word.end() + LONGEST_TARGET)]
            if keyword.kind == "unvote":
                reading = _unvote(word[0], before, after)
            else:
                typed = self._target(body, end, before, after) if stop == len(bold) else _first_line(after)
                # A keyword alone is a vote only with its colon, and with no other keyword to follow.
                is_a_vote = typed or (stop == len(bold) and _has_colon(after))
                reading = self._vote(word[0], before, after, typed, voter) if is_a_vote else None
            if reading:
                yield Find(start + word.start(), reading)

    def _target(self, body: Body, end: int, before: str, after: str) -> str:
        """The last keyword in a stretch of bold may have its target outside it."""
        typed = _first_line(after)
        if typed.lower() in ("", "for"):
            typed = _after_the_bold(body, end, may_be_below=_has_colon(after))
        if typed or before.strip():
            return typed
        below = _after_the_bold(body, end, may_be_below=True)
        return below if fills(self.targets.players.fit(below, strict=True), below) else ""

    def _vote(self, keyword: str, before: str, after: str, typed: str, voter: str) -> Reading | None:
        if TALK.match(after) or (keyword.lower() == "voting" and TALLY_HEADING.search(before)):
            return None
        has_colon = _has_colon(after)
        words = f"{keyword}: {typed}" if has_colon else f"{keyword} {typed}"
        reading = self.targets.read(shown(words), typed, voter)
        if reading.trust != "ignored" and _is_hedged(before, after):
            if reading.trust != "sure":
                return None
            return reading._replace(trust="unclear", reason=Flaw.TALK_OF_VOTING)
        if has_colon or reading.trust == "sure" or not _is_mid_sentence(before):
            return reading
        fits_nobody = reading.reason == UnsureName(())
        if reading.trust != "ignored" and not fits_nobody and OWN_VOTE.search(before):
            return reading._replace(trust="unclear")
        return None

    def _stands_as_keyword(self, text: str, start: int, word: re.Match[str]) -> bool:
        """A near miss for the keyword counts at the start of a clause, before a name."""
        players, written = self.targets.players, word[0].lower()
        before = word.string[max(0, word.start() - LONGEST_KEYWORD) : word.start()]
        after = text[start + word.end() : start + word.end() + LONGEST_SHOWN]
        if not OPENING.search(before) or players.is_exactly(word[0]):
            return False
        if written == "uv":
            return True
        if written == "voted" and not after.startswith(":"):
            return False
        typed = after.lstrip(" :").partition("\n")[0].removeprefix("for ")
        return bool(players.fit(typed, strict=not after.startswith((":", " for "))).seats)

    def _abstention(self, text: str, start: int, end: int) -> Reading | None:
        if not ABSTENTION.fullmatch(text, start, end):
            return None
        words = tidy(text[start:end])
        around = line_before(text, start, reach=LONGEST_SHOWN) + line_after(text, end, reach=LONGEST_SHOWN)
        if self.bare_names or not re.search(r"\w", around):
            return Reading(words, ABSTAIN)
        return Reading(words, ABSTAIN, "unclear", Flaw.EMPHASIS)

    def _call(self, bold: str, voter: str) -> Reading | None:
        """A call for someone's head, with no keyword. Where bare names count, the name is enough."""
        call = CALL.match(bold[:LONGEST_SHOWN])
        if not call:
            return None
        reading = self.targets.read(shown(call[0]), call["target"].strip(), voter)
        if reading.trust != "sure" or (self.bare_names and self.targets.players.mentioned(call["target"])):
            return None
        return reading._replace(trust="unclear", reason=Flaw.NO_KEYWORD)


def _has_colon(after: str) -> bool:
    return after.lstrip(" ").startswith((":", "："))


def _is_hedged(before: str, after: str) -> bool:
    return not _has_colon(after) and HEDGE.search(before) is not None


def _is_mid_sentence(before: str) -> bool:
    return re.search(r"\w\s*$", re.sub("(?i)unvote|^ *I ", "", before)) is not None


def _unvote(keyword: str, before: str, after: str) -> Reading:
    if _is_hedged(before, after):
        return Reading(keyword, UNVOTE, "unclear", Flaw.TALK_OF_UNVOTING)
    return Reading(keyword, UNVOTE)


def _first_line(after: str) -> str:
    return after.lstrip(BEFORE_A_TARGET).partition("\n")[0].strip()


def _after_the_bold(body: Body, end: int, may_be_below: bool) -> str:
    """The name after a keyword that was bolded alone."""
    after = body.text[end : end + LOOK_AHEAD]
    typed = after.lstrip(" \xa0:\n" if may_be_below else " \xa0:").partition("\n")[0]
    if not typed:
        return ""
    voice, keywords_voice = body.styles[end + after.find(typed)] & NOT_SAID, body.styles[end - 1] & NOT_SAID
    return typed.strip() if voice == keywords_voice else ""
