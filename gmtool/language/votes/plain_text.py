"""The sentences outside bold that are shaped like a vote. The rest of the plain text is never split into words."""

import re
from functools import cached_property

from gmtool.language.grammar import lexicon
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.styled import BOLD, COLOUR, PLAIN, Body
from gmtool.language.votes.lines import Stretch, line_after, line_before

# A keyword is followed by a colon, or its clause ends within a few words.
ENDS_SOON = r"[^\s.,!?;:(]{0,8}+(?: ?:|(?: ++[^\s.,!?;]++){0,5}?(?: *+(?:[.,!?;(]|$)| (?:because|since|as|for)\b))"
# A bot's commands open their line. Each shape begins with its sign.
OTHER_SHAPES = {
    "!": re.compile(r"!(?<![^\n]!)[a-z]"),
    "#": re.compile(r"#(?<![^\n]#)(?:#+ ?[a-z]|null)"),
    "/": re.compile(r"/(?<![^\n]/)(?:no)?lynch"),
    "@": re.compile(r"@(?<![^\n]@)\w*bot\b"),
    "lynch:": re.compile(r"lynch:"),
    "unlynch": re.compile(r"unlynch"),
}
SIGN_OF_ANOTHER_SHAPE = re.compile(r"![a-z]|##|#null|/(?:no)?lynch|@\w*bot|lynch:|unlynch")
SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
# Only these can stand just before the keyword in a vote of the writer's own.
OPENS_A_VOTE = (Sense.WRITER, Sense.MINE, Sense.FILLER, Sense.UNVOTE, Sense.BUT, Sense.AND, Sense.CHANGES, Sense.NOW)


class PlainText:
    def __init__(self, language: str, counts: bool) -> None:
        """With `counts`, the forum votes in plain text, so every sentence with a keyword is read."""
        self.language = language
        self.counts = counts
        own = lexicon.vote_words()[language] if language != lexicon.ENGLISH else []
        self.stems = ["vot", *(word for word in own if "vot" not in word)]
        ending = "" if counts else ENDS_SOON
        self.shapes = {stem: re.compile(stem + ending, re.MULTILINE) for stem in self.stems} | OTHER_SHAPES

    def may_be_in(self, lower: str) -> bool:
        return any(stem in lower for stem in self.stems) or SIGN_OF_ANOTHER_SHAPE.search(lower) is not None

    def stretches(self, body: Body, earliest: int) -> list[Stretch]:
        # The dotted capital is the one letter that grows in lower case, which would shift every place after it.
        lower = body.text[earliest:].replace("İ", "I").lower()
        places = []
        for sign, shape in self.shapes.items():
            if sign not in lower:
                continue
            # Finding the sign is many times faster than searching for the shape.
            at = lower.find(sign)
            while at >= 0:
                if not body.styles[earliest + at] & (BOLD | COLOUR) and shape.match(lower, at):
                    places.append(earliest + at)
                at = lower.find(sign, at + 1)
        stretches: list[Stretch] = []
        for place in sorted(places):
            if stretches and place < stretches[-1].end:
                continue
            before = line_before(body.text, place)
            if self.counts or self._may_be_their_own(before, body.text[place : place + len("voting :")]):
                start = place - len(SENTENCE_END.split(before)[-1])
                end = place + len(SENTENCE_END.split(line_after(body.text, place), maxsplit=1)[0])
                stretches.append(Stretch(start, end, PLAIN))
        return stretches

    @cached_property
    def _openers(self) -> set[str]:
        senses = lexicon.of(self.language).senses
        return {" ".join(phrase) for phrase in senses if not senses[phrase].isdisjoint(OPENS_A_VOTE)}

    def _may_be_their_own(self, before: str, keyword: str) -> bool:
        """Most talk of votes shows itself by the word before the keyword."""
        words = before.replace("’", "'").lower().rsplit(maxsplit=3)
        if words and before[-1].isalpha():
            # The first half of "unvote".
            words.pop()
        if not words or ":" in keyword or not words[-1][-1].isalnum():
            return True
        is_to_a_bot = len(words) == 1 and (words[0].startswith("@") or words[0].endswith("bot"))
        return is_to_a_bot or words[-1] in self._openers or " ".join(words[-2:]) in self._openers
