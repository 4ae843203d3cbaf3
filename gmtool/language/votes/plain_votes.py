"""Votes that are not in bold. They count only on a forum that votes so. Elsewhere each is put to the GM."""

import re
from collections.abc import Iterator

from gmtool.engine.journal.entries import UNVOTE, Reading
from gmtool.engine.journal.reasons import Flaw
from gmtool.language.grammar import lexicon
from gmtool.language.grammar.acts import Act, Deed
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.stances import HANDLES_AN_ACT, HARMLESS, Stance
from gmtool.language.grammar.wordlist import all_mean, has
from gmtool.language.styled import BOLD, CODE, NOT_SAID, QUOTE, Body
from gmtool.language.votes.finds import Find, line_after, line_before, shown
from gmtool.language.votes.keyword_votes import KEYWORDS, KeywordVotes
from gmtool.language.votes.vote_clauses import is_urged

SHOWN_AS_TYPED = re.compile(r"(?i)(\[v\]|\b(un)?vote\b).{0,80}")
NULL = re.compile(r"(?im)^\s*#+ ?null\W*$")
SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
LAST_WORDS = re.compile(r"(?:([\w'’]+) +)?([\w'’]+) *\Z")
# Only these can stand just before the keyword in a vote of the writer's own.
OPENS_A_VOTE = (Sense.WRITER, Sense.MINE, Sense.FILLER, Sense.UNVOTE, Sense.BUT, Sense.AND, Sense.CHANGES, Sense.NOW)


class PlainVotes:
    def __init__(self, keywords: KeywordVotes, count: bool) -> None:
        """With `count`, the forum votes in plain text."""
        self.keywords = keywords
        self.count = count
        self.stems = lexicon.vote_stems()

    def may_be_in(self, lower: str) -> bool:
        return any(stem in lower for stem in self.stems) or "#null" in lower

    def find(self, body: Body, voter: str, in_bold: list[Find]) -> Iterator[Find]:
        """Unless they count, only those after the last sure vote in bold matter."""
        sure = [] if self.count else [found for found in in_bold if found.reading.trust == "sure"]
        earliest = max([found.place + 1 for found in sure if found.reading.target != UNVOTE], default=0)
        lower = _lower(body.text)
        if not self.may_be_in(lower[earliest:]):
            return
        for start, end in body.runs(lacking=BOLD | NOT_SAID):
            for first, last in self._sentences(body.text, lower, max(start, earliest), end):
                for place, reading in self._read(body.text[first:last], voter):
                    if start <= first + place < end and (reading.target != UNVOTE or not sure):
                        yield Find(first + place, reading)
            if "#" in lower and (null := NULL.search(body.text, max(start, earliest), end)):
                yield Find(null.end() - 1, Reading(shown(null[0]), UNVOTE, "unclear", Flaw.NOT_BOLD))

    def _sentences(self, text: str, lower: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Those that are worth reading in full. Most talk of votes shows itself by the word before the keyword."""
        places = sorted(found for stem in self.stems for found in _places(lower, stem, start, end))
        done = start
        for place in places:
            if place < done:
                continue
            before, after = line_before(text, place), line_after(text, place)
            if self.count or self._may_be_their_own(before, after):
                done = place + len(SENTENCE_END.split(after, maxsplit=1)[0])
                yield place - len(SENTENCE_END.split(before)[-1]), done

    def _may_be_their_own(self, before: str, after: str) -> bool:
        keyword = re.match(r"(\w+)\s?(:?)", after)
        last_words = LAST_WORDS.search(re.sub(r"\w+\Z", "", before[-40:]))
        if not keyword or keyword[2] or not last_words:
            return True
        known = lexicon.of(self.keywords.language)
        two = known.senses.get(lexicon.phrase_of(last_words[0]), frozenset())
        return not (known.of_word(last_words[2]) | two).isdisjoint(OPENS_A_VOTE)

    def _read(self, sentence: str, voter: str) -> Iterator[Find]:
        foreign = self.keywords.foreign_reader(sentence)
        reader = foreign or self.keywords.clauses
        for act in reader.acts(sentence, voter):
            counts = self.count and not foreign
            is_worth_reading = act.is_by(*KEYWORDS) and (counts or _looks_like_a_vote(act))
            reading = reader.reading(act, sentence, voter) if is_worth_reading else None
            if is_worth_reading and _points_back(act):
                yield Find(act.start, Reading(shown(sentence), trust="unclear", reason=Flaw.NOT_BOLD))
                continue
            if not reading:
                continue
            if counts:
                yield Find(act.start, _as_plain_text(act, reading))
            elif reading.trust != "ignored" and (reading.target or act.names or not act.lead):
                yield Find(act.start, reading._replace(trust="unclear", reason=Flaw.NOT_BOLD))


def _as_plain_text(act: Act, reading: Reading) -> Reading:
    """With no bold to mark a vote, running text needs more to be taken as one."""
    if reading.trust == "ignored" or _is_labelled(act):
        return reading
    if not reading.target and not act.names:
        return Reading(reading.words, trust="ignored", reason=Flaw.ONLY_TALK)
    if reading.trust == "sure" and (act.stance is not Stance.OWN or act.clause.is_quoted):
        return reading._replace(trust="unclear", reason=Flaw.TALK_OF_VOTING)
    return reading


def _is_labelled(act: Act) -> bool:
    return act.has_colon and not act.clause.is_quoted and not act.is_by(Sense.ONGOING, Sense.THIRD_PERSON)


def _looks_like_a_vote(act: Act) -> bool:
    if act.clause.is_quoted or act.is_by(Sense.MISSPELT, Sense.PAST, Sense.THIRD_PERSON):
        return False
    if _is_labelled(act):
        return True
    if _points_back(act):
        return True
    if act.stance is not Stance.OWN or is_urged(act) or not (act.names or act.deed is not Deed.CHOOSES):
        return False
    if has(act.lead, Sense.WRITER) or (has(act.lead, Sense.MINE) and _says_where_it_goes(act)):
        return True
    # Without an "I", anything more than the keyword and a name is advice to the others, or a story.
    others = [word for clause in act.clause.sentence if clause is not act.clause for word in clause.words]
    is_all_there_is = all_mean(others, *HARMLESS, Sense.UNVOTE) and not has([*act.lead, *act.targets], Sense.MINE)
    is_a_last_word = not act.lead and not act.clause.after and act.clause.opens_with(Sense.COMMA)
    is_short = not act.tail and not act.is_by(Sense.ONGOING) and act.deed is not Deed.WITHDRAWS
    opens_its_sentence = not act.lead and act.clause is act.clause.sentence[0]
    if act.deed is Deed.WITHDRAWS and opens_its_sentence and has(act.between, Sense.NOW):
        return True
    return is_all_there_is or (is_a_last_word and is_short and act.clause.sentence.index(act.clause) == 1)


def _points_back(act: Act) -> bool:
    """As "that's my vote" does."""
    is_all_it_says = has(act.lead[:1], Sense.IT) and has(act.lead[-1:], Sense.MINE) and not (act.targets or act.tail)
    return act.stance is Stance.OWN and is_all_it_says


def _says_where_it_goes(act: Act) -> bool:
    """As "my vote goes to Bob" does, and "my vote on Bob" need not."""
    is_given = any(name.start < act.start for name in act.names)
    return is_given or len(act.between) > 1 or has([*act.lead, *act.between], *HANDLES_AN_ACT, Sense.COPULA)


def _lower(text: str) -> str:
    """The dotted capital is the one letter that grows in lower case, which would shift every place after it."""
    return text.replace("İ", "I").lower()


def _places(lower: str, stem: str, start: int, end: int) -> Iterator[int]:
    while (place := lower.find(stem, start, end)) >= 0:
        yield place
        start = place + len(stem)


def in_code(body: Body) -> Iterator[Find]:
    """In a code box the tags show as text, so no bold gives the vote away."""
    for start, end in body.runs(CODE, QUOTE):
        if found := SHOWN_AS_TYPED.search(body.text, start, end):
            yield Find(found.start(), Reading(shown(found[0]), trust="ignored", reason=Flaw.IN_CODE))
