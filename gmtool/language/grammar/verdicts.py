"""The one table that takes an act's stance and its form to what becomes of it."""

from enum import Enum, IntEnum, auto


class Stance(IntEnum):
    """Whether an act is its writer's own present one. Where several hold, the first decides."""

    # Surely no act
    REPORTED = auto()
    ASKED = auto()
    OTHERS = auto()
    EARLIER = auto()
    UNREAL = auto()
    DISCUSSED = auto()
    ADDRESSED = auto()
    NEGATED = auto()
    # Held back. An act in bold is UNDERCUT by the plain words that run into it or out of it.
    LATER = auto()
    CONDITIONAL = auto()
    TAKEN_BACK = auto()
    UNDERCUT = auto()
    # Unsure
    HEDGED = auto()
    QUERIED = auto()
    UNACCOUNTED = auto()
    # It is one, but unknown words follow the target.
    RUNS_ON = auto()
    OWN = auto()

    @property
    def is_surely_no_act(self) -> bool:
        return self <= Stance.NEGATED


class Form(Enum):
    """How an act is set out. Each has an example."""

    LABEL = "Vote: Bob"
    OPEN_LABEL = "Unvote: whoever it was"
    FORMULA = "I vote Bob"
    UNAIMED = "Vote the butler"
    SENTENCE = "Voting Bob"
    SEQUEL = "Unvote, and put it on Bob"
    APPEAL = "Let's vote Bob"
    TALK = "A vote is a weapon"
    CALL = "Lynch Bob"
    HINT = "Going with Bob"
    LOOKALIKE = "Hug: Bob"
    NAME = "Bob"


class Verdict(Enum):
    COUNTED = auto()
    DOUBT = auto()
    IGNORED = auto()
    # It looks so little like a vote that no reason is kept.
    UNSEEN = auto()


COUNTED, DOUBT, IGNORED, UNSEEN = Verdict
# The first stance of each column. The columns are: own, runs on, unsure, held back, and surely no act.
COLUMNS = (Stance.OWN, Stance.RUNS_ON, Stance.HEDGED, Stance.LATER, Stance.REPORTED)
TABLE = {
    Form.LABEL: (COUNTED, COUNTED, DOUBT, DOUBT, DOUBT),
    Form.OPEN_LABEL: (COUNTED, COUNTED, COUNTED, DOUBT, COUNTED),
    Form.FORMULA: (COUNTED, COUNTED, DOUBT, DOUBT, IGNORED),
    Form.UNAIMED: (COUNTED, COUNTED, IGNORED, IGNORED, IGNORED),
    Form.SENTENCE: (COUNTED, DOUBT, DOUBT, DOUBT, IGNORED),
    Form.SEQUEL: (COUNTED, COUNTED, COUNTED, DOUBT, DOUBT),
    Form.APPEAL: (DOUBT, DOUBT, DOUBT, DOUBT, IGNORED),
    Form.TALK: (IGNORED, IGNORED, IGNORED, IGNORED, IGNORED),
    Form.CALL: (DOUBT, DOUBT, UNSEEN, UNSEEN, UNSEEN),
    Form.HINT: (DOUBT, UNSEEN, UNSEEN, UNSEEN, UNSEEN),
    Form.LOOKALIKE: (DOUBT, DOUBT, DOUBT, DOUBT, DOUBT),
    Form.NAME: (COUNTED, DOUBT, DOUBT, DOUBT, DOUBT),
}


def verdict(form: Form, stance: Stance) -> Verdict:
    column = next(place for place, first in enumerate(COLUMNS) if stance >= first)
    return TABLE[form][column]
