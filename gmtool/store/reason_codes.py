"""How a match file gives the reason for a reading: as a code, with any names that go with it."""

from gmtool.engine.journal.reasons import (
    Flaw,
    Hunch,
    Obstacle,
    OtherAuthor,
    ReadAs,
    ReadingReason,
    Recorded,
    UnsureName,
    UnsureVote,
)
from gmtool.errors import Fault, Faults, NotAllowed

# These are in match files, so the members of the three enums can never be renamed.
PLAIN: dict[str, Flaw | Obstacle] = {reason.name.lower(): reason for kind in (Flaw, Obstacle) for reason in kind}
HUNCHES = {hunch.name.lower(): hunch for hunch in Hunch}
READ_AS = "read_as"
UNSURE_NAME = "unsure_name"
OTHER_AUTHOR = "other_author"
RECORDED = "recorded"


def written(reason: ReadingReason) -> tuple[str, tuple[str, ...]]:
    match reason:
        case Flaw() | Obstacle():
            return reason.name.lower(), ()
        case UnsureVote():
            return reason.hunch.name.lower(), reason.candidates
        case ReadAs():
            return READ_AS, (reason.name,)
        case UnsureName():
            return UNSURE_NAME, reason.candidates
        case OtherAuthor():
            return OTHER_AUTHOR, (reason.post, reason.first_author)
        case Recorded():
            return RECORDED, (reason.words,)


def read(code: str, names: tuple[str, ...]) -> ReadingReason:
    if code in PLAIN:
        return PLAIN[code]
    if code in HUNCHES:
        return UnsureVote(HUNCHES[code], names)
    if code == READ_AS:
        return ReadAs(*names)
    if code == UNSURE_NAME:
        return UnsureName(names)
    if code == OTHER_AUTHOR:
        return OtherAuthor(*names)
    if code == RECORDED:
        return Recorded(*names)
    raise Faults([Fault(("why",), NotAllowed(code, [*PLAIN, *HUNCHES, READ_AS, UNSURE_NAME, OTHER_AUTHOR]))])
