"""The long way: a line is split into words once, a pattern gives each act its form, and the table gives its verdict."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from gmtool.engine.journal.entries import ABSTAIN, UNVOTE, Reading
from gmtool.engine.journal.reasons import Flaw
from gmtool.language.grammar import lexicon, stances
from gmtool.language.grammar.acts import Act, Deed
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.verdicts import Form, Stance, Verdict, verdict
from gmtool.language.grammar.wordlist import PUNCTUATION, Word, WordReader, all_mean, has
from gmtool.language.names.roster import REMEMBERED
from gmtool.language.styled import COLOUR
from gmtool.language.votes import patterns
from gmtool.language.votes.bare_votes import BareVotes
from gmtool.language.votes.lines import Find, Line, Stretch, shown
from gmtool.language.votes.spots import REASONS, Spot, keyword_for
from gmtool.language.votes.targets import Targets

WORD = re.compile(r"[^\W\d_]+")
MOST_WORDS_IN_A_NICKNAME = 2
# The votes in a line that have a keyword or hint at one, and the names in bold that have none.
Found = tuple[list[Find], list[Find]]


class LineReader:
    def __init__(self, targets: Targets, language: str, verbs: Collection[str], bare: bool, plain: bool) -> None:
        """With `bare`, a name in bold is a vote. With `plain`, a vote needs no bold."""
        self.targets = targets
        self.language = language
        self.verbs = verbs
        self.bare = BareVotes(targets, language) if bare else None
        self.plain = plain
        self._readers: dict[str, WordReader] = {}
        self.read = lru_cache(REMEMBERED)(self._read)

    def _read(self, line: Line, voter: str) -> Found:
        language = self._language_of(line)
        words = self._words(line, language)
        acts = stances.judged(words, voter) if self.bare and any(each.mark for each in line.stretches) else []
        finds: list[Find] = []
        names: list[Find] = []
        for stretch in line.stretches:
            found = list(self._in_stretch(line.text, words, stretch, voter))
            if language != self.language:
                found = [_doubted(each, Flaw.OTHER_LANGUAGE) for each in found if each.reading.target]
            named: list[Find] = []
            if self.bare and stretch.mark and all(each.reading.reason is Flaw.NO_KEYWORD for each in found):
                named = [Find(stretch.start, each) for each in self.bare.read(line.text, words, acts, stretch, voter)]
                found = [each for each in found if each.reading.target == UNVOTE and not named]
            if stretch.mark == COLOUR:
                votes = [each for each in found if _is_set_out_as_a_vote(each.reading)]
                votes += [each for each in named if each.reading.trust == "sure"]
                finds += [Find(place, each._replace(trust="unclear", reason=Flaw.IN_COLOUR)) for place, each in votes]
            else:
                finds, names = finds + found, names + named
        return finds, names

    def as_bare_names(self, line: Line, voter: str) -> list[Find]:
        """A doubt for each name that would be a vote if bare names counted."""
        stretch, words = line.stretches[0], self._words(line, self.language)
        named = BareVotes(self.targets, self.language).read(
            line.text, words, stances.judged(words, voter), stretch, voter
        )
        return [_doubted(Find(stretch.start, each), Flaw.NO_KEYWORD) for each in named if each.trust == "sure"]

    def _words(self, line: Line, language: str) -> list[Word]:
        if language not in self._readers:
            known = lexicon.of(language)
            self._readers[language] = WordReader(known, self.targets.players, self.targets.gms, keyword_for)
        return self._readers[language].read(line.text, line.styles)

    def _language_of(self, line: Line) -> str:
        """Another than the match's own, if the line has a word for voting that only that one has."""
        foreign = lexicon.foreign_vote_words(self.language)
        words = [word for start, end, _ in line.stretches for word in WORD.findall(line.text, start, end)]
        return next((foreign[key] for key in map(lexicon.key, words) if key in foreign), self.language)

    def _in_stretch(self, line: str, words: list[Word], stretch: Stretch, voter: str) -> Iterator[Find]:
        before = [word for word in words if word.start < stretch.start]
        inside = [word for word in words[len(before) :] if word.start < stretch.end]
        found = stances.judged(inside, voter, before)
        if stretch.mark and found and _wants_a_target(found[-1]):
            # The keyword was marked alone.
            inside, stretch = words[len(before) :], stretch._replace(end=len(line))
            found = [act for act in stances.judged(inside, voter, before) if act.start <= found[-1].start]
        table = patterns.PATTERNS if stretch.mark or self.plain else patterns.OUTSIDE_BOLD
        for place, act in enumerate(found):
            if not stretch.mark and act.head and act.head.mark:
                continue
            spot = Spot(act, found[:place], stretch, line, voter, self.targets, self.verbs, bool(self.bare))
            pattern = next((pattern for pattern in table if pattern.fits(spot)), None)
            if pattern and pattern.form and (reading := self._reading(spot, pattern.form, pattern.flaw, words, inside)):
                yield Find(act.start, reading)

    def _reading(self, spot: Spot, form: Form, flaw: Flaw | None, line: list[Word], own: list[Word]) -> Reading | None:
        act, meant = spot.act, _meant(spot, flaw)
        stance, decided = act.stance, verdict(form, act.stance)
        if decided in (Verdict.COUNTED, Verdict.DOUBT) and spot.stretch.mark and meant.trust in ("sure", "likely"):
            around = stances.around_the_bold(act, line, own, spot.voter)
            if around is Stance.OWN and not self.bare and spot.line[: spot.stretch.start].endswith(('"', "“")):
                around = Stance.UNDERCUT
            if around is not Stance.OWN:
                stance, decided = around, verdict(Form.FORMULA, around)
        if decided is Verdict.UNSEEN:
            return None
        if decided is Verdict.IGNORED:
            reason = REASONS[stance] if stance.is_surely_no_act else Flaw.ONLY_TALK
            return Reading(spot.clause, trust="ignored", reason=reason)
        if meant.trust == "ignored" or (meant.trust == "unclear" and not flaw):
            return meant
        if decided is Verdict.DOUBT:
            talk = Flaw.TALK_OF_UNVOTING if meant.target == UNVOTE else Flaw.TALK_OF_VOTING
            reason = flaw or (talk if stance.is_surely_no_act else REASONS.get(stance, talk))
            words = meant.words if flaw or stance is not act.stance else spot.clause
            return Reading(words, meant.target, "unclear", reason)
        if meant.trust == "likely" and not act.has_colon and len(act.tail) > MOST_WORDS_IN_A_NICKNAME:
            return meant._replace(trust="unclear")
        if other := _corrected_to(act, line, meant.target):
            return Reading(shown(spot.line[act.start :]), other, "unclear", Flaw.TAKEN_BACK)
        return meant


def _meant(spot: Spot, flaw: Flaw | None) -> Reading:
    if patterns.is_an_abstention(spot):
        return Reading(shown(spot.text), ABSTAIN)
    if not spot.meant:
        return Reading(spot.clause, UNVOTE if flaw is Flaw.TALK_OF_UNVOTING else "")
    return spot.meant if spot.act.head else spot.meant._replace(words=shown(spot.text))


def _doubted(found: Find, flaw: Flaw) -> Find:
    is_counted = found.reading.trust in ("sure", "likely")
    return Find(found.place, found.reading._replace(trust="unclear", reason=flaw)) if is_counted else found


def _is_set_out_as_a_vote(reading: Reading) -> bool:
    is_aimed = bool(reading.target) or ":" in reading.words
    return is_aimed and reading.trust != "ignored" and reading.reason is not Flaw.NO_KEYWORD


def _wants_a_target(act: Act) -> bool:
    is_cut_short = not (act.targets or act.tail or act.clause.after or has(act.between, Sense.GM))
    has_a_nickname = act.has_colon and not act.between[-1].means(Sense.COLON)
    is_a_keyword = act.is_by(Sense.VOTE) or (act.is_by(Sense.CONDEMNS) and act.has_colon)
    return is_a_keyword and act.deed is Deed.CHOOSES and is_cut_short and not has_a_nickname


def _corrected_to(act: Act, line: list[Word], target: str) -> str:
    """The other seat in "Vote: Ann. No wait, Bob."."""
    words = [word for word in line if word.start > act.start and not word.means(Sense.COMMA, Sense.COLON)]
    for place, name in enumerate(words):
        is_corrected = name.means(Sense.NAME) and has(words[max(place - 1, 0) : place], Sense.CORRECTS)
        if is_corrected and name.stands_for != target and all_mean(words[place + 1 : place + 2], *PUNCTUATION):
            return name.stands_for
    return ""
