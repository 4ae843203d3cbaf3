"""Names in bold with no keyword, in games where those are votes. Much of such a thread is role-play."""

import re
from collections.abc import Iterator, Sequence

from gmtool.engine.journal.entries import ABSTAIN, UNVOTE, Reading
from gmtool.engine.journal.reasons import Flaw, Hunch, UnsureName, UnsureVote
from gmtool.language.grammar import lexicon
from gmtool.language.grammar.acts import Act, Deed
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.stances import Stance
from gmtool.language.grammar.wordlist import PUNCTUATION, Span, Word, all_mean, has
from gmtool.language.names.common_words import COMMON_WORDS
from gmtool.language.names.roster import fills
from gmtool.language.votes import vote_clauses
from gmtool.language.votes.finds import LONGEST_SHOWN, LOOK_BACK, Find, line_after, line_before, shown
from gmtool.language.votes.targets import NOBODY, Targets
from gmtool.language.votes.vote_clauses import NEARBY, VoteClauses
from gmtool.text import fold, shorten, without_repeats

LIKE_A_NICKNAME = re.compile(r"[A-Z][a-z]{2,7}")
LIKE_A_NAME = re.compile(r"@?[^\W\d_][\w'’-]{2,}( [\w'’-]+)?\.?")
SAYS_WHAT_IS_DONE = (Sense.VOTE, Sense.CALLS, Sense.DEED)


class BareVotes:
    def __init__(self, clauses: VoteClauses) -> None:
        self.clauses = clauses
        self.targets = clauses.targets

    def find(self, text: str, start: int, end: int, voter: str) -> Iterator[Find]:
        """In one stretch of bold. Each line of it is read with the words around it."""
        for piece in re.finditer(r"\S([^\n]{0,200}\S)?", text[start:end]):
            first, last = start + piece.start(), start + piece.end()
            before = line_before(text, first)
            before = before if before.strip() else self._leading_in(text[max(0, first - LOOK_BACK) : first])
            line = before + piece[0] + line_after(text, last)
            for reading in self._read(line, (len(before), len(before) + len(piece[0])), voter):
                yield Find(first, reading)

    def _leading_in(self, above: str) -> str:
        """The line above, if it heads a list or is another name in one."""
        line = above.rstrip().rpartition("\n")[2].strip()
        if line.endswith(":"):
            return f"{line} "
        fit = self.targets.players.fit(line, strict=True)
        return f"{line}, " if fit.exact and fills(fit, line) else ""

    def _read(self, line: str, span: Span, voter: str) -> Iterator[Reading]:
        bold = line[span[0] : span[1]]
        acts = self.clauses.acts(line, voter, [span])
        words = self.clauses.words.read(line, [span])
        names = [word for word in words if _is_a_name_in(word, span)]
        for name in names:
            is_turned_down = has(words[: words.index(name)][-1:], Sense.REJECTS)
            if is_turned_down and not any(_holds(act.targets, name) for act in acts):
                yield Reading(shown(bold), trust="ignored", reason=Flaw.DENIED)
            elif reading := self._of_name(name, acts, line, shown(bold), voter):
                yield reading
        if not names and (reading := self._of_no_name(bold, span, acts, line, voter)):
            yield reading

    def _of_name(self, name: Word, acts: Sequence[Act], line: str, words: str, voter: str) -> Reading | None:
        if any(_holds(act.turned_down, name) for act in acts):
            return None
        act = next((act for act in acts if _holds(act.targets, name)), None)
        meant = self.targets.read(words, name.text, voter)
        is_alone = fold(line) == fold(name.text)
        is_meant = act is not None and _is_a_vote(act, acts) and not self._is_called_out(act, line)
        if name.stands_for == voter and not is_alone and not (is_meant and act and act.is_by(*SAYS_WHAT_IS_DONE)):
            return Reading(words, trust="ignored", reason=Flaw.OWN_NAME)
        if act and len({each.stands_for for each in act.names}) > 1:
            named = self.targets.names_of(without_repeats(each.stands_for for each in act.names))
            return Reading(words, trust="unclear", reason=UnsureVote(Hunch.SEVERAL_IN_BOLD, named))
        if act and act.deed is Deed.WITHDRAWS:
            return Reading(words, trust="ignored", reason=Flaw.ONLY_TALK)
        if is_meant or meant.trust != "sure":
            return meant
        if act and _is_surely_no_vote(act):
            return Reading(words, trust="ignored", reason=vote_clauses.FLAWS[act.stance])
        reason = UnsureVote(Hunch.ONLY_MENTIONED, self.targets.names_of([meant.target]))
        return Reading(words, meant.target, "unclear", reason)

    def _alike(self, text: str) -> tuple[str, ...]:
        return self.targets.names_of(self.targets.players.fit(text).seats)

    def _is_called_out(self, act: Act, line: str) -> bool:
        """A name by itself may be a cry, or the answer to a question, when there is more on its line."""
        if act.head or act.stance is not Stance.OWN:
            return False
        words = self.clauses.words.read(line)
        sentence = [word.start for clause in act.clause.sentence for word in clause.words]
        before = [word for word in words if word.start < sentence[0]]
        after = [word for word in words if word.start > sentence[-1] and not word.means(Sense.THEM)]
        is_a_cry = act.clause.is_quoted and not all_mean([*before, *after], *PUNCTUATION)
        is_to_them = has(after[:NEARBY], Sense.OTHERS, Sense.ASKS)
        return is_a_cry or is_to_them or has(before[-1:], Sense.QUESTION_MARK)

    def _of_no_name(self, bold: str, span: Span, acts: Sequence[Act], line: str, voter: str) -> Reading | None:
        words = shown(bold)
        for act in acts:
            is_aimed_at_it = any(span[0] <= word.start < span[1] for word in [*act.targets, *act.tail][:1])
            if is_aimed_at_it and act.is_by(Sense.VOTE, Sense.CALLS) and act.stance is Stance.OWN:
                return self.targets.read(words, bold, voter)
            is_given_it = has(act.lead, Sense.CHOSEN) and has(act.lead[-1:], Sense.MINE) and not act.targets
            if act.is_by(Sense.VOTE) and is_given_it and any(span[0] <= word.start < span[1] for word in act.lead):
                return Reading(words, trust="unclear", reason=UnsureName(self._alike(bold)))
        is_alone = fold(line) == fold(bold)
        if NOBODY.fullmatch(bold) and is_alone:
            return Reading(words, ABSTAIN)
        fit = self.targets.players.fit(bold)
        is_a_word_of_a_name = any(fold(bold) in map(fold, name.split()) for name in self.targets.names_of(fit.seats))
        if is_alone and fit.trust == "sure" and (fit.exact or is_a_word_of_a_name):
            return self.targets.read(words, bold, voter)
        if fit.exact:
            return Reading(words, trust="ignored", reason=Flaw.AN_EVERYDAY_WORD)
        known = lexicon.of(self.clauses.language)
        is_a_sentence = not line[: span[0]].strip() and line[span[1] - 1 : span[1] + 1].count(".") == 1
        described = re.sub(r"(?i)^the ", "", bold) if is_a_sentence else bold
        is_everyday = any(known.of_word(word) or fold(word) in COMMON_WORDS for word in described.strip(".").split())
        if is_everyday or self.targets.is_the_gm(bold):
            return None
        if fit.seats and (LIKE_A_NICKNAME.fullmatch(bold) or is_alone) and (fit.trust != "likely" or is_alone):
            target = fit.seats[0] if len(fit.seats) == 1 else ""
            return Reading(words, target, "unclear", UnsureName(self.targets.names_of(fit.seats)))
        if (is_alone or is_a_sentence) and LIKE_A_NAME.fullmatch(described):
            return Reading(words, trust="unclear", reason=UnsureName(()))
        return None


def _is_a_name_in(word: Word, span: Span) -> bool:
    return word.means(Sense.NAME) and word.start < span[1] and word.end > span[0]


def _holds(words: Sequence[Word], name: Word) -> bool:
    return any(word.start == name.start for word in words)


def _is_a_vote(act: Act, acts: Sequence[Act]) -> bool:
    if act.deed is not Deed.CHOOSES or any(name.is_possessive for name in act.names):
        return False
    if act.stance is Stance.OWN:
        return True
    if act.stance is Stance.RUNS_ON:
        return act.is_by(*SAYS_WHAT_IS_DONE) or (has(act.tail[:1], Sense.LINKS) and not act.is_by(Sense.CHOOSES))
    return act.head is None and _is_referred_to(act, acts)


def _is_referred_to(act: Act, acts: Sequence[Act]) -> bool:
    """As in "Bob has been too quiet, so he has my vote", with nobody else whom "he" could be."""
    later = [other for other in acts if other.start > act.start]
    if act.lead or not later or has(act.tail, Sense.NAME):
        return False
    vote = later[0]
    is_for_them = has(vote.targets, Sense.THEM) and vote.deed is Deed.CHOOSES
    return vote.is_by(Sense.VOTE) and vote.stance is Stance.OWN and is_for_them and not act.clause.is_asked


def _is_surely_no_vote(act: Act) -> bool:
    """The words around a name that is only mentioned may be about anything."""
    if act.is_by(*SAYS_WHAT_IS_DONE):
        # In role-play, "she casts her vote" may be the writer.
        return act.stance.is_surely_no_act and not (act.stance is Stance.OTHERS and has(act.lead[:1], Sense.THEM))
    return act.stance in (Stance.ADDRESSED, Stance.ASKED)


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
