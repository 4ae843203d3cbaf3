"""A text as a list of words, each with its senses: the lexicon's phrases, a game's verbs, names and punctuation."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gmtool.language.grammar import lexicon
from gmtool.language.grammar.lexicon import Lexicon, Phrase, Sense, Senses
from gmtool.language.names.roster import Roster
from gmtool.language.styled import BOLD, COLOUR, PLAIN
from gmtool.text import fold

TOKEN = re.compile(
    r"(?P<title>\b(?:Dr|Mr|Mrs|Ms|St|Prof|Capt|Lt|Sgt)\. ?(?=\w))"
    # Reddit's way to mention a player.
    r"|(?<!\w)/?u/(?=\w)"
    r"|(?P<word>[^\W\d_]+(?:['’][^\W\d_]+)*|\d+)"
    r"|(?P<smiley>(?<!\S)[:;]-?[()DPp](?!\w))"
    r"|(?P<arrow>[-=–—]*[>→➜➡]+|=)"
    # These only join the two halves of a word, as in "no-kill" and "V/LA".
    r"|(?<=\w)[-./](?=\w)"
    r"|(?P<question_mark>[.!]*[?？][?!？]*)|(?P<comma>\.{2,}|[,()/|…–—，-]+)|(?P<stop>[.!;\n。！]+|\+\+)"
    r"|(?P<colon>[:：])|(?P<quote_mark>[\"“”„«»])|(?P<and>[&+])|(?P<symbol>[^\w\s])"
)
PUNCTUATION = frozenset({Sense.STOP, Sense.QUESTION_MARK, Sense.COMMA, Sense.COLON, Sense.ARROW, Sense.QUOTE_MARK})
ACTS = frozenset(
    {Sense.VOTE, Sense.UNVOTE, Sense.VERB, Sense.CALLS, Sense.CHOOSES, Sense.POINTS, Sense.DEED, Sense.CHANGES}
)
# These may stand between an act and the name that it is aimed at.
LEADS_TO_A_NAME = frozenset(
    {Sense.LINKS, Sense.REJECTS, Sense.ARTICLE, Sense.COLON, Sense.ARROW, Sense.QUOTE_MARK, Sense.NOW}
)
# After one of these, a word such as "Hope" or "Will" is opening a sentence, and naming nobody.
FOLLOWS_A_VERB = frozenset({Sense.WRITER, Sense.TEAM, Sense.OTHERS, Sense.MINE, Sense.IT, Sense.VOTE, Sense.VERB})
# Before one of these, a word such as "will" that stands where a target would is the target.
FOLLOWS_A_TARGET = PUNCTUATION | {Sense.NOW, Sense.WISHES, Sense.BECAUSE, Sense.REJECTS, Sense.AND, Sense.OR, Sense.FOR}
LIKE_A_COLON = (";", "-", "--", "–", "—", "...", "…")
RUN_ON = re.compile(r"(?i)(?:\b|(?<=vote))(?:un-?)?vote(?=(?P<rest>[^\W\d_]\w{1,40}))")
ONLY_MARKS = bytes(style & BOLD or style & COLOUR for style in range(256))
ONE_MARK = re.compile(rb"\0+|(.)\1*+")
NO_SENSE: Senses = frozenset()
A_NAME = frozenset({Sense.NAME})
LONGEST_NAME = 120
LONGEST_GAP = 8

# Where a stretch of text begins and ends.
Span = tuple[int, int]
# What a word that is in no list is a misspelling of.
Speller = Callable[[str], Phrase | None]


@dataclass(slots=True, eq=False)
class Word:
    text: str
    start: int
    end: int
    # Empty for a word that nothing is known of.
    senses: Senses
    # For a name, its seat. For one of a game's verbs, the verb that it stands for.
    stands_for: str = ""
    # BOLD, COLOUR or PLAIN.
    mark: int = PLAIN

    def means(self, *senses: Sense) -> bool:
        return not self.senses.isdisjoint(senses)

    @property
    def is_possessive(self) -> bool:
        return Sense.POSSESSIVE in self.senses


def has(words: Sequence[Word], *senses: Sense) -> bool:
    return any(word.means(*senses) for word in words)


def all_mean(words: Sequence[Word], *senses: Sense) -> bool:
    return all(word.means(*senses) for word in words)


class WordReader:
    def __init__(self, words: Lexicon, roster: Roster, gms: Sequence[str] = (), speller: Speller | None = None) -> None:
        self.roster = roster
        self.speller = speller
        self.senses = dict(words.senses)
        self.reach = dict(words.reach)
        self.verbs: dict[Phrase, str] = {}
        # The number of the night whose orders are being read.
        self.night = 0
        for name in gms:
            self.learn(name, Sense.GM)

    def learn(self, text: str, *senses: Sense) -> None:
        if phrase := tuple(lexicon.key(token[0]) for token in TOKEN.finditer(text) if token["word"]):
            self._add(phrase, frozenset(senses))

    def learn_verbs(self, verbs: Mapping[str, str]) -> None:
        """Each word for one of a game's verbs, with that verb."""
        for word, verb in verbs.items():
            for phrase, form in lexicon.inflected(lexicon.phrase_of(word)):
                self._add(phrase, frozenset({Sense.VERB, form}))
                self.verbs[phrase] = verb
        for word, verb in verbs.items():
            self._add(lexicon.phrase_of(word), frozenset({Sense.VERB}))
            self.verbs[lexicon.phrase_of(word)] = verb

    def _add(self, phrase: Phrase, senses: Senses) -> None:
        self.senses[phrase] = self.senses.get(phrase, NO_SENSE) | senses
        self.reach[phrase[0]] = max(len(phrase), self.reach.get(phrase[0], 0))

    def read(self, text: str, styles: bytes | bytearray = b"", finds_names: bool = True) -> list[Word]:
        """Bold and colour become marks on the words. No word runs across the edge of a mark."""
        marks = styles.translate(ONLY_MARKS) or bytes(len(text))
        edges = {0, *(run.end() for run in ONE_MARK.finditer(marks)), *self._run_on_keywords(text)}
        words: list[Word] = []
        done, expects_a_name = 0, False
        for start, end in pairwise(sorted(edges)):
            tokens = [token for token in TOKEN.finditer(text, start, end) if token.lastgroup]
            for place, token in enumerate(tokens):
                if token.start() < done:
                    continue
                word = self._phrase(text, tokens, place)
                word.mark = marks[start]
                if finds_names:
                    word = self._name(text, tokens, place, word, expects_a_name) or word
                if token.lastgroup in ("symbol", "title") and not word.senses:
                    continue
                words.append(word)
                done = word.end
                leads_on = word.means(*LEADS_TO_A_NAME) or word.text in LIKE_A_COLON
                expects_a_name = word.means(*ACTS) or (expects_a_name and leads_on)
        return words

    def _run_on_keywords(self, text: str) -> Iterator[int]:
        """Where one ends in the middle of a word, as in "UnvoteVote", "VoteBob" and "VOTEBOB"."""
        for keyword in RUN_ON.finditer(text):
            rest, whole = keyword["rest"], keyword[0] + keyword["rest"]
            if (lexicon.key(whole),) in self.senses or self.roster.may_begin_a_name(whole):
                continue
            is_set_off = rest.lower().startswith("vote") or (keyword[0][-1].islower() and rest[0].isupper())
            if is_set_off or self.roster.fit(rest, strict=True).trust == "sure":
                yield keyword.end()

    def _phrase(self, text: str, tokens: list[re.Match[str]], place: int) -> Word:
        """The longest that begins at a token."""
        token, kind = tokens[place], tokens[place].lastgroup or ""
        if kind != "word":
            senses = (
                NO_SENSE
                if kind in ("symbol", "title")
                else frozenset({Sense.COMMA if kind == "smiley" else Sense(kind)})
            )
            return Word(token[0], token.start(), token.end(), senses)
        first = lexicon.key(token[0])
        keys = tuple(lexicon.key(each[0]) for each in tokens[place : place + max(self.reach.get(first, 1), 2)])
        if self.night and len(keys) > 1 and keys[1].isdecimal() and Sense.NIGHT in self.senses.get((first,), NO_SENSE):
            end = tokens[place + 1].end()
            return Word(text[token.start() : end], token.start(), end, frozenset({self._when(keys[1])}))
        for length in range(len(keys), 0, -1):
            if senses := self.senses.get(keys[:length], NO_SENSE):
                end = tokens[place + length - 1].end()
                return Word(text[token.start() : end], token.start(), end, senses, self.verbs.get(keys[:length], ""))
        if self.speller and (meant := self.speller(first)):
            senses = self.senses[meant] | {Sense.MISSPELT}
            return Word(token[0], token.start(), token.end(), senses, self.verbs.get(meant, ""))
        return Word(token[0], token.start(), token.end(), NO_SENSE)

    def _following(self, text: str, place: int) -> Senses:
        tokens = [token for token in TOKEN.finditer(text, place, place + LONGEST_NAME) if token.lastgroup]
        return self._phrase(text, tokens, 0).senses if tokens else frozenset({Sense.STOP})

    def _when(self, night: str) -> Sense:
        if night.lstrip("0") == str(self.night):
            return Sense.NOW
        return Sense.EARLIER if len(night) < len("100") and int(night) < self.night else Sense.LATER

    def _name(self, text: str, tokens: list[re.Match[str]], place: int, phrase: Word, expected: bool) -> Word | None:
        """The name that begins at a token, unless the `phrase` there is the likelier reading."""
        start, end, is_stressed = (
            phrase.start,
            min(phrase.start + LONGEST_NAME, tokens[place].endpos),
            bool(phrase.mark),
        )
        if (expected or is_stressed) and (spelt := self.roster.odd_name_at(text, start)):
            return Word(spelt, start, start + len(spelt), A_NAME, self.roster.fit(spelt).seats[0], phrase.mark)
        if tokens[place].lastgroup not in ("word", "symbol", "title"):
            return None
        is_known = bool(phrase.senses) and not phrase.means(Sense.MISSPELT)
        is_capital = not is_known and phrase.text[0].isupper() and self.roster.resembles(phrase.text)
        # Initials may spell a word, as "IS" does, but then no word with a capital follows them.
        is_shouted = any(token["word"] and not token[0].islower() for token in tokens[place + 1 : place + 2])
        if expected and not is_shouted and (seat := self.roster.by_initials(phrase.text)):
            return Word(phrase.text, start, phrase.end, A_NAME, seat, phrase.mark)
        may_be_a_name = self.roster.may_begin_a_name(tokens[place][0]) or self.roster.may_begin_a_name(phrase.text)
        is_labelled = expected and text[max(start - LONGEST_GAP, 0) : start].rstrip().endswith(":")
        if not (may_be_a_name or is_capital or is_labelled or (expected and not is_known)):
            return None
        # In the midst of running text, a word in lower case that is faintly like a name is just a word.
        is_an_aside = not is_stressed and end < len(text) and phrase.text.islower()
        fit, length = self.roster.at_the_start(text[start:end], strict=not expected or is_known or is_an_aside)
        if fit.trust != "sure" or (phrase.senses and start + length < phrase.end):
            return None
        name = Word(text[start : start + length], start, start + length, A_NAME, fit.seats[0], phrase.mark)
        if self.roster.is_possessive(name.text):
            name.senses |= {Sense.POSSESSIVE}
        if phrase.means(Sense.MISSPELT):
            return name if fit.exact else None
        if not is_known or (name.end > phrase.end and (fit.exact or expected)):
            return name
        following = self._following(text, name.end)
        if phrase.senses == {Sense.ORDINARY} and (expected or (is_stressed and name.text[0].isupper())):
            return name
        ends_the_target = not following.isdisjoint(FOLLOWS_A_TARGET) or not text[name.end : end].strip()
        if expected and ends_the_target and (fit.exact or is_labelled):
            return name
        if not fit.exact:
            return None
        is_all_of_it = fold(text) == fold(name.text)
        is_as_spelt = self.roster.is_spelt(name.text) and not name.text.islower()
        if is_as_spelt and (expected or is_stressed or following.isdisjoint(FOLLOWS_A_VERB)):
            return name
        return name if is_all_of_it and (self.roster.is_spelt(name.text) or not phrase.means(Sense.GREETS)) else None
