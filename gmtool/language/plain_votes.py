"""Votes that are not in bold. None counts by itself: each is put to the GM, or ignored with a reason."""

import re
from collections.abc import Iterator

from gmtool.engine.entries import UNVOTE, Reading
from gmtool.engine.reasons import Flaw
from gmtool.language.finds import HEDGE, TALK, Find, line_after, line_before, shown
from gmtool.language.names import split_words
from gmtool.language.styled import BOLD, CODE, NOT_SAID, QUOTE, Body
from gmtool.language.targets import Targets

KEYWORD = re.compile(r"(?<![^\W_])(?:un ?)?vote\b")
OPENS_THE_LINE = re.compile(r"(?i)[\s#/*]*((un ?vote|i|ebwop|ok(ay)?|so)\b[\s,;:.&/]*(and )?)?")
ENDS_A_SENTENCE = re.compile(r"[.!?,] +$")
JUST_A_NAME = re.compile(r" (for )?[\w'-]+( \w+)?[.!]*\s*")
SHOWN_AS_TYPED = re.compile(r"(?i)(\[v\]|\b(un)?vote\b).{0,80}")


def find(targets: Targets, body: Body, voter: str, in_bold: list[Find]) -> Iterator[Find]:
    """Only those after the last sure vote in bold matter."""
    sure = [found for found in in_bold if found.reading.trust == "sure"]
    earliest = max([found.place + 1 for found in sure if found.reading.target != UNVOTE], default=0)
    lower = _lower(body.text)
    if lower.find("vote", earliest) < 0:
        return
    for start, end in body.runs(lacking=BOLD | NOT_SAID):
        for keyword in _keywords(lower, max(start, earliest), end):
            before = line_before(body.text, keyword.start(), earliest=start)
            after = line_after(body.text, keyword.end())
            if keyword[0] == "vote":
                target = _target(targets, before, after, voter)
            else:
                is_alone = _leads(before, after) and not re.search(r"\w", after)
                target = UNVOTE if is_alone and not sure else None
            if target is not None:
                words = shown(body.text[keyword.start() : keyword.end()] + after)
                yield Find(keyword.start(), Reading(words, target, "unclear", Flaw.NOT_BOLD))


def _lower(text: str) -> str:
    """The dotted capital is the one letter that grows in lower case, which would shift every place after it."""
    return text.replace("İ", "I").lower()


def _keywords(lower: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """A search for the bare word comes first, because it is many times faster than the pattern."""
    while (place := lower.find("vote", start, end)) >= 0:
        word_end = place + len("vote")
        if keyword := KEYWORD.search(lower, max(start, place - len("un ")), min(end, word_end + 1)):
            yield keyword
        start = word_end


def _leads(before: str, after: str) -> bool:
    """Whether the keyword opens its line, or a sentence that is just the keyword and a name."""
    if OPENS_THE_LINE.fullmatch(before):
        return True
    return bool(JUST_A_NAME.fullmatch(after) and ENDS_A_SENTENCE.search(before))


def _target(targets: Targets, before: str, after: str, voter: str) -> str | None:
    """None if it is no vote. Empty if it is one, but for nobody clear."""
    leads, has_colon, typed = _leads(before, after), after.lstrip(" ").startswith(":"), after.strip(" :")
    if not leads and (not has_colon or HEDGE.search(before)):
        return None
    if not typed or TALK.match(after) or before.endswith(('"', "“", "'")):
        return None
    reading = targets.read("", typed, voter)
    if has_colon and leads and reading.trust != "ignored":
        return reading.target
    # Without a colon or an "I", anything longer than a name is advice to the others.
    is_their_own = has_colon or "i" in before.lower().split() or len(split_words(typed.removeprefix("for "))) == 1
    is_just_a_name = targets.players.fit(typed).length == len(split_words(typed))
    if reading.trust == "sure" and (is_their_own or is_just_a_name):
        return reading.target
    return None


def in_code(body: Body) -> Iterator[Find]:
    """In a code box the tags show as text, so no bold gives the vote away."""
    for start, end in body.runs(CODE, QUOTE):
        if found := SHOWN_AS_TYPED.search(body.text, start, end):
            yield Find(found.start(), Reading(shown(found[0]), trust="ignored", reason=Flaw.IN_CODE))
