"""What a post or a PM asks of the GM."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from gmtool.engine.journal.entries import RequestKind
from gmtool.language.grammar import clauses, lexicon, stances
from gmtool.language.grammar.acts import HARMLESS
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.verdicts import Stance
from gmtool.language.grammar.wordlist import PUNCTUATION, Word, WordReader, all_mean, has
from gmtool.language.names.roster import Roster
from gmtool.language.styled import BOLD, NOT_SAID, Body
from gmtool.text import shorten, tidy

LONGEST_LINE = 400
MOST_LINES = 20
# In words. A longer line that holds "vote count" is about one, or says what is wrong with it.
LONGEST_ASKING_FOR_A_COUNT = 12
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
LINE = re.compile(r"[^\n]+")
A_SECOND_THING = re.compile(r"(?i)[.?!;]\s+\w+\W+\w+\W+\w|\b(?:and|also|plus)\b|&")
ABOUT_THE_WRITER = (*HARMLESS, *PUNCTUATION, Sense.WRITER, Sense.MINE, Sense.LINKS, Sense.ARTICLE, Sense.PUTS)
MAY_BE_SO = (Sense.HEDGES, Sense.UNREAL, Sense.LATER, Sense.CONDITION, Sense.CHOOSES)
ASKING = (Sense.QUESTION_MARK, Sense.WISHES, Sense.POLITE)


class Asked(NamedTuple):
    kind: RequestKind
    text: str


class RequestReader:
    def __init__(self, roster: Roster, gms: Sequence[str], language: str, verbs: Collection[str]) -> None:
        """`verbs` are those of the game's orders."""
        self.roster = roster
        self.gms = gms
        self.language = language
        self.verbs = {*verbs, *lexicon.of(language).signs(Sense.DAY_ORDER)}

    @cached_property
    def words(self) -> WordReader:
        reader = WordReader(lexicon.of(self.language), self.roster, self.gms)
        reader.learn_verbs({verb: verb for verb in sorted(self.verbs)})
        return reader

    @cached_property
    def _signs(self) -> set[str]:
        """A line with none of these words asks nothing."""
        signs = lexicon.of(self.language).signs(Sense.GM, Sense.AWAY, Sense.LEAVES, Sense.TALLY)
        return {*signs, *self.verbs, *(word for name in self.gms for word in WORD.findall(name.lower())[:1])}

    def in_post(self, body: Body, author: str) -> list[Asked]:
        """At most one of each kind."""
        found: dict[RequestKind, Asked] = {}
        for line in islice(self._lines(body), MOST_LINES):
            words = self.words.read(line.text, line.styles, finds_names=False)
            for first in (0, *_at_the_gms_name(words, line)) if words else ():
                text = line.text[words[first].start :] if first else line.text
                for kind in self._kinds(words[first:], line, author):
                    found.setdefault(kind, Asked(kind, shorten(tidy(text), LONGEST_LINE)))
        return list(found.values())

    def in_pm(self, text: str) -> list[Asked]:
        words = self.words.read(text)
        kinds = list(_own_news(words, is_marked=True))
        for clause in clauses.split(words):
            sentence = clause.sentence_words
            is_a_polite_order = has(sentence, Sense.POLITE) and has(sentence, Sense.NAME)
            if clause.is_asked and not is_a_polite_order and not kinds:
                kinds.append("question")
        return [Asked(kind, shorten(tidy(text), LONGEST_LINE)) for kind in dict.fromkeys(kinds)]

    def _lines(self, body: Body) -> Iterator[Body]:
        """Each line that may ask something."""
        for start, end in body.runs(lacking=NOT_SAID):
            for line in LINE.finditer(body.text, start, end):
                text = line[0][:LONGEST_LINE]
                if not self._signs.isdisjoint(WORD.findall(text.lower())):
                    yield Body(text, body.styles[line.start() : line.start() + len(text)])

    def _kinds(self, words: list[Word], line: Body, author: str) -> Iterator[RequestKind]:
        stressed = [word for word in words if word.mark == BOLD]
        is_to_the_gm = _is_to_the_gm(words, line.text)
        news = list(_own_news(words, is_marked=is_to_the_gm or has(stressed, Sense.AWAY, Sense.LEAVES)))
        yield from news
        if _asks_for_a_count(words, is_to_the_gm):
            yield "count"
        elif has(stressed, Sense.VERB) and self._is_an_action(line.only(BOLD), author):
            yield "action"
        elif is_to_the_gm and not news and (has(words, *ASKING) or _is_flagged(words, line.text)):
            yield "question"

    def _is_an_action(self, bold: str, author: str) -> bool:
        """A verb that also calls for a vote, as "arrest" may, is taken as that."""
        found = stances.judged(self.words.read(bold), author)
        orders = [act for act in found if act.is_by(Sense.VERB) and not act.is_by(Sense.VOTE, Sense.CALLS)]
        return any(act.names and act.stance is Stance.OWN for act in orders)


def may_ask_more(request: str) -> bool:
    """Whether it has a second sentence, or a second thing in its one."""
    return A_SECOND_THING.search(request) is not None


def _at_the_gms_name(words: Sequence[Word], line: Body) -> Iterator[int]:
    """Where a request follows a vote on its line, as in "Vote: Bob Mod: ...", with no full stop between the two."""
    for place, word in enumerate(words[1:-1], 1):
        opens_the_bold = not line.styles[word.start - 1] & BOLD
        is_set_off = words[place + 1].means(Sense.COLON) or (opens_the_bold and words[place + 1].means(Sense.COMMA))
        if word.means(Sense.GM) and word.mark == BOLD and is_set_off:
            yield place


def _is_to_the_gm(words: Sequence[Word], line: str) -> bool:
    """The GM's name is a sentence's first or last word, set off from the rest, or has an @."""
    for place, word in enumerate(words):
        if not word.means(Sense.GM):
            continue
        if line[: word.start].rstrip().endswith("@"):
            return True
        before = [each for each in words[:place] if not each.means(Sense.GREETS, Sense.FILLER, Sense.WISHES)]
        after = words[place + 1 : place + 2]
        opens = all_mean(before[-1:], Sense.STOP, Sense.QUESTION_MARK, Sense.COLON)
        if opens and has(after, Sense.COMMA, Sense.COLON, Sense.ASKS, Sense.POLITE, Sense.WISHES, Sense.TALLY):
            return True
        if has(before[-1:], Sense.COMMA) and has(after, Sense.QUESTION_MARK):
            return True
    return False


def _is_flagged(words: Sequence[Word], line: str) -> bool:
    """ "@Mod" and "Mod:" are how players make sure that a remark is seen."""
    following = zip(words, [*words[1:], None], strict=True)
    return any(
        word.means(Sense.GM) and (line[: word.start].rstrip().endswith("@") or (after and after.means(Sense.COLON)))
        for word, after in following
    )


def _own_news(words: list[Word], is_marked: bool) -> Iterator[RequestKind]:
    """That the writer is leaving, or will be away. Unless it `is_marked` for the GM, it must say little else."""
    for clause in clauses.split(words):
        for place, word in enumerate(clause.words):
            lead = clause.words[:place]
            if not word.means(Sense.LEAVES, Sense.AWAY) or not _is_about_the_writer(lead, is_marked):
                continue
            is_a_term = not word.text.isalpha() or word.text.isupper()
            if word.means(Sense.LEAVES) and (is_marked or has(lead, Sense.WRITER, Sense.WISHES) or not lead):
                yield "replace"
            elif word.means(Sense.AWAY) and (is_marked or (is_a_term and "v" in word.text.lower())):
                yield "away"


def _is_about_the_writer(lead: Sequence[Word], is_marked: bool) -> bool:
    if is_marked and has(lead, Sense.WRITER):
        lead = lead[max(place for place, word in enumerate(lead) if word.means(Sense.WRITER)) :]
        return not any(stance.is_surely_no_act for stance in stances.marked_by(lead) if stance is not Stance.UNREAL)
    return all_mean(lead, *ABOUT_THE_WRITER, *(MAY_BE_SO if is_marked else ()), *([Sense.ASKS] if is_marked else []))


def _asks_for_a_count(words: Sequence[Word], is_to_the_gm: bool) -> bool:
    for clause in clauses.split(list(words)):
        sentence = clause.sentence_words
        is_a_complaint = has(sentence, Sense.NOT, Sense.EARLIER, Sense.MINE, Sense.THEM) and not has(
            sentence, Sense.POLITE
        )
        if not has(clause.words, Sense.TALLY) or len(sentence) > LONGEST_ASKING_FOR_A_COUNT or is_a_complaint:
            continue
        is_all_there_is = all_mean(sentence, Sense.TALLY, *HARMLESS, Sense.ARTICLE)
        is_asked_for = has(sentence, Sense.WISHES, Sense.POLITE) or (
            clause.is_asked and not has(sentence, Sense.COPULA)
        )
        if is_asked_for or (is_to_the_gm and is_all_there_is):
            return True
    return False
