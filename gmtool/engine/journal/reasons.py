"""Why something that looks like a vote is ignored, doubted, or read as it is. Names are as they stood at the time."""

from enum import Enum, auto

from gmtool.values import Value

# What the post itself shows. These are recorded with it.


class Flaw(Enum):
    NOT_BOLD = auto()
    IN_QUOTE = auto()
    IN_CODE = auto()
    STRUCK_OUT = auto()
    NOT_THE_POST = auto()
    IN_SPOILER = auto()
    AFTER_OPEN_QUOTE = auto()
    BROKEN_TAGS = auto()
    TALK_OF_VOTING = auto()
    TALK_OF_UNVOTING = auto()
    REPORTED = auto()
    A_QUESTION = auto()
    ANOTHERS_VOTE = auto()
    IN_THE_PAST = auto()
    SUPPOSED = auto()
    ONLY_TALK = auto()
    SPOKEN_TO = auto()
    DENIED = auto()
    OWN_NAME = auto()
    AN_EVERYDAY_WORD = auto()
    FOR_LATER = auto()
    CONDITIONAL = auto()
    TAKEN_BACK = auto()
    IN_COLOUR = auto()
    OTHER_LANGUAGE = auto()
    NO_KEYWORD = auto()
    EMPHASIS = auto()
    NAME_FOLLOWS = auto()
    FOR_THE_GM = auto()
    NIGHT_ORDER = auto()
    NOT_ON_OWN_LINE = auto()
    # The post may not be its author's.
    IRREGULAR_QUOTES = auto()
    OUTSIDE_QUOTES = auto()
    HEADING_IN_QUOTE = auto()
    ABOVE_FIRST_HEADING = auto()
    NUMBER_OUT_OF_ORDER = auto()


class Obstacle(Enum):
    """Why a post could not be read at all."""

    TOO_LONG = auto()
    TOO_DEEP = auto()
    TOO_MUCH_BOLD = auto()
    TOO_MANY_VOTES = auto()
    HIDDEN = auto()


class ReadAs(Value):
    """Not the name itself, but clearly that player."""

    name: str


class UnsureName(Value):
    """A vote whose target fits nobody, probably means one player, or fits several."""

    candidates: tuple[str, ...]


class Hunch(Enum):
    NOBODY_OR_A_PLAYER = auto()
    THE_GM_OR_A_PLAYER = auto()
    PERHAPS_DENIED = auto()
    ONLY_MENTIONED = auto()
    SEVERAL_MENTIONED = auto()
    SEVERAL_IN_BOLD = auto()


class UnsureVote(Value):
    """The names are clear, but not that it is a vote for one of them."""

    hunch: Hunch
    candidates: tuple[str, ...]


class OtherAuthor(Value):
    """The same post was first read under another name."""

    post: str
    first_author: str


class Recorded(Value):
    """Words in a match file that this release has no code for."""

    words: str


ReadingReason = Flaw | Obstacle | ReadAs | UnsureName | UnsureVote | OtherAuthor | Recorded

# What the count makes of it. These are worked out each time.


class Barred(Enum):
    NO_BALLOT = auto()
    GONE_FROM_ITS_PAGE = auto()
    IN_NO_BALLOT = auto()
    BEFORE_THE_BALLOT = auto()
    AFTER_THE_BALLOT = auto()
    AHEAD_OF_ITS_BALLOT = auto()
    DATED_EARLY = auto()
    AFTER_THE_DEADLINE = auto()
    STRUCK_BY_GM = auto()
    REPEATS_VOTE = auto()
    NO_UNVOTING = auto()
    NO_ABSTAINING = auto()
    NO_SELF_VOTES = auto()


class IsOut(Value):
    name: str


class AfterMajority(Value):
    post: int | str


class AuthorReplaced(Value):
    author: str


class NotYetSeated(Value):
    author: str


class NotAPlayer(Value):
    author: str


class WasEdited(Value):
    """The words that looked like votes, then and now."""

    was: tuple[str, ...]
    now: tuple[str, ...]


class LetStand(Value):
    """A doubt that the GM ruled on by keeping its reading."""

    doubt: "Reason"


Reason = (
    ReadingReason | Barred | IsOut | AfterMajority | AuthorReplaced | NotYetSeated | NotAPlayer | WasEdited | LetStand
)
