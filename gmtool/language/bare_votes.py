"""Names in bold with no keyword, in games where those are votes."""

import re
from collections.abc import Iterator

from gmtool.engine.entries import ABSTAIN, UNVOTE, Reading
from gmtool.engine.reasons import Flaw, Hunch, UnsureName, UnsureVote
from gmtool.language.finds import LONGEST_SHOWN, LOOK_AHEAD, Find
from gmtool.language.names import split_words
from gmtool.language.targets import NOBODY, Targets
from gmtool.language.words import COMMON_WORDS
from gmtool.text import fold, shorten, tidy, without_repeats

DENIED = re.compile(r"(?i)\b(not|never|fos|hos)\b|n['’]t\b")
LIKE_A_NICKNAME = re.compile(r"[A-Z][a-z]{2,7}")
# After a name, one of these or more words than this make a sentence about them.
VERBS = ("is", "was", "has", "isn't")
MOST_WORDS_AFTER = 3


def find(targets: Targets, text: str, start: int, end: int) -> Iterator[Find]:
    """In one stretch of bold."""
    for line in re.finditer(r"[^\n]+", text[start:end]):
        if reading := _read(targets, shorten(tidy(line[0]), LOOK_AHEAD)):
            yield Find(start + line.start(), reading)


def _read(targets: Targets, line: str) -> Reading | None:
    words = shorten(line, LONGEST_SHOWN)
    fit = targets.players.fit(line.lstrip("@ "), strict=True)
    rest = split_words(line)[fit.length :]
    named = targets.players.mentioned(line) if rest else list(fit.seats)
    is_common = fold(line) in COMMON_WORDS
    is_a_sentence = len(rest) > MOST_WORDS_AFTER or (len(rest) > 0 and rest[0] in VERBS)
    if len(named) > 1 and rest:
        return Reading(words, trust="unclear", reason=UnsureVote(Hunch.SEVERAL_MENTIONED, targets.names_of(named)))
    if fit.seats and line.islower() and is_common:
        return Reading(words, fit.seats[0], "unclear", Flaw.EMPHASIS)
    if fit.seats and not is_a_sentence:
        return targets.reading(words, fit)
    if named:
        reason = UnsureVote(Hunch.ONLY_MENTIONED, targets.names_of(named[:1]))
        return Reading(words, named[0], "unclear" if DENIED.search(line) else "likely", reason)
    if NOBODY.fullmatch(line):
        return Reading(words, ABSTAIN)
    if LIKE_A_NICKNAME.fullmatch(line) and not is_common:
        nickname = targets.players.fit(line)
        if nickname.trust == "sure":
            return Reading(words, nickname.seats[0], "unclear", UnsureName(targets.names_of(nickname.seats)))
    return None


def reconciled(targets: Targets, bare: list[Find], with_keyword: list[Find]) -> list[Find]:
    """Bare names are a vote only where they agree, and a vote with a keyword makes the others mere emphasis."""
    ignored = [found for found in bare if found.reading.trust == "ignored"]
    said = [found for found in bare if found.reading.trust != "ignored"]
    votes = [
        found for found in with_keyword if found.reading.trust in ("sure", "likely") and found.reading.target != UNVOTE
    ]
    if votes:
        return ignored + _after_the_vote(said, max(votes, key=lambda found: found.place))
    named = without_repeats(found.reading.target for found in said if found.reading.target)
    if len(named) <= 1:
        return ignored + said
    words = shorten(" … ".join(found.reading.words for found in said), LONGEST_SHOWN)
    reason = UnsureVote(Hunch.SEVERAL_IN_BOLD, targets.names_of(named))
    return [*ignored, Find(said[-1].place, Reading(words, trust="unclear", reason=reason))]


def _after_the_vote(said: list[Find], vote: Find) -> list[Find]:
    """Another clear name after the vote may be a change of mind."""
    for place, reading in reversed(said):
        if place > vote.place and reading.trust == "sure" and reading.target != vote.reading.target:
            return [Find(place, reading._replace(trust="unclear", reason=Flaw.NAME_FOLLOWS))]
    return []
