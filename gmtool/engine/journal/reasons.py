"""Why something that looks like a vote is ignored, doubted, or read as it is.

Each has a `clause` that can follow "as". Names are as they stood at the time.
"""

from enum import Enum

from gmtool import limits
from gmtool.engine.journal.post_labels import post_called
from gmtool.text import listing, plural
from gmtool.values import Value

PERHAPS_FORGED = "so another player may have typed"
AUTHORLESS = "so its author is unknown"

# What the post itself shows. These are recorded with it.


class Flaw(Enum):
    NOT_BOLD = "it is not in bold"
    IN_QUOTE = "it is in a quote"
    IN_CODE = "it is in a code box"
    STRUCK_OUT = "it is struck out"
    NOT_THE_POST = "it is not part of the post itself"
    IN_SPOILER = "it is in a spoiler"
    AFTER_OPEN_QUOTE = "it follows a quote that was never closed"
    BROKEN_TAGS = "its tags are broken"
    TALK_OF_VOTING = "it may be only talk of a vote"
    TALK_OF_UNVOTING = "it may be only talk of unvoting"
    REPORTED = "it repeats someone else's words"
    A_QUESTION = "it is a question"
    ANOTHERS_VOTE = "it is about someone else's vote"
    IN_THE_PAST = "it tells of the past"
    SUPPOSED = "it only supposes a vote"
    ONLY_TALK = "it is only talk about votes"
    SPOKEN_TO = "it only speaks to that player"
    DENIED = "it says what not to do"
    OWN_NAME = "it is the writer's own name"
    AN_EVERYDAY_WORD = "it is an everyday word, in bold for emphasis"
    FOR_LATER = "it may be meant for later"
    CONDITIONAL = "it has a condition"
    TAKEN_BACK = "it may have been taken back"
    IN_COLOUR = "it is in colour, and not in bold (if your forum votes so, set vote_style to colour)"
    OTHER_LANGUAGE = "it is in another language (to have such votes count, set language)"
    NO_KEYWORD = 'it does not say "vote"'
    EMPHASIS = "it may be only emphasis"
    NAME_FOLLOWS = "another bold name follows the vote"
    FOR_THE_GM = "it is a vote for the GM"
    UNKNOWN_KEYWORD = "it is set out like a vote, with a word that gmtool does not know"
    NIGHT_ORDER = "a night order counts only by PM"
    NOT_ON_OWN_LINE = "it is not on a line of its own"
    # The post may not be its author's.
    IRREGULAR_QUOTES = f"the quote tags around it are irregular, {PERHAPS_FORGED} it"
    OUTSIDE_QUOTES = f"it lies outside every quote, {AUTHORLESS}"
    HEADING_IN_QUOTE = f"its heading lies inside another post's quote, {PERHAPS_FORGED} it"
    ABOVE_FIRST_HEADING = f"it stands above the first heading, {AUTHORLESS}"
    HEADING_RUNS_ON = f"its heading is in the middle of a line, {PERHAPS_FORGED} it"
    NUMBER_OUT_OF_ORDER = f"its number is out of order, {PERHAPS_FORGED} its heading"

    @property
    def clause(self) -> str:
        return self.value


class Obstacle(Enum):
    """Why a post could not be read at all."""

    TOO_LONG = f"it is over {limits.POST_CHARS:,} characters long"
    TOO_DEEP = f"its tags are nested over {limits.NESTING} deep"
    TOO_MUCH_BOLD = f"it has over {limits.BOLD_IN_A_POST:,} pieces of bold"
    TOO_MANY_VOTES = f"it holds over {limits.VOTES_IN_A_POST} votes"
    HIDDEN = "the forum has hidden it"

    @property
    def clause(self) -> str:
        return f"it could not be read: {self.value}"


class ReadAs(Value):
    """Not the name itself, but clearly that player."""

    name: str

    @property
    def clause(self) -> str:
        return f"read as {self.name}"


class UnsureName(Value):
    """A vote whose target fits nobody, probably means one player, or fits several."""

    candidates: tuple[str, ...]

    @property
    def clause(self) -> str:
        if len(self.candidates) == 1:
            return f"it probably means {self.candidates[0]}"
        return f"it fits {listing(self.candidates)}" if self.candidates else "it fits no player"


class Hunch(Enum):
    NOBODY_OR_A_PLAYER = "it may mean nobody, or {}"
    THE_GM_OR_A_PLAYER = "it may mean the GM, or {}"
    PERHAPS_DENIED = "it may or may not mean {}"
    ONLY_MENTIONED = "it may be a vote for {}"
    SEVERAL_MENTIONED = "it names {}"
    SEVERAL_IN_BOLD = "it has {} in bold"


class UnsureVote(Value):
    """The names are clear, but not that it is a vote for one of them."""

    hunch: Hunch
    candidates: tuple[str, ...]

    @property
    def clause(self) -> str:
        last = "or" if self.hunch is Hunch.NOBODY_OR_A_PLAYER else "and"
        return self.hunch.value.format(listing(self.candidates, last))


class OtherAuthor(Value):
    """The same post was first read under another name."""

    post: str
    first_author: str

    @property
    def clause(self) -> str:
        return f"{post_called(self.post)} was first read as {self.first_author}'s"


class Recorded(Value):
    """Words in a match file that this release has no code for."""

    words: str

    @property
    def clause(self) -> str:
        return self.words


ReadingReason = Flaw | Obstacle | ReadAs | UnsureName | UnsureVote | OtherAuthor | Recorded

# What the count makes of it. These are worked out each time.


class Barred(Enum):
    NO_BALLOT = "no ballot is open"
    GONE_FROM_ITS_PAGE = "it has gone from its page, so it may have been deleted"
    IN_NO_BALLOT = "it lies outside every ballot, or was read after its ballot had closed"
    BEFORE_THE_BALLOT = "it was posted before this ballot opened"
    AFTER_THE_BALLOT = "it was posted after this ballot closed"
    AHEAD_OF_ITS_BALLOT = "it belongs to a later ballot, and will be counted once you open that"
    DATED_EARLY = "its time is before this ballot opened"
    AFTER_THE_DEADLINE = "it was posted after the deadline"
    STRUCK_BY_GM = "the GM struck it"
    REPEATS_VOTE = "it only repeats their vote"
    BY_A_SPECTATOR = "its author is a spectator"
    NO_UNVOTING = "this ballot has no unvoting"
    NO_ABSTAINING = "this ballot has no abstaining"
    NO_SELF_VOTES = "nobody may vote for themselves"
    LOCKED = "the votes were locked, so their earlier vote is final"

    @property
    def clause(self) -> str:
        return self.value


class IsOut(Value):
    name: str

    @property
    def clause(self) -> str:
        return f"{self.name} is out"


class NoChangesLeft(Value):
    allowed: int

    @property
    def clause(self) -> str:
        if not self.allowed:
            return "a vote cannot be changed or withdrawn"
        return f"they had used the {plural(self.allowed, 'change')} of vote that a day allows"


class OnlyThese(Value):
    names: tuple[str, ...]

    @property
    def clause(self) -> str:
        return f"only {listing(self.names)} could be voted for"


class AfterMajority(Value):
    post: int | str

    @property
    def clause(self) -> str:
        return f"a majority had ended the ballot at {post_called(self.post)}"


class AuthorReplaced(Value):
    author: str

    @property
    def clause(self) -> str:
        return f"{self.author} has been replaced"


class NotYetSeated(Value):
    author: str

    @property
    def clause(self) -> str:
        return f"{self.author} had not yet taken the seat"


class NotAPlayer(Value):
    author: str

    @property
    def clause(self) -> str:
        return f"{self.author or 'Its author'} is not on the player list"


class WasEdited(Value):
    """The words that looked like votes, then and now."""

    was: tuple[str, ...]
    now: tuple[str, ...]

    @property
    def clause(self) -> str:
        was, now = "; ".join(self.was), "; ".join(self.now)
        if was and was == now:
            return "it was edited, and then edited back"
        return f'it was edited: "{was or "no vote"}" now reads "{now or "no vote"}"'


class LetStand(Value):
    """A doubt that the GM ruled on by keeping its reading."""

    doubt: "Reason"

    @property
    def clause(self) -> str:
        return f"{self.doubt.clause}, and the GM let that stand"


Reason = (
    ReadingReason
    | Barred
    | IsOut
    | NoChangesLeft
    | OnlyThese
    | AfterMajority
    | AuthorReplaced
    | NotYetSeated
    | NotAPlayer
    | WasEdited
    | LetStand
)
