"""Finds everything in a post that looks like a vote."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import field
from enum import StrEnum, auto

from gmtool import limits
from gmtool.engine.journal.entries import Reading
from gmtool.engine.journal.reasons import Flaw, Obstacle
from gmtool.language.grammar import lexicon
from gmtool.language.styled import (
    BOLD,
    BROKEN,
    CODE,
    COLOUR,
    FURNITURE,
    NOT_SAID,
    QUOTE,
    SPOILER,
    STRUCK,
    Body,
    Unreadable,
)
from gmtool.language.votes import bare_votes, broken_tags, plain_votes
from gmtool.language.votes.command_votes import CommandVotes
from gmtool.language.votes.finds import Find, shown
from gmtool.language.votes.keyword_votes import KeywordVotes
from gmtool.language.votes.own_words import OwnWords
from gmtool.language.votes.targets import Targets
from gmtool.values import Value

PLACES = {QUOTE: Flaw.IN_QUOTE, CODE: Flaw.IN_CODE, STRUCK: Flaw.STRUCK_OUT, FURNITURE: Flaw.NOT_THE_POST}
# In characters, for the whole post.
LONGEST_BARE_VOTE = 60
ONE_STYLE = re.compile(rb"(?s)(.)\1*+")


class VoteStyle(StrEnum):
    """What marks a vote on a forum. Bold always does."""

    BOLD = auto()
    COLOUR = auto()
    PLAIN = auto()


class Custom(Value):
    """How a match's players vote."""

    bare_names: bool = False
    style: VoteStyle = VoteStyle.BOLD
    language: str = lexicon.ENGLISH
    # Of the game's own commands, with the verbs that may follow it only in a PM.
    prefix: str = ""
    verbs: Collection[str] = ()
    own_words: OwnWords = field(default_factory=OwnWords)


class VoteReader:
    def __init__(self, targets: Targets, custom: Custom) -> None:
        self.targets = targets
        self.custom = custom
        self.prefix = custom.prefix.lower()
        self.keywords = KeywordVotes(targets, custom.language, custom.bare_names)
        self.bare = bare_votes.BareVotes(self.keywords.clauses)
        self.plain = plain_votes.PlainVotes(self.keywords, count=custom.style is VoteStyle.PLAIN)
        self.commands = CommandVotes(targets, custom.prefix, custom.verbs) if custom.prefix else None

    def may_hold_a_vote(self, text: str) -> bool:
        """For text with no bold in it. When this says no, `read` finds nothing."""
        lower = text.lower()
        if self.plain.may_be_in(lower) or (self.prefix and self.prefix in lower):
            return True
        return (
            self.custom.style is VoteStyle.COLOUR or broken_tags.may_have_tags(text) or broken_tags.has_invisible(text)
        )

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
        coloured = self._take_out_colour(body)
        commands = list(self.commands.take_out(body, voter)) if self.commands else []
        finds = [_placed(body, found) for found in commands] + list(self._unsaid(body))
        if body.has(CODE):
            finds += plain_votes.in_code(body)
        body = _as_said(body)
        bare: list[Find] = []
        # Listed first, so that a post with too much bold is refused before any of it is read.
        for start, end in list(_bold_runs(body)):
            if with_keyword := list(self.keywords.find(body, start, end, voter)):
                finds += [_placed(body, found) for found in with_keyword]
            elif self._is_little_but_a_name(body, start, end):
                named = [
                    found for found in self.bare.find(body.text, start, end, voter) if found.reading.trust == "sure"
                ]
                finds += [Find(place, each._replace(trust="unclear", reason=Flaw.NO_KEYWORD)) for place, each in named]
            elif self.custom.bare_names:
                bare += [_placed(body, found) for found in self.bare.find(body.text, start, end, voter)]
        if bare:
            finds += bare_votes.reconciled(self.targets, bare, finds)
        finds += self._not_in_bold(body, coloured, voter, finds)
        if len(finds) > limits.VOTES_IN_A_POST:
            raise Unreadable(Obstacle.TOO_MANY_VOTES)
        return finds

    def _is_little_but_a_name(self, body: Body, start: int, end: int) -> bool:
        """Where votes need a keyword, a short post with one name in bold may still be meant as one."""
        if self.custom.bare_names or len(body.text.strip()) > LONGEST_BARE_VOTE or len(body.runs(BOLD, NOT_SAID)) > 1:
            return False
        return "@" not in body.text and self.targets.players.is_exactly(body.text[start:end].strip())

    def _take_out_colour(self, body: Body) -> list[tuple[int, int]]:
        """Returns where it was, unless it counts as bold does."""
        if not body.has(COLOUR):
            return []
        coloured = body.runs(COLOUR, lacking=BOLD | NOT_SAID)[: limits.BOLD_IN_A_POST]
        if self.custom.style is VoteStyle.COLOUR:
            for start, end in body.runs(COLOUR):
                body.add_style(start, end, BOLD)
        body.drop_style(COLOUR)
        return coloured if self.custom.style is VoteStyle.BOLD else []

    def _unsaid(self, body: Body) -> Iterator[Find]:
        """Bold votes in a quote and the like. None of them counts, so their words need no reading."""
        for style, flaw in PLACES.items():
            for start, end in body.runs(BOLD | style)[: limits.BOLD_IN_A_POST] if body.has(BOLD | style) else []:
                bold = body.text[start:end]
                is_a_name = self.custom.bare_names and self.targets.players.is_exactly(bold[: limits.NAME_CHARS])
                if words := self.keywords.quoted(bold) or (shown(bold) if is_a_name else ""):
                    yield _placed(body, Find(start, Reading(words, trust="unclear", reason=flaw)))
                    break

    def _not_in_bold(self, body: Body, coloured: list[tuple[int, int]], voter: str, so_far: list[Find]) -> list[Find]:
        finds = []
        for start, end in coloured:
            found = list(self.keywords.find(body, start, end, voter))
            if not found and self.custom.bare_names:
                found = [each for each in self.bare.find(body.text, start, end, voter) if each.reading.trust == "sure"]
            votes = [each for each in found if each.reading.target and each.reading.reason is not Flaw.NO_KEYWORD]
            finds += [Find(place, vote._replace(trust="unclear", reason=Flaw.IN_COLOUR)) for place, vote in votes]
            if votes:
                body.add_style(start, end, BOLD)
        plain = self.plain.find(body, voter, so_far)
        return finds + [_placed(body, found) if self.plain.count else found for found in plain]


def _as_said(body: Body) -> Body:
    """With what the poster did not say made blank. The words on each side of some struck-out ones run together."""
    pieces, done = [], 0
    for start, end in [*body.runs(lacking=NOT_SAID), (len(body.text), len(body.text))]:
        is_struck = done < start and body.styles[done] & NOT_SAID == STRUCK
        pieces += [(" " if is_struck else "\n") * (start - done), body.text[start:end]]
        done = end
    body.drop_style(STRUCK)
    return Body("".join(pieces), body.styles)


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
    for start, end in body.runs(BOLD, NOT_SAID):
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
