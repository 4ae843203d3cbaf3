"""Names in bold with no keyword, in games where those are votes. Much of such a thread is role-play."""

import re
from collections.abc import Iterator, Sequence

from gmtool.engine.journal.entries import ABSTAIN, UNVOTE, Reading
from gmtool.engine.journal.reasons import Flaw, Hunch, UnsureName, UnsureVote
from gmtool.language.grammar import lexicon, stances
from gmtool.language.grammar.acts import Act, Deed
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.verdicts import Form, Stance, Verdict, verdict
from gmtool.language.grammar.wordlist import PUNCTUATION, Word, all_mean, has
from gmtool.language.names.common_words import COMMON_WORDS
from gmtool.language.votes.lines import LONGEST_SHOWN, Find, Stretch, shown
from gmtool.language.votes.spots import REASONS
from gmtool.language.votes.targets import NOBODY, Targets
from gmtool.text import fold, shorten, without_repeats

LIKE_A_NICKNAME = re.compile(r"[A-Z][a-z]{2,7}")
LIKE_A_NAME = re.compile(r"@?[^\W\d_][\w'’-]{2,}( [\w'’-]+)?\.?")
# Where "++Bob" is a vote, "--Bob" takes it back.
MINUS = re.compile(r"(?:^\s*(?:-- ?|[-–—−])|\s--)\Z")
SAYS_WHAT_IS_DONE = (Sense.VOTE, Sense.CALLS, Sense.DEED)


class BareVotes:
    def __init__(self, targets: Targets, language: str) -> None:
        self.targets = targets
        self.language = language

    def read(self, line: str, words: list[Word], acts: list[Act], stretch: Stretch, voter: str) -> Iterator[Reading]:
        """A stretch of bold is read with all the words and acts of its line."""
        bold = line[stretch.start : stretch.end]
        names = [word for word in words if word.means(Sense.NAME) and stretch.start <= word.start < stretch.end]
        for name in names:
            holding = [act for act in acts if name in act.targets]
            if MINUS.search(line[: name.start]):
                yield Reading(shown(bold), UNVOTE, "unclear", Flaw.TALK_OF_UNVOTING)
            elif not holding and has(words[: words.index(name)][-1:], Sense.REJECTS):
                yield Reading(shown(bold), trust="ignored", reason=Flaw.DENIED)
            elif not any(name in act.turned_down for act in acts):
                meant = self.targets.read(shown(bold), name.text, voter)
                # A pronoun may bring the name into a later act, which says more.
                holding.sort(key=lambda act: act.head is None)
                yield self._of_name(meant, holding[0] if holding else None, words, voter)
        if not names and (reading := self._of_no_name(bold, stretch, acts, line, voter)):
            yield reading

    def _of_name(self, meant: Reading, act: Act | None, line: list[Word], voter: str) -> Reading:
        decided = verdict(_form_of(act, line), act.stance) if act else Verdict.DOUBT
        is_alone = len([word for word in line if not word.means(*PUNCTUATION)]) == 1
        says_so = decided is Verdict.COUNTED and act is not None and act.is_by(*SAYS_WHAT_IS_DONE)
        if meant.target == voter and not is_alone and not says_so:
            return Reading(meant.words, trust="ignored", reason=Flaw.OWN_NAME)
        named = self.targets.names_of(without_repeats(name.stands_for for name in act.names)) if act else ()
        if len(named) > 1:
            return Reading(meant.words, trust="unclear", reason=UnsureVote(Hunch.SEVERAL_IN_BOLD, named))
        if decided is Verdict.COUNTED or meant.trust != "sure":
            return meant
        if act and decided is Verdict.IGNORED:
            reason = REASONS[act.stance] if act.stance.is_surely_no_act else Flaw.ONLY_TALK
            return Reading(meant.words, trust="ignored", reason=reason)
        hunch = UnsureVote(Hunch.ONLY_MENTIONED, self.targets.names_of([meant.target]))
        return meant._replace(trust="unclear", reason=hunch)

    def _of_no_name(self, bold: str, span: Stretch, acts: Sequence[Act], line: str, voter: str) -> Reading | None:
        words, fit = shown(bold), self.targets.players.fit(bold)
        for act in acts:
            is_aimed_at_it = any(span.start <= word.start < span.end for word in [*act.targets, *act.tail][:1])
            if is_aimed_at_it and act.is_by(Sense.VOTE, Sense.CALLS) and act.stance is Stance.OWN:
                return self.targets.read(words, bold, voter)
            is_given_it = has(act.lead, Sense.CHOSEN) and has(act.lead[-1:], Sense.MINE) and not act.targets
            if act.is_by(Sense.VOTE) and is_given_it and any(span.start <= word.start < span.end for word in act.lead):
                return Reading(words, trust="unclear", reason=UnsureName(self.targets.names_of(fit.seats)))
        is_alone = fold(line) == fold(bold)
        if NOBODY.fullmatch(bold) and is_alone:
            return Reading(words, ABSTAIN)
        is_a_word_of_a_name = any(fold(bold) in map(fold, name.split()) for name in self.targets.names_of(fit.seats))
        if is_alone and fit.trust == "sure" and (fit.exact or is_a_word_of_a_name):
            return self.targets.read(words, bold, voter)
        if fit.exact:
            return Reading(words, trust="ignored", reason=Flaw.AN_EVERYDAY_WORD)
        known = lexicon.of(self.language)
        is_a_sentence = not line[: span.start].strip() and line[span.end - 1 : span.end + 1].count(".") == 1
        described = re.sub(r"(?i)^the ", "", bold) if is_a_sentence else bold
        is_everyday = any(known.of_word(word) or fold(word) in COMMON_WORDS for word in described.strip(".").split())
        # "The cook." may be a player's part in the story.
        is_a_part = described != bold and known.of_word(described.strip(".")) == {Sense.ORDINARY}
        if (is_everyday and not is_a_part) or self.targets.is_the_gm(bold):
            return None
        if fit.seats and (LIKE_A_NICKNAME.fullmatch(bold) or is_alone) and (fit.trust != "likely" or is_alone):
            target = fit.seats[0] if len(fit.seats) == 1 else ""
            return Reading(words, target, "unclear", UnsureName(self.targets.names_of(fit.seats)))
        if (is_alone or is_a_sentence) and LIKE_A_NAME.fullmatch(described):
            return Reading(words, trust="unclear", reason=UnsureName(()))
        return None


def _form_of(act: Act, line: list[Word]) -> Form:
    """The words around a name that is only mentioned may be about anything."""
    if act.deed is Deed.WITHDRAWS or act.stance in (Stance.ADDRESSED, Stance.ASKED):
        return Form.TALK
    if act.deed is Deed.PASSES or has(act.names, Sense.POSSESSIVE) or _is_called_out(act, line):
        return Form.APPEAL if act.is_by(*SAYS_WHAT_IS_DONE) else Form.LOOKALIKE
    if act.is_by(*SAYS_WHAT_IS_DONE):
        # In role-play, "she casts her vote" may be the writer.
        return Form.LABEL if act.stance is Stance.OTHERS and has(act.lead[:1], Sense.THEM) else Form.FORMULA
    return Form.LABEL if has(act.tail[:1], Sense.LINKS) and not act.is_by(Sense.CHOOSES) else Form.NAME


def _is_called_out(act: Act, line: list[Word]) -> bool:
    """A name by itself may be a cry, or the answer to a question, when there is more on its line."""
    sentence = act.clause.sentence_words
    before = [word for word in line if word.start < sentence[0].start]
    after = [word for word in line if word.start > sentence[-1].start and not word.means(Sense.THEM)]
    is_a_cry = act.clause.is_quoted and not all_mean([*before, *after], *PUNCTUATION)
    is_to_them = has(after[: stances.NEARBY], Sense.OTHERS, Sense.ASKS)
    return not act.head and (is_a_cry or is_to_them or has(before[-1:], Sense.QUESTION_MARK))


def reconciled(targets: Targets, bare: list[Find], with_keyword: list[Find]) -> list[Find]:
    """A clear vote makes the other bold names mere mentions. Two clear ones for different players are a doubt."""
    ignored = [found for found in bare if found.reading.trust == "ignored"]
    said = [found for found in bare if found.reading.trust != "ignored"]
    votes = [
        found for found in with_keyword if found.reading.trust in ("sure", "likely") and found.reading.target != UNVOTE
    ]
    if votes:
        return ignored + _after_the_vote(said, max(votes, key=lambda found: found.place))
    said = [found for found in said if found.reading.trust == "sure"] or said
    named = without_repeats(found.reading.target for found in said if found.reading.target)
    if len(named) <= 1:
        return ignored + said
    words = shorten(" … ".join(found.reading.words for found in said), LONGEST_SHOWN)
    reason = UnsureVote(Hunch.SEVERAL_IN_BOLD, targets.names_of(named))
    return [*ignored, Find(said[-1].place, Reading(words, trust="unclear", reason=reason))]


def _after_the_vote(said: list[Find], vote: Find) -> list[Find]:
    """Another clear name after the vote may be a change of mind."""
    for place, reading in reversed(said):
        if place > vote.place and reading.trust == "sure" and reading.target != vote.reading.target:
            return [Find(place, reading._replace(trust="unclear", reason=Flaw.NAME_FOLLOWS))]
    return []
