"""Splits a list of words into sentences and clauses."""

from dataclasses import dataclass, field
from functools import cached_property

from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.wordlist import ACTS, LIKE_A_COLON, Word, all_mean, has


@dataclass(eq=False)
class Clause:
    words: list[Word] = field(default_factory=list)
    # The comma or the word, such as "but", that parts it from the clause before.
    opener: Word | None = None
    # All of its sentence, itself included.
    sentence: list["Clause"] = field(default_factory=list, repr=False)
    # Its sentence ends in a question mark.
    is_asked: bool = False
    # It begins inside quotation marks.
    is_quoted: bool = False

    def opens_with(self, *senses: Sense) -> bool:
        return self.opener is not None and self.opener.means(*senses)

    @property
    def sentence_words(self) -> list[Word]:
        return [word for clause in self.sentence for word in clause.words]

    @cached_property
    def before(self) -> list["Clause"]:
        """The earlier clauses that bear on it: those of its sentence, back to a "but"."""
        found: list[Clause] = []
        place = self.sentence.index(self)
        while place > 0 and not self.sentence[place].opens_with(Sense.BUT):
            place -= 1
            found.insert(0, self.sentence[place])
        return found

    @property
    def after(self) -> list["Clause"]:
        return self.sentence[self.sentence.index(self) + 1 :]


def split(words: list[Word]) -> list[Clause]:
    clauses: list[Clause] = []
    sentence: list[Clause] = []
    clause = Clause()
    is_quoted = False
    for place, word in enumerate(words):
        if word.means(Sense.QUOTE_MARK):
            is_quoted = not is_quoted
            # A quoted name is part of its clause, and a quoted sentence is not.
            is_around_a_name = has(words[max(place - 1, 0) : place + 2], Sense.NAME) and has(clause.words, *ACTS)
            if is_around_a_name:
                continue
        elif _only_links(clause, word, words[place + 1 : place + 3]):
            clause.words.append(Word(word.text, word.start, word.end, frozenset({Sense.LINKS}), mark=word.mark))
            continue
        elif not _ends_a_clause(clause, word, words[place + 1 : place + 2]):
            if not clause.words:
                clause.is_quoted = is_quoted
                clause.sentence = sentence
                sentence.append(clause)
                clauses.append(clause)
            clause.words.append(word)
            continue
        if word.means(Sense.STOP, Sense.QUESTION_MARK):
            for each in sentence:
                each.is_asked = word.means(Sense.QUESTION_MARK)
            sentence, clause = [], Clause()
            if "\n" in word.text:
                is_quoted = False
        elif clause.words or not clause.opener or not word.means(Sense.COMMA, Sense.QUOTE_MARK):
            clause = Clause(opener=word)
    return clauses


def _only_links(clause: Clause, mark: Word, following: list[Word]) -> bool:
    """Whether punctuation stands where a colon would, as in "Vote - Bob", or only ends the line after one."""
    if not clause.words or not mark.means(Sense.COMMA, Sense.STOP):
        return False
    last = clause.words[-1]
    if last.means(Sense.COLON):
        return True
    if not last.means(*ACTS) or last.means(Sense.UNVOTE):
        return False
    is_alone, is_like_a_colon = len(clause.words) == 1, mark.text in LIKE_A_COLON
    if has(following[:1], Sense.NAME, Sense.NOBODY):
        return is_alone or is_like_a_colon
    return is_alone and is_like_a_colon and bool(following) and not following[0].senses


def _ends_a_clause(clause: Clause, word: Word, following: list[Word]) -> bool:
    if word.means(Sense.AND):
        joins_two_subjects = has(following, Sense.WRITER) and bool(clause.words) and all_mean(clause.words, Sense.NAME)
        joins_two_targets = has(following, Sense.NAME, Sense.LINKS, Sense.ONESELF) and has(
            clause.words[-1:], Sense.NAME
        )
        return not (joins_two_subjects or joins_two_targets)
    return word.means(Sense.STOP, Sense.QUESTION_MARK, Sense.COMMA, Sense.BUT, Sense.BECAUSE)
