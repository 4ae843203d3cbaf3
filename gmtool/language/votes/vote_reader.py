"""Finds everything in a post that looks like a vote."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import field
from enum import StrEnum, auto

from gmtool import limits
from gmtool.engine.journal.entries import UNVOTE, Reading
from gmtool.engine.journal.reasons import Flaw, Obstacle
from gmtool.language.grammar import lexicon
from gmtool.language.styled import (
    BOLD,
    BROKEN,
    CODE,
    COLOUR,
    FURNITURE,
    NOT_SAID,
    PLAIN,
    QUOTE,
    SPOILER,
    STRUCK,
    Body,
    Unreadable,
)
from gmtool.language.votes import bare_votes, broken_tags, lines
from gmtool.language.votes.command_votes import CommandVotes
from gmtool.language.votes.line_reader import LineReader
from gmtool.language.votes.lines import Find, Stretch, line_after, line_before, shown
from gmtool.language.votes.own_words import OwnWords, Translator
from gmtool.language.votes.plain_text import PlainText
from gmtool.language.votes.shortcuts import Shortcuts
from gmtool.language.votes.targets import Targets
from gmtool.values import Value

PLACES = {QUOTE: Flaw.IN_QUOTE, CODE: Flaw.IN_CODE, STRUCK: Flaw.STRUCK_OUT, FURNITURE: Flaw.NOT_THE_POST}
# In characters, for the whole post.
LONGEST_BARE_VOTE = 60
# Most posts have no other styles than these.
USUAL_STYLES = bytes([PLAIN, BOLD, QUOTE, QUOTE | BOLD])
KEYWORD = re.compile(r"(?i)\b(un-?)?vote\b(?! ?count).{0,80}")
SHOWN_AS_TYPED = re.compile(r"(?i)(\[v\]|\b(un)?vote\b).{0,80}")

# The rest of a vote's line, and a next one that opens with words such as "haha, only joking".
JOKE_FOLLOWS = re.compile(
    r"(?i)[^\n]{0,200}+\n\W{0,20}+(?:(?:(?:ha)+h?|lol|just|only|i['’]?m|i am|i was)\W{1,9}+){0,3}(?:kidd|jok)ing\b"
)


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
    def __init__(self, targets: Targets, custom: Custom, takes_shortcuts: bool = True) -> None:
        self.targets = targets
        self.custom = custom
        self.prefix = custom.prefix.lower()
        self.is_plain = custom.style is VoteStyle.PLAIN
        self.translator = Translator(custom.own_words, targets.names) if custom.own_words != OwnWords() else None
        self.commands = CommandVotes(targets, custom.prefix, custom.verbs) if custom.prefix else None
        self.shortcuts = Shortcuts(targets, custom.language) if takes_shortcuts else None
        self.plain_text = PlainText(custom.language, self.is_plain)
        self.lines = LineReader(targets, custom.language, custom.verbs, custom.bare_names, self.is_plain)

    def may_hold_a_vote(self, text: str) -> bool:
        """For text with no bold in it. When this says no, `read` finds nothing."""
        lower = text.lower()
        if self.plain_text.may_be_in(lower) or self.custom.bare_names or self.custom.style is VoteStyle.COLOUR:
            return True
        if (self.prefix and self.prefix in lower) or (self.translator and self.translator.may_be_in(lower)):
            return True
        return broken_tags.may_have_tags(text) or broken_tags.has_invisible(text)

    def read(self, body: Body, voter: str) -> tuple[Reading, ...]:
        """In the order in which they stand, but with the ignored ones first."""
        try:
            finds = self._find(body, voter)
        except Unreadable as unreadable:
            return unread(unreadable.obstacle)
        if len(finds) <= 1:
            return (finds[0].reading,) if finds else ()
        readings = [found.reading for found in sorted(finds, key=lambda found: found.place)]
        # One example of each kind of ignored text is enough.
        ignored = {reading.reason: reading for reading in readings if reading.trust == "ignored"}
        return (*ignored.values(), *(reading for reading in readings if reading.trust != "ignored"))

    def _find(self, body: Body, voter: str) -> list[Find]:
        body = broken_tags.mended(body)
        if self.translator:
            body = self.translator.in_english(body)
        finds: list[Find] = []
        if self.commands:
            body = Body(body.text, body.styles)
            finds += [_placed(body, found) for found in self.commands.take_out(body, voter)]
        is_usual = not body.styles.translate(None, USUAL_STYLES)
        coloured: list[Stretch] = []
        if not is_usual:
            body, coloured = self._take_out_colour(body)
        has_quoted_bold = QUOTE | BOLD in body.styles
        if not is_usual or has_quoted_bold:
            finds += self._unsaid(body, (QUOTE,) if is_usual else PLACES)
        if not is_usual or has_quoted_bold or QUOTE in body.styles:
            body = _as_said(body)
        said = [_unless_a_joke(body, found) for found in self._said(body, coloured, voter)]
        finds += said if is_usual else [_placed(body, found) for found in said]
        if len(finds) > limits.VOTES_IN_A_POST:
            raise Unreadable(Obstacle.TOO_MANY_VOTES)
        return finds

    def _said(self, body: Body, coloured: list[Stretch], voter: str) -> list[Find]:
        finds, stretches = self._in_bold(body)
        # Outside bold, only what follows the last sure vote matters.
        is_settled = finds and not self.is_plain and body.styles[finds[-1].place] == BOLD
        stretches += coloured + self.plain_text.stretches(body, _after_the_last_vote(finds[-1:]) if is_settled else 0)
        if not stretches:
            return finds or self._a_name_not_in_bold(body, voter)
        names: list[Find] = []
        for origin, line in lines.holding(body, stretches, self.targets.players, self.custom.bare_names):
            with_keyword, named = self.lines.read(line, voter)
            finds += [Find(origin + place, reading) for place, reading in with_keyword]
            names += [_placed(body, Find(origin + place, reading)) for place, reading in named]
            if len(finds) > limits.VOTES_IN_A_POST:
                raise Unreadable(Obstacle.TOO_MANY_VOTES)
        if names:
            finds += bare_votes.reconciled(self.targets, names, [_placed(body, found) for found in finds])
        return _without_needless_doubts(body, finds) if finds else self._little_but_a_name(body, voter)

    def _in_bold(self, body: Body) -> tuple[list[Find], list[Stretch]]:
        """The votes that a shortcut reads, and the bold that must be read the long way."""
        finds, stretches, text = [], [], body.text
        runs = body.runs(BOLD, NOT_SAID)
        if len(runs) > limits.BOLD_IN_A_POST:
            raise Unreadable(Obstacle.TOO_MUCH_BOLD)
        for first, last in runs:
            for passage in lines.PASSAGE.finditer(text, first, last):
                start, end = passage.span()
                reading = self.shortcuts.plainest(passage[0]) if self.shortcuts else None
                if reading and not line_after(text, end).strip() and line_before(text, start).rstrip()[-1:] in ".!?":
                    finds.append(Find(start, reading))
                elif self.custom.bare_names or not self.shortcuts or self.shortcuts.may_hold_an_act(passage[0]):
                    stretches.append(Stretch(start, end, BOLD))
        if len(stretches) > limits.BOLD_IN_A_POST:
            raise Unreadable(Obstacle.TOO_MUCH_BOLD)
        return finds, stretches

    def _little_but_a_name(self, body: Body, voter: str) -> list[Find]:
        """Where votes need a keyword, a short post with one name in bold may still be meant as one."""
        if self.custom.bare_names or len(body.text.strip()) > LONGEST_BARE_VOTE or "@" in body.text:
            return []
        bold = [Stretch(start, end, BOLD) for start, end in body.runs(BOLD, NOT_SAID)]
        if len(bold) != 1 or not self.targets.players.is_exactly(body.text[bold[0].start : bold[0].end].strip()):
            return []
        origin, line = next(lines.holding(body, bold, self.targets.players, with_headings=True))
        return [Find(origin + place, reading) for place, reading in self.lines.as_bare_names(line, voter)]

    def _a_name_not_in_bold(self, body: Body, voter: str) -> list[Find]:
        """Where a name in bold is a vote, a short post whose first line is a name may have lost its bold."""
        text = body.text.strip()
        if not self.custom.bare_names or len(text) > LONGEST_BARE_VOTE:
            return []
        name = text.partition("\n")[0].strip()
        if not name[-1:].isalnum() or not self.targets.players.is_exactly(name):
            return []
        meant = self.targets.read(name, name, voter)
        if meant.target == voter:
            return []
        return [Find(body.text.index(name), meant._replace(trust="unclear", reason=Flaw.NOT_BOLD))]

    def _take_out_colour(self, body: Body) -> tuple[Body, list[Stretch]]:
        """Also returns where it was, unless it counts as bold does or is of no account."""
        body = Body(body.text, body.styles.copy())
        runs = body.runs(COLOUR, lacking=BOLD | NOT_SAID)[: limits.BOLD_IN_A_POST]
        if self.custom.style is VoteStyle.BOLD and runs and self.may_hold_a_vote(body.text):
            passages = [each for run in runs for each in lines.PASSAGE.finditer(body.text, *run)]
            wanted = [each for each in passages[: limits.BOLD_IN_A_POST] if self.may_hold_a_vote(each[0])]
            return body, [Stretch(*each.span(), COLOUR) for each in wanted]
        for start, end in body.runs(COLOUR) if self.custom.style is VoteStyle.COLOUR else ():
            body.add_style(start, end, BOLD)
        body.drop_style(COLOUR)
        return body, []

    def _unsaid(self, body: Body, styles: Iterable[int]) -> Iterator[Find]:
        """Bold votes in a quote and the like. None of them counts, so their words need no reading."""
        for style in styles:
            for start, end in body.runs(BOLD | style)[: limits.BOLD_IN_A_POST]:
                bold = body.text[start:end]
                keyword = KEYWORD.search(bold) if "vote" in bold.lower() else None
                if keyword or (self.custom.bare_names and self.targets.players.is_exactly(bold[: limits.NAME_CHARS])):
                    yield Find(start, Reading(shown(keyword[0] if keyword else bold), "", "ignored", PLACES[style]))
                    break
            # In a code box the tags show as text, so no bold gives the vote away.
            for start, end in body.runs(CODE, QUOTE) if style == CODE else ():
                if typed := SHOWN_AS_TYPED.search(body.text, start, end):
                    yield Find(typed.start(), Reading(shown(typed[0]), trust="ignored", reason=Flaw.IN_CODE))


def _as_said(body: Body) -> Body:
    """With what the poster did not say made blank. The words on each side of some struck-out ones run together."""
    pieces, done, has_struck = [], 0, False
    for start, end in [*body.runs(lacking=NOT_SAID), (len(body.text), len(body.text))]:
        is_struck = done < start and body.styles[done] & NOT_SAID == STRUCK
        pieces += [(" " if is_struck else "\n") * (start - done), body.text[start:end]]
        done, has_struck = end, has_struck or is_struck
    said = Body("".join(pieces), body.styles)
    if has_struck:
        said.drop_style(STRUCK)
    return said


def _unless_a_joke(body: Body, found: Find) -> Find:
    if found.reading.trust in ("sure", "likely") and JOKE_FOLLOWS.match(body.text, found.place):
        return Find(found.place, found.reading._replace(trust="unclear", reason=Flaw.TAKEN_BACK))
    return found


def _after_the_last_vote(finds: list[Find]) -> int:
    """Of those that are sure, unvotes aside."""
    places = [place + 1 for place, reading in finds if reading.trust == "sure" and reading.target != UNVOTE]
    return max(places) if places else 0


def _without_needless_doubts(body: Body, finds: list[Find]) -> list[Find]:
    """A sure vote settles the plain words before it. Beside one, or in a list, an unknown word is no keyword."""
    sure = [found for found in finds if _placed(body, found).reading.trust == "sure"]
    earliest = _after_the_last_vote(sure)
    labels = [found for found in finds if found.reading.reason is Flaw.UNKNOWN_KEYWORD]
    plain = [found for found in finds if found.reading.reason is Flaw.NOT_BOLD]
    needless = [found for found in plain if found.place < earliest or (sure and found.reading.target == UNVOTE)]
    if earliest or len(labels) > 2:
        needless += labels
    return [found for found in finds if found not in needless]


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


def _placed(body: Body, found: Find) -> Find:
    """What is left of a reading, given where in the post it stands."""
    place, reading = found
    style = body.styles[place]
    if reading.trust == "ignored" or reading.reason is Flaw.NOT_BOLD:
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
