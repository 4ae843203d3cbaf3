"""Finds everything in a post that looks like a vote."""

import re
from collections.abc import Collection, Iterator, Sequence

from gmtool import limits
from gmtool.engine.entries import Reading
from gmtool.engine.reasons import Flaw, Obstacle
from gmtool.language import bare_votes, broken_tags, plain_votes
from gmtool.language.command_votes import CommandVotes
from gmtool.language.finds import Find
from gmtool.language.keyword_votes import KeywordVotes
from gmtool.language.styled import BOLD, BROKEN, CODE, FURNITURE, QUOTE, SPOILER, STRUCK, Body, Unreadable
from gmtool.language.targets import Targets

PLACES = {QUOTE: Flaw.IN_QUOTE, CODE: Flaw.IN_CODE, STRUCK: Flaw.STRUCK_OUT, FURNITURE: Flaw.NOT_THE_POST}
ONE_STYLE = re.compile(rb"(?s)(.)\1*+")


class VoteReader:
    def __init__(self, targets: Targets, bare_names: bool, prefix: str = "", verbs: Collection[str] = ()) -> None:
        self.targets = targets
        self.bare_names = bare_names
        self.prefix = prefix.lower()
        self.keywords = KeywordVotes(targets, bare_names)
        self.commands = CommandVotes(targets, prefix, verbs) if prefix else None

    def may_hold_a_vote(self, text: str) -> bool:
        """For text with no bold in it. When this says no, `read` finds nothing."""
        lower = text.lower()
        if "vote" in lower or (self.prefix and self.prefix in lower):
            return True
        return broken_tags.may_have_tags(text) or broken_tags.has_invisible(text)

    def read(self, body: Body, voter: str) -> tuple[Reading, ...]:
        """In the order in which they stand, but with the ignored ones first."""
        if not body.has(BOLD) and not self.may_hold_a_vote(body.text):
            return ()
        try:
            finds = self._find(broken_tags.mended(body), voter)
        except Unreadable as unreadable:
            return unread(unreadable.obstacle)
        if not finds:
            return ()
        readings = [found.reading for found in sorted(finds, key=lambda found: found.place)]
        # One example of each kind of ignored text is enough.
        ignored = {reading.reason: reading for reading in readings if reading.trust == "ignored"}
        return (*ignored.values(), *(reading for reading in readings if reading.trust != "ignored"))

    def _find(self, body: Body, voter: str) -> list[Find]:
        with_keyword = list(self.commands.take_out(body, voter)) if self.commands else []
        bare: list[Find] = []
        has_quoted_a_vote = False
        for start, end in _bold_runs(body):
            is_quoted = body.styles[start] & QUOTE
            if is_quoted and has_quoted_a_vote:
                continue
            if found := list(self.keywords.find(body, start, end, voter)):
                with_keyword += found
                if is_quoted:
                    has_quoted_a_vote = True
            elif self.bare_names:
                bare += bare_votes.find(self.targets, body.text, start, end)
        finds = [_placed(body, found) for found in with_keyword]
        if bare:
            finds += bare_votes.reconciled(self.targets, [_placed(body, found) for found in bare], finds)
        finds += list(plain_votes.find(self.targets, body, voter, finds))
        if body.has(CODE):
            finds += plain_votes.in_code(body)
        if len(finds) > limits.VOTES_IN_A_POST:
            raise Unreadable(Obstacle.TOO_MANY_VOTES)
        return finds


def unread(obstacle: Obstacle) -> tuple[Reading, ...]:
    """A post that cannot be read may hold a vote, so it is a doubt."""
    return (Reading("", trust="unclear", reason=obstacle),)


def suspected(readings: Sequence[Reading], flaw: Flaw) -> tuple[Reading, ...]:
    """The readings of a post that may not be its author's."""
    doubted = []
    for reading in readings:
        if reading.trust == "ignored" or isinstance(reading.reason, Obstacle):
            doubted.append(reading)
        else:
            doubted.append(reading._replace(trust="unclear", reason=flaw))
    return tuple(doubted)


def _bold_runs(body: Body) -> Iterator[tuple[int, int]]:
    """Stretches of bold in one voice."""
    count = 0
    for start, end in body.runs(BOLD):
        for run in ONE_STYLE.finditer(body.styles, start, end):
            count += 1
            if count > limits.BOLD_IN_A_POST:
                raise Unreadable(Obstacle.TOO_MUCH_BOLD)
            yield run.span()


def _placed(body: Body, found: Find) -> Find:
    """What is left of a reading, given where in the post it stands."""
    place, reading = found
    style = body.styles[place]
    if reading.trust == "ignored":
        return found
    for unsaid, flaw in PLACES.items():
        if style & unsaid:
            return Find(place, Reading(reading.words, trust="ignored", reason=flaw))
    if style & SPOILER:
        flaw = Flaw.AFTER_OPEN_QUOTE if style & BROKEN else Flaw.IN_SPOILER
        return Find(place, reading._replace(trust="unclear", reason=flaw))
    if style & BROKEN and reading.trust != "unclear":
        return Find(place, reading._replace(trust="likely", reason=Flaw.BROKEN_TAGS))
    return found
