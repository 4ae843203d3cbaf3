"""A vote count that a GM published, in a layout of their own."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gmtool.engine.journal.entries import ABSTAIN, UNVOTE
from gmtool.language.names.roster import MOST_WORDS_IN_A_NAME, Roster, fills
from gmtool.text import fold

LONGEST_LINE = 2_000
# A word, or a mark that no name runs across.
TOKEN = re.compile(r"[^\W_]+|[,;:()\[\]|]")
HEADING = re.compile(r"(?i)\bvote ?-?(count|tally)|\btally\b|\bvc\b")
VOTES_FOR = re.compile(r"(?i)\s(is voting( for)?|voting|votes for|-+>|=>|→)\s")
# "L-2" is how many votes are still needed, "#12" is a post, and "3." numbers a list.
NOT_A_TOTAL = re.compile(r"(?i)\b[le] ?[-–] ?\d+|#\d+|^\s*\d+\.")
LABELS = {
    UNVOTE: ("not voting", "no vote", "no votes", "unvoted", "non voters", "not voted", "yet to vote", "nonvoting"),
    ABSTAIN: ("no lynch", "no elimination", "no elim", "no execution", "abstain", "abstaining", "sleep"),
}
# Words that stand around the names in a count.
TRIMMINGS = re.compile(
    r"(?i)\d+|l|e|l\d|votes?|voters?|voted|voting|for|by|and|as|with|to|is|at|has|lynch(ed)?|hammer(ed)?|eliminated|dead|majority|v|la"
)
# A line with a total may have this many other words, such as a remark.
MOST_STRAY_WORDS = 3
MOST_DIGITS_IN_A_TOTAL = 2


class _Name(NamedTuple):
    seat: str
    # How many brackets are open around it.
    depth: int


class _Line(NamedTuple):
    names: list[_Name]
    total: int | None
    stray_words: int
    starts_with_prose: bool


class TallyReader:
    def __init__(self, names: Mapping[str, Sequence[str]], nobody: str = "") -> None:
        """`names` has each seat's present name first. `nobody` is the game's own word for abstaining."""
        self.roster = Roster(names)
        self.seats = {fold(label): target for target, labels in LABELS.items() for label in labels}
        self.seats[fold(nobody)] = ABSTAIN
        self.seats |= {fold(name): seat for seat, every in names.items() for name in every[1:]}
        self.seats |= {fold(every[0]): seat for seat, every in names.items()}

    def read(self, text: str) -> dict[str, str] | None:
        """Each voter's target, or None if the text holds no count."""
        votes: dict[str, str] = {}
        wagons, lists_the_silent, adds_up = 0, False, False
        target, wanted = "", 0
        for written in text.split("\n"):
            line = self._line(written[:LONGEST_LINE])
            if not _is_a_row(line):
                continue
            if wanted > 0 and line.total is None:
                # The voters stand on the lines below their target.
                voters = [name.seat for name in line.names]
            elif _is_one_vote(line, written):
                first, second = line.names
                target, voters = second.seat, [first.seat]
            else:
                target, voters = line.names[0].seat, _voters(line)
                wanted = line.total if line.total and not voters else 0
            wanted -= len(voters)
            lists_the_silent = lists_the_silent or target == UNVOTE
            if set(voters) - {target} and line.total in (None, len(voters)):
                wagons += 1
                adds_up = adds_up or (line.total is not None and not line.stray_words)
            for voter in voters:
                votes.setdefault(voter, target)
        # One wagon could be a sentence, unless it has a heading, or a total that agrees with its voters.
        if not votes or not (wagons > 1 or lists_the_silent or adds_up or (wagons and HEADING.search(text))):
            return None
        return {voter: target for voter, target in votes.items() if target != UNVOTE and voter not in LABELS}

    def _line(self, written: str) -> _Line:
        tokens = TOKEN.findall(NOT_A_TOTAL.sub(lambda found: self._unless_a_name(found[0]), written))
        names: list[_Name] = []
        totals: list[int] = []
        stray_words, starts_with_prose = 0, False
        place = depth = 0
        while place < len(tokens):
            token = tokens[place]
            seat, length = self._name_at(tokens, place, is_in_a_list=bool(totals) and 0 < len(names) <= totals[0])
            is_their_character = bool(names) and names[-1].seat == seat and tokens[place - 1] == "as"
            if seat:
                names += [] if is_their_character else [_Name(seat, depth)]
            elif token in "([":
                depth += 1
            elif token in ")]":
                depth = max(0, depth - 1)
            elif token.isdecimal() and len(token) <= MOST_DIGITS_IN_A_TOTAL:
                totals.append(int(token))
            elif token.isalnum() and not depth and not TRIMMINGS.fullmatch(token):
                stray_words += 1
                starts_with_prose = starts_with_prose or not names
            place += length
        return _Line(names, totals[0] if totals else None, stray_words, starts_with_prose)

    def _unless_a_name(self, words: str) -> str:
        return words if fold(words) in self.seats else " "

    def _name_at(self, tokens: list[str], place: int, is_in_a_list: bool) -> tuple[str, int]:
        """The seat that is named there, if any, and how many tokens to pass.

        In a list of voters, even an everyday word such as "Night" may be short for a name.
        """
        words: list[str] = []
        for token in tokens[place : place + MOST_WORDS_IN_A_NAME]:
            if not token.isalnum():
                break
            words.append(token)
        for length in range(len(words), 0, -1):
            if seat := self.seats.get(fold("".join(words[:length]))):
                return seat, length
        # A short or misspelt name is taken only where it stands alone.
        stands_alone = place == 0 or not tokens[place - 1].isalnum()
        while words and words[-1].isdecimal():
            words.pop()
        if stands_alone and words and not TRIMMINGS.fullmatch(words[0]):
            fit = self.roster.fit(" ".join(words), strict=not is_in_a_list)
            if fit.trust == "sure" and fills(fit, " ".join(words)):
                return fit.seats[0], len(words)
        return "", 1


def _is_a_row(line: _Line) -> bool:
    """As against a sentence that names some players."""
    if not line.names or line.starts_with_prose:
        return False
    if line.total is None and line.names[0].seat != UNVOTE:
        return line.stray_words == 0
    return line.stray_words <= MOST_STRAY_WORDS


def _is_one_vote(line: _Line, written: str) -> bool:
    """As in "Ann -> Bob", where the voter comes first."""
    match line.names:
        case [voter, _] if voter.seat not in LABELS:
            return line.total is None and VOTES_FOR.search(written) is not None
    return False


def _voters(line: _Line) -> list[str]:
    """Some GMs keep those who have moved on in brackets, and the total shows it."""
    voters = line.names[1:]
    outermost = min((voter.depth for voter in voters), default=0)
    standing = [voter for voter in voters if voter.depth == outermost]
    if line.total == 0:
        return []
    return [voter.seat for voter in (standing if len(standing) == line.total else voters)]
