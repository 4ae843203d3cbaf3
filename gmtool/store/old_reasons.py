"""How formats 1 and 2 spelt the reason of a reading: as a sentence. These must never change."""

import re
from collections.abc import Collection

from gmtool.engine.journal import reasons
from gmtool.engine.journal.reasons import Flaw, Hunch, Obstacle, ReadingReason

FIXED: dict[ReadingReason, str] = {
    Flaw.NOT_BOLD: "it is not in bold",
    Flaw.IN_QUOTE: "it is in a quote",
    Flaw.IN_CODE: "it is in a code box",
    Flaw.STRUCK_OUT: "it is struck out",
    Flaw.NOT_THE_POST: "it is not part of the post itself",
    Flaw.IN_SPOILER: "it is in a spoiler",
    Flaw.AFTER_OPEN_QUOTE: "it follows a quote that was never closed",
    Flaw.BROKEN_TAGS: "its tags are broken",
    Flaw.TALK_OF_VOTING: "it may be only talk of a vote",
    Flaw.TALK_OF_UNVOTING: "it may be only talk of unvoting",
    Flaw.REPORTED: "it repeats someone else's words",
    Flaw.A_QUESTION: "it is a question",
    Flaw.ANOTHERS_VOTE: "it is about someone else's vote",
    Flaw.IN_THE_PAST: "it tells of the past",
    Flaw.SUPPOSED: "it only supposes a vote",
    Flaw.ONLY_TALK: "it is only talk about votes",
    Flaw.SPOKEN_TO: "it only speaks to that player",
    Flaw.DENIED: "it says what not to do",
    Flaw.OWN_NAME: "it is the writer's own name",
    Flaw.AN_EVERYDAY_WORD: "it is an everyday word, in bold for emphasis",
    Flaw.FOR_LATER: "it may be meant for later",
    Flaw.CONDITIONAL: "it has a condition",
    Flaw.TAKEN_BACK: "it may have been taken back",
    Flaw.IN_COLOUR: "it is in colour, and not in bold",
    Flaw.OTHER_LANGUAGE: "it is in another language",
    Flaw.NO_KEYWORD: 'it does not say "vote"',
    Flaw.EMPHASIS: "it may be only emphasis",
    Flaw.NAME_FOLLOWS: "another bold name follows the vote",
    Flaw.FOR_THE_GM: "it is a vote for the GM",
    Flaw.NIGHT_ORDER: "a night order counts only by PM",
    Flaw.NOT_ON_OWN_LINE: "it is not on a line of its own",
    Flaw.IRREGULAR_QUOTES: "the quote tags around it are irregular, so another player may have typed it",
    Flaw.OUTSIDE_QUOTES: "it lies outside every quote, so its author is unknown",
    Flaw.HEADING_IN_QUOTE: "its heading lies inside another post's quote, so another player may have typed it",
    Flaw.ABOVE_FIRST_HEADING: "it stands above the first heading, so its author is unknown",
    Flaw.NUMBER_OUT_OF_ORDER: "its number is out of order, so another player may have typed its heading",
    Obstacle.TOO_LONG: "it could not be read: it is over 500,000 characters long",
    Obstacle.TOO_DEEP: "it could not be read: its tags are nested over 200 deep",
    Obstacle.TOO_MUCH_BOLD: "it could not be read: it has over 2,000 pieces of bold",
    Obstacle.TOO_MANY_VOTES: "it could not be read: it holds over 200 votes",
    Obstacle.HIDDEN: "it could not be read: the forum has hidden it",
    reasons.UnsureName(()): "it fits no player",
}
BY_SPELLING = {words: reason for reason, words in FIXED.items()}

# In these, {} is a name or a list of names.
READ_AS = "read as {}"
ONE_CANDIDATE = "it probably means {}"
SEVERAL_CANDIDATES = "it fits {}"
HUNCHES = {
    Hunch.NOBODY_OR_A_PLAYER: "it may mean nobody, or {}",
    Hunch.THE_GM_OR_A_PLAYER: "it may mean the GM, or {}",
    Hunch.PERHAPS_DENIED: "it may or may not mean {}",
    Hunch.ONLY_MENTIONED: "it may be a vote for {}",
    Hunch.SEVERAL_MENTIONED: "it names {}",
    Hunch.SEVERAL_IN_BOLD: "it has {} in bold",
}
OTHER_AUTHOR = "post {} was first read as {}'s"


def recognise(words: str, names: Collection[str]) -> ReadingReason:
    """`names` are the players', any of which may have a comma or an "and" in it."""
    if words in BY_SPELLING:
        return BY_SPELLING[words]
    if blanks := _blanks(READ_AS, words):
        return reasons.ReadAs(blanks[0])
    if blanks := _blanks(ONE_CANDIDATE, words):
        return reasons.UnsureName(blanks)
    if blanks := _blanks(SEVERAL_CANDIDATES, words):
        return reasons.UnsureName(_listed(blanks[0], names))
    for hunch, spelling in HUNCHES.items():
        if blanks := _blanks(spelling, words):
            return reasons.UnsureVote(hunch, _listed(blanks[0], names))
    if blanks := _blanks(OTHER_AUTHOR, words):
        return reasons.OtherAuthor(*blanks)
    return reasons.Recorded(words)


def _blanks(spelling: str, words: str) -> tuple[str, ...]:
    found = re.fullmatch(spelling.replace("{}", "(.+?)"), words)
    return found.groups() if found else ()


def _listed(text: str, names: Collection[str]) -> tuple[str, ...]:
    known = [re.escape(name) for name in sorted(names, key=len, reverse=True)]
    return tuple(re.findall(f"({'|'.join([*known, '.+?'])})(?:, | and | or |$)", text))
