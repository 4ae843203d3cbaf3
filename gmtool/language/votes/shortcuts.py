"""What can be told of a post without splitting it into words. A test shows that the long way agrees."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from gmtool.engine.journal.entries import UNVOTE, Reading
from gmtool.language.grammar import lexicon
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.names.roster import REMEMBERED, fills
from gmtool.language.votes.lines import shown
from gmtool.language.votes.patterns import HINTS, KEYWORDS, LONE_LABEL
from gmtool.language.votes.spots import keyword_for
from gmtool.language.votes.targets import Targets

PLAINEST = re.compile(r"(?i)(?P<keyword>(?P<un>un)?vote)(?::|:? +(?P<typed>\w[\w ]{0,40}))?")
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")


class Shortcuts:
    def __init__(self, targets: Targets, language: str) -> None:
        self.targets = targets
        self.language = language
        self.plainest = lru_cache(REMEMBERED)(self._plainest)
        self.may_hold_an_act = lru_cache(REMEMBERED)(self._may_hold_an_act)

    def _plainest(self, bold: str) -> Reading | None:
        """Nearly every vote is a keyword and a name, on a line of their own."""
        found = PLAINEST.fullmatch(bold)
        if not found or (found["typed"] and not self._is_only_a_name(found["typed"])):
            return None
        if found["un"]:
            return Reading(found["keyword"], UNVOTE)
        return self.targets.read(shown(bold), found["typed"], "") if found["typed"] else None

    def _is_only_a_name(self, typed: str) -> bool:
        known = lexicon.of(self.language)
        if any(known.of_word(word) or word in known.reach or _is_like_a_keyword(word) for word in _words(typed)):
            return False
        fit = self.targets.players.fit(typed)
        is_all_of_it = fills(fit, typed) and (fit.exact or typed.isalpha())
        return fit.trust == "sure" and is_all_of_it and not self.targets.may_be_the_gm(typed)

    @cached_property
    def _signs(self) -> set[str]:
        signs = lexicon.of(self.language).signs(*KEYWORDS, *HINTS, Sense.PASSES, Sense.NOBODY)
        return signs | set(lexicon.foreign_vote_words(self.language))

    def _may_hold_an_act(self, bold: str) -> bool:
        """Where a vote needs a keyword, most other bold is emphasis."""
        if LONE_LABEL.fullmatch(bold) or self.targets.players.is_exactly(bold):
            return True
        return any(word in self._signs or _is_like_a_keyword(word) for word in _words(bold))


def _words(text: str) -> Iterator[str]:
    return map(lexicon.key, WORD.findall(text))


def _is_like_a_keyword(word: str) -> bool:
    return "vot" in word or keyword_for(word) is not None
