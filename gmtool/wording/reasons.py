"""Why a vote is ignored or doubted. Each is a clause that can follow "as"."""

from typing import assert_never

from gmtool import limits
from gmtool.engine.journal import reasons
from gmtool.engine.journal.reasons import Barred, Flaw, Hunch, Obstacle, Reason
from gmtool.text import listing

PERHAPS_FORGED = "so another player may have typed"
AUTHORLESS = "so its author is unknown"
CLAUSES: dict[Flaw | Obstacle | Barred, str] = {
    Barred.NO_BALLOT: "no ballot is open",
    Barred.IN_NO_BALLOT: "it lies outside every ballot, or was read after its ballot had closed",
    Barred.GONE_FROM_ITS_PAGE: "it has gone from its page, so it may have been deleted",
    Barred.BEFORE_THE_BALLOT: "it was posted before this ballot opened",
    Barred.AFTER_THE_BALLOT: "it was posted after this ballot closed",
    Barred.AHEAD_OF_ITS_BALLOT: "it belongs to a later ballot, and will be counted once you open that",
    Barred.DATED_EARLY: "its time is before this ballot opened",
    Barred.AFTER_THE_DEADLINE: "it was posted after the deadline",
    Barred.STRUCK_BY_GM: "the GM struck it",
    Barred.REPEATS_VOTE: "it only repeats their vote",
    Barred.NO_UNVOTING: "this ballot has no unvoting",
    Barred.NO_ABSTAINING: "this ballot has no abstaining",
    Barred.NO_SELF_VOTES: "nobody may vote for themselves",
    # Where it stands
    Flaw.IN_QUOTE: "it is in a quote",
    Flaw.IN_CODE: "it is in a code box",
    Flaw.IN_SPOILER: "it is in a spoiler",
    Flaw.STRUCK_OUT: "it is struck out",
    Flaw.NOT_THE_POST: "it is not part of the post itself",
    Flaw.AFTER_OPEN_QUOTE: "it follows a quote that was never closed",
    Flaw.NOT_ON_OWN_LINE: "it is not on a line of its own",
    # How it is written
    Flaw.NOT_BOLD: "it is not in bold",
    Flaw.BROKEN_TAGS: "its tags are broken",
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
    Flaw.IN_COLOUR: "it is in colour, and not in bold (if your forum votes so, set vote_style to colour)",
    Flaw.OTHER_LANGUAGE: "it is in another language (to have such votes count, set language)",
    Flaw.NO_KEYWORD: 'it does not say "vote"',
    Flaw.TALK_OF_VOTING: "it may be only talk of a vote",
    Flaw.TALK_OF_UNVOTING: "it may be only talk of unvoting",
    Flaw.EMPHASIS: "it may be only emphasis",
    Flaw.NAME_FOLLOWS: "another bold name follows the vote",
    Flaw.FOR_THE_GM: "it is a vote for the GM",
    Flaw.NIGHT_ORDER: "a night order counts only by PM",
    # Whose it is
    Flaw.IRREGULAR_QUOTES: f"the quote tags around it are irregular, {PERHAPS_FORGED} it",
    Flaw.HEADING_IN_QUOTE: f"its heading lies inside another post's quote, {PERHAPS_FORGED} it",
    Flaw.NUMBER_OUT_OF_ORDER: f"its number is out of order, {PERHAPS_FORGED} its heading",
    Flaw.OUTSIDE_QUOTES: f"it lies outside every quote, {AUTHORLESS}",
    Flaw.ABOVE_FIRST_HEADING: f"it stands above the first heading, {AUTHORLESS}",
    Obstacle.TOO_LONG: f"it is over {limits.POST_CHARS:,} characters long",
    Obstacle.TOO_DEEP: f"its tags are nested over {limits.NESTING} deep",
    Obstacle.TOO_MUCH_BOLD: f"it has over {limits.BOLD_IN_A_POST:,} pieces of bold",
    Obstacle.TOO_MANY_VOTES: f"it holds over {limits.VOTES_IN_A_POST} votes",
    Obstacle.HIDDEN: "the forum has hidden it",
}


def worded(reason: Reason) -> str:
    match reason:
        case Obstacle():
            return f"it could not be read: {CLAUSES[reason]}"
        case Flaw() | Barred():
            return CLAUSES[reason]
        case reasons.ReadAs():
            return f"read as {reason.name}"
        case reasons.UnsureName(candidates=(only,)):
            return f"it probably means {only}"
        case reasons.UnsureName():
            return f"it fits {listing(reason.candidates)}" if reason.candidates else "it fits no player"
        case reasons.UnsureVote():
            return _hunch(reason)
        case reasons.OtherAuthor():
            return f"post {reason.post} was first read as {reason.first_author}'s"
        case reasons.Recorded():
            return reason.words
        case reasons.IsOut():
            return f"{reason.name} is out"
        case reasons.AfterMajority():
            return f"a majority had ended the ballot at post {reason.post}"
        case reasons.AuthorReplaced():
            return f"{reason.author} has been replaced"
        case reasons.NotYetSeated():
            return f"{reason.author} had not yet taken the seat"
        case reasons.NotAPlayer():
            return f"{reason.author or 'Its author'} is not on the player list"
        case reasons.WasEdited():
            was, now = "; ".join(reason.was), "; ".join(reason.now)
            return f'it was edited: "{was or "no vote"}" now reads "{now or "no vote"}"'
        case reasons.LetStand():
            return f"{worded(reason.doubt)}, and the GM let that stand"
        case _:
            assert_never(reason)


def _hunch(reason: reasons.UnsureVote) -> str:
    names = listing(reason.candidates)
    match reason.hunch:
        case Hunch.NOBODY_OR_A_PLAYER:
            return f"it may mean nobody, or {listing(reason.candidates, 'or')}"
        case Hunch.THE_GM_OR_A_PLAYER:
            return f"it may mean the GM, or {names}"
        case Hunch.PERHAPS_DENIED:
            return f"it may or may not mean {names}"
        case Hunch.ONLY_MENTIONED:
            return f"it may be a vote for {names}"
        case Hunch.SEVERAL_MENTIONED:
            return f"it names {names}"
        case Hunch.SEVERAL_IN_BOLD:
            return f"it has {names} in bold"
