"""An act where it stands in its line, and whom it would be a vote for."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rapidfuzz.distance import OSA

from gmtool.engine.journal.entries import ABSTAIN, UNVOTE, Reading
from gmtool.engine.journal.reasons import Flaw, UnsureName
from gmtool.language.grammar import lexicon, stances
from gmtool.language.grammar.acts import HARMLESS, Act, Deed
from gmtool.language.grammar.lexicon import Phrase, Sense
from gmtool.language.grammar.verdicts import Stance
from gmtool.language.grammar.wordlist import Word, all_mean, has
from gmtool.language.names.roster import Fit
from gmtool.language.votes.lines import Stretch, shown
from gmtool.language.votes.targets import Targets
from gmtool.text import without_repeats

# Why a stance keeps a vote from counting.
REASONS = {
    Stance.REPORTED: Flaw.REPORTED,
    Stance.ASKED: Flaw.A_QUESTION,
    Stance.OTHERS: Flaw.ANOTHERS_VOTE,
    Stance.EARLIER: Flaw.IN_THE_PAST,
    Stance.UNREAL: Flaw.SUPPOSED,
    Stance.DISCUSSED: Flaw.ONLY_TALK,
    Stance.ADDRESSED: Flaw.SPOKEN_TO,
    Stance.NEGATED: Flaw.DENIED,
    Stance.LATER: Flaw.FOR_LATER,
    Stance.CONDITIONAL: Flaw.CONDITIONAL,
    Stance.TAKEN_BACK: Flaw.TAKEN_BACK,
}
# Real words that are one slip from a keyword.
NO_SLIPS = {"voter", "note", "vice", "veto", "vole", "rote", "dote", "tote", "mote", "quote", "upvote"}
LONGEST_KEYWORD = 20


@lru_cache(maxsize=8192)
def keyword_for(word: str) -> Phrase | None:
    """The keyword that a word in lower case misspells."""
    if word == "v":
        return ("vote",)
    if word in NO_SLIPS or len(word) > LONGEST_KEYWORD:
        return None
    squeezed = re.sub(r"(.)\1+", r"\1", word)
    for keyword in ("unvote", "vote"):
        if OSA.distance(squeezed, keyword, score_cutoff=1) <= 1 or sorted(word) == sorted(keyword):
            return (keyword,)
    return None


@dataclass
class Spot:
    act: Act
    # The acts before it in its stretch.
    earlier: list[Act]
    stretch: Stretch
    line: str
    voter: str
    targets: Targets
    # The verbs of the game's orders.
    verbs: Collection[str]
    # Any name in bold is a vote, so bold is never mere emphasis.
    bare_names: bool

    @property
    def text(self) -> str:
        return self.line[self.stretch.start : self.stretch.end]

    @property
    def clause(self) -> str:
        return shown(self._from(self.act.clause.words[0].start))

    @property
    def fills_its_line(self) -> bool:
        return not re.search(r"\w", self.line[: self.stretch.start] + self.line[self.stretch.end :])

    @cached_property
    def is_a_formula(self) -> bool:
        """Whether the keyword opens its clause, or follows only an "I" or an unvote."""
        lead = self.act.lead
        return all_mean(lead, *HARMLESS, Sense.WRITER, Sense.UNVOTE, Sense.AND) and not stances.marked_by(lead)

    @property
    def is_a_label(self) -> bool:
        return self.act.has_colon and self.is_a_formula

    @property
    def is_firm(self) -> bool:
        return has(self.act.lead, Sense.WRITER, Sense.MINE) or (self.is_a_formula and not self.act.is_by(Sense.ONGOING))

    @cached_property
    def meant(self) -> Reading | None:
        """What it would be if it were the writer's own act. None if it is aimed at nothing."""
        act, players = self.act, self.targets.players
        if act.deed is Deed.WITHDRAWS:
            return Reading(shown(act.head.text) if act.head and act.is_by(Sense.UNVOTE) else self.clause, UNVOTE)
        words = shown(self._from(min([act.start, *(word.start for word in act.targets)])))
        seats = without_repeats(name.stands_for for name in act.names)
        if len(seats) > 1:
            return Reading(words, trust="unclear", reason=UnsureName(self.targets.names_of(seats)))
        after = [word for word in (*act.between, *act.targets, *act.tail) if not _is_no_target(word)]
        skipped = [word for word in after if word in act.between and not word.means(Sense.LINKS, Sense.ARTICLE)]
        if act.names and (act.turned_down or not (skipped and act.has_colon)):
            return self.targets.read(words, act.names[0].text, self.voter)
        if has(act.targets, Sense.NOBODY) and not lexicon.of().senses.get(lexicon.phrase_of(act.targets[0].text)):
            # Another language's word for it.
            return Reading(words, ABSTAIN)
        if act.has_colon or act.targets or act.tail:
            # After a colon, even a word such as "lock" or "the" may begin a nickname.
            begins = after if act.has_colon else [*act.targets, *act.tail]
            return self.targets.read(words, self._from(begins[0].start).strip() if begins else "", self.voter)
        if after and not act.lead and (fit := players.fit(after[0].text)).trust == "sure":
            # All that follows the keyword is an everyday word, which is also the start of a name.
            return self.targets.reading(words, Fit(fit.seats, "likely" if len(after) == 1 else "unclear"))
        return None

    def _from(self, place: int) -> str:
        return self.line[place : self.stretch.end]


def _is_no_target(word: Word) -> bool:
    """As the second keyword is not in "[vote]Vote: Bob[/vote]". A near miss for the keyword may be a nickname."""
    return word.means(Sense.COLON, Sense.ARROW) or (word.means(Sense.VOTE) and not word.means(Sense.MISSPELT))
