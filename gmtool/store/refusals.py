"""Why a match file cannot be found, opened or saved."""

from gmtool.errors import Refusal

# Finding and saving


class BadMatchName(Refusal):
    typed: str


class NoSuchMatch(Refusal):
    typed: str
    choices: list[str]


class NoMatchHere(Refusal):
    pass


class OnlyABackup(Refusal):
    name: str


class SeveralMatches(Refusal):
    choices: list[str]


class MatchExists(Refusal):
    path: str


class MatchInUse(Refusal):
    path: str


class ReadOnly(Refusal):
    path: str


class CannotSave(Refusal):
    path: str
    system_says: str


class WouldBeTooLarge(Refusal):
    path: str
    most: int


class BadArchive(Refusal):
    path: str
    sqlite_says: str


class NoBackup(Refusal):
    path: str


# Opening


class NewerFormat(Refusal):
    source: str
    format: int


class Damaged(Refusal):
    """The last good copy would put it right."""


class NotUtf8(Damaged):
    source: str
    line: int


class Unparsable(Damaged):
    problem: Refusal


class CutShort(Damaged):
    source: str


class BadLine(Damaged):
    source: str
    line: int
    problem: Refusal


# The problems of single lines


class EndMisplaced(Refusal):
    pass


class NoSuchFormat(Refusal):
    format: int


class BeforeTheDeal(Refusal):
    pass


class NotOneRoleEach(Refusal):
    pass


class CannotJoin(Refusal):
    name: str


class PostNotRead(Refusal):
    post: str


class DoesNotFit(Refusal):
    pass
