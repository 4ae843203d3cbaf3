"""What a clause comes to as a vote: counted, put to the GM, or ignored with a reason."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import takewhile

from rapidfuzz.distance import OSA

from gmtool.engine.journal.entries import UNVOTE, Reading
from gmtool.engine.journal.reasons import Flaw, UnsureName
from gmtool.language.grammar import acts, lexicon, stances
from gmtool.language.grammar.acts import Act, Deed
from gmtool.language.grammar.lexicon import Phrase, Sense
from gmtool.language.grammar.stances import HARMLESS, Stance
from gmtool.language.grammar.wordlist import Span, Word, WordReader, all_mean, has
from gmtool.language.names.roster import Fit
from gmtool.language.votes.finds import line_after, shown
from gmtool.language.votes.targets import Targets
from gmtool.text import without_repeats

FLAWS = {
    Stance.REPORTED: Flaw.REPORTED,
    Stance.ASKED: Flaw.A_QUESTION,
    Stance.OTHERS: Flaw.ANOTHERS_VOTE,
    Stance.EARLIER: Flaw.IN_THE_PAST,
    Stance.UNREAL: Flaw.SUPPOSED,
    Stance.DISCUSSED: Flaw.ONLY_TALK,
    Stance.ADDRESSED: Flaw.SPOKEN_TO,
    Stance.NEGATED: Flaw.DENIED,
}
DOUBTS = {
    Stance.LATER: Flaw.FOR_LATER,
    Stance.CONDITIONAL: Flaw.CONDITIONAL,
    Stance.TAKEN_BACK: Flaw.TAKEN_BACK,
}
# Real words that are one slip from a keyword.
NO_SLIPS = {"voter", "note", "vice", "veto", "vole", "rote", "dote", "tote", "mote", "quote", "upvote"}
LONGEST_KEYWORD = 20
MOST_WORDS_IN_A_NICKNAME = 2
# How many words before a bold vote may bear on it.
NEARBY = 4


def keyword_for(word: str) -> Phrase | None:
    """The keyword that a word in lower case misspells."""
    if word in NO_SLIPS or len(word) > LONGEST_KEYWORD:
        return None
    if word == "v":
        return ("vote",)
    squeezed = re.sub(r"(.)\1+", r"\1", word)
    for keyword in ("unvote", "vote"):
        if OSA.distance(squeezed, keyword, score_cutoff=1) <= 1 or sorted(word) == sorted(keyword):
            return (keyword,)
    return None


class VoteClauses:
    def __init__(self, targets: Targets, language: str) -> None:
        self.targets = targets
        self.language = language
        self._acts: dict[tuple[str, str, tuple[Span, ...]], list[Act]] = {}

    @cached_property
    def words(self) -> WordReader:
        """Most votes are so plain that the lexicon need never be loaded."""
        return WordReader(lexicon.of(self.language), self.targets.players, self.targets.gms, keyword_for)

    def acts(self, text: str, voter: str, stressed: Sequence[Span] = ()) -> list[Act]:
        key = (text, voter, tuple(stressed))
        if key not in self._acts:
            self._acts[key] = acts.find(self.words.read(text, stressed), voter)
        return self._acts[key]

    def reading(self, act: Act, text: str, voter: str) -> Reading | None:
        """For an act with a keyword. None if the keyword is more likely some other word."""
        stance = _as_a_vote(act)
        if stance.is_surely_no_act and not act.is_by(Sense.MISSPELT):
            return Reading(_clause_shown(act, text), trust="ignored", reason=FLAWS[stance])
        meant = self.meant(act, text, voter)
        if act.is_by(Sense.MISSPELT) and stance.is_surely_no_act:
            return None
        if act.is_by(Sense.MISSPELT) and act.deed is Deed.CHOOSES:
            may_be_a_name = meant is not None and bool(meant.target) and act.has_colon
            if not (_is_a_formula(act) and (act.names or may_be_a_name)):
                return None
        is_too_vague = stance is not Stance.OWN or act.is_by(Sense.ONGOING) or not _is_firm_lead(act)
        is_aimed = bool(act.targets) or act.deed is Deed.WITHDRAWS or _is_labelled(act)
        if meant is None and stance is Stance.UNACCOUNTED and _does_something_to_their_vote(act):
            return Reading(_clause_shown(act, text), UNVOTE, "unclear", Flaw.TALK_OF_UNVOTING)
        if meant is None or (is_too_vague and not is_aimed):
            return Reading(_clause_shown(act, text), trust="ignored", reason=Flaw.ONLY_TALK)
        if meant.trust == "likely" and not act.has_colon and len(act.tail) > MOST_WORDS_IN_A_NICKNAME:
            return meant._replace(trust="unclear")
        if stance is Stance.OWN or meant.trust in ("ignored", "unclear"):
            return meant
        return doubted(meant._replace(words=_clause_shown(act, text)), stance)

    def meant(self, act: Act, text: str, voter: str) -> Reading | None:
        """What it would be if it were the writer's own act. None if it is aimed at nothing."""
        first = min([act.start, *(word.start for word in act.targets)])
        if act.deed is Deed.WITHDRAWS:
            keyword = act.head.text if act.head and act.is_by(Sense.UNVOTE) else _clause_shown(act, text)
            return Reading(shown(keyword), UNVOTE)
        words = shown(line_after(text, first))
        seats = without_repeats(name.stands_for for name in act.names)
        if len(seats) > 1:
            return Reading(words, trust="unclear", reason=UnsureName(self.targets.names_of(seats)))
        after = [word for word in (*act.between, *act.targets, *act.tail) if not _is_no_target(word)]
        skipped = [word for word in after if word in act.between and not word.means(Sense.LINKS, Sense.ARTICLE)]
        if act.names and (act.turned_down or not (skipped and act.has_colon)):
            typed = act.names[0].text
        elif act.has_colon or act.targets or act.tail:
            # After a colon, even a word such as "lock" or "the" may begin a nickname.
            begins = after if act.has_colon else [*act.targets, *act.tail]
            typed = line_after(text, begins[0].start).strip() if begins else ""
        elif after and not act.lead and self.targets.players.fit(after[0].text).trust == "sure":
            # All that follows the keyword is an everyday word, which is also the start of a name.
            alike = self.targets.players.fit(after[0].text).seats
            return self.targets.reading(words, Fit(alike, "likely" if len(after) == 1 else "unclear"))
        else:
            return None
        if "\n" in text[first : after[0].start if after else first]:
            words = shown(f"{words} {typed}")
        return self.targets.read(words, typed, voter)


def _is_no_target(word: Word) -> bool:
    """As the second keyword is not in "[vote]Vote: Bob[/vote]". A near miss for the keyword may be a nickname."""
    return word.means(Sense.COLON, Sense.ARROW) or (word.means(Sense.VOTE) and not word.means(Sense.MISSPELT))


def doubted(reading: Reading, stance: Stance) -> Reading:
    talk = Flaw.TALK_OF_UNVOTING if reading.target == UNVOTE else Flaw.TALK_OF_VOTING
    return reading._replace(trust="unclear", reason=DOUBTS.get(stance, talk))


def nearest_marker(lead: Sequence[Word], has_colon: bool) -> Stance | None:
    """What the words that run straight into a bold vote make of it, back to the first that is not known."""
    known = list(takewhile(lambda word: word.senses and not word.means(Sense.NAME), reversed(lead)))
    subject = next((place for place, word in enumerate(known) if word.means(Sense.WRITER)), len(known))
    if has_colon and has(known[:1], Sense.OTHERS):
        # "I don't like you Vote: Bob" only lacks a full stop.
        return None
    found = [stance for stance in stances.marked_by(known[:subject]) if stance.is_surely_no_act]
    return stances.strongest(found) if found else None


def is_urged(act: Act) -> bool:
    """In a PM, "let's" and "please" are firm. In the thread they may be a call to the others."""
    return has(act.lead, Sense.TEAM, Sense.WISHES, Sense.POLITE)


def _as_a_vote(act: Act) -> Stance:
    """By custom, "Vote: Bob" is a vote whatever follows it, and is never just talk."""
    stance = act.stance
    is_labelled = _is_labelled(act)
    if is_labelled and act.deed is Deed.WITHDRAWS and stance not in DOUBTS:
        return Stance.OWN
    is_a_narrated_unvote = act.deed is Deed.WITHDRAWS and act.is_by(Sense.PAST) and act.clause.words[0].start > 1
    is_advice = act.deed is Deed.WITHDRAWS and not act.targets and len(act.tail) > 1 and stance is Stance.RUNS_ON
    if not stance.is_surely_no_act and (is_a_narrated_unvote or is_advice):
        return Stance.UNACCOUNTED
    if is_labelled and stance is Stance.QUERIED and act.clause.after:
        return Stance.OWN
    if stance is Stance.RUNS_ON and (is_labelled or _is_firm_lead(act)) and not _only_heads_a_list(act):
        stance = Stance.OWN
    may_be_a_nickname = _is_a_formula(act) and bool(stances.marked_by(act.between)) and not act.is_by(Sense.ONGOING)
    if stance.is_surely_no_act and (is_labelled or may_be_a_nickname):
        return Stance.OWN if is_labelled and not act.names else Stance.UNACCOUNTED
    if stance is Stance.OWN and (is_urged(act) or _only_heads_a_list(act)):
        return Stance.UNACCOUNTED
    is_off_or_for = act.turned_down and not act.targets and act.deed is Deed.CHOOSES
    return Stance.UNACCOUNTED if stance is Stance.OWN and is_off_or_for else stance


def _is_a_formula(act: Act) -> bool:
    """Whether the keyword opens its clause, or follows only an "I" or an unvote."""
    return all_mean(act.lead, *HARMLESS, Sense.WRITER, Sense.UNVOTE, Sense.AND) and not stances.marked_by(act.lead)


def _is_labelled(act: Act) -> bool:
    return act.has_colon and _is_a_formula(act)


def _is_firm_lead(act: Act) -> bool:
    return has(act.lead, Sense.WRITER, Sense.MINE) or (_is_a_formula(act) and not act.is_by(Sense.ONGOING))


def _does_something_to_their_vote(act: Act) -> bool:
    """As "Bin my vote" does, with a verb that is not known."""
    lead = [word for word in act.lead if not word.means(Sense.WRITER, *HARMLESS)]
    return bool(lead) and not lead[0].senses and all_mean(lead[1:], Sense.MINE) and has(lead, Sense.MINE)


def _only_heads_a_list(act: Act) -> bool:
    """As "Voting Bob:" does in a player's own count."""
    return act.is_by(Sense.ONGOING) and has(act.tail[:1], Sense.COLON)


def _clause_shown(act: Act, text: str) -> str:
    return shown(line_after(text, act.clause.words[0].start))
