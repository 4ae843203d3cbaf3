"""Votes with a keyword in a stretch of bold, from "Vote: Bob" to "Bob gets my vote"."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gmtool import limits
from gmtool.engine.journal.entries import ABSTAIN, UNVOTE, Reading
from gmtool.engine.journal.reasons import Flaw, Obstacle
from gmtool.language.grammar import lexicon, stances
from gmtool.language.grammar.acts import Act, Deed
from gmtool.language.grammar.lexicon import Sense
from gmtool.language.grammar.stances import Stance
from gmtool.language.grammar.wordlist import PUNCTUATION, all_mean, has
from gmtool.language.names.roster import fills
from gmtool.language.styled import NOT_SAID, Body, Unreadable
from gmtool.language.votes import vote_clauses
from gmtool.language.votes.finds import LONGEST_SHOWN, LOOK_AHEAD, LOOK_BACK, Find, line_after, line_before, shown
from gmtool.language.votes.targets import Targets
from gmtool.language.votes.vote_clauses import VoteClauses, keyword_for

# Nearly every vote is one of these, which need no reading of clauses.
PLAINEST = re.compile(r"(?i)\s*(?:(?P<unvote>unvote)(?::[^\n.,;]{0,40})?|vote:? +(?P<target>[^\n]{1,40}?))\s*")
# A keyword may run on into the next word, as in "UnvoteVote" or "VoteBob".
RUN_ON = re.compile(r"(?i)\b(un[ -]?vote(?=vote)|(?:un)?(?-i:[Vv]ote(?=[A-Z])))")
WORD = re.compile(r"[^\W\d_]+")
ABSTENTION = re.compile(r"(?i)\W*(abstain(ing)?|no[ -]?(lynch|elim\w*))\W*")
# Some forums' bots take this as an unvote.
NULL = re.compile(r"(?i)\s*#+ ?null\W*")
KEYWORDS = (Sense.VOTE, Sense.UNVOTE)
# What else may be meant as a vote, though it does not say so.
HINTS = (Sense.CALLS, Sense.CHANGES, Sense.WITHDRAWS, Sense.CHOOSES, Sense.DEED)
# In words.
LONGEST_PHRASE = 7
SHORTEST_CORRECTED = 4
LONGEST_LINE = LOOK_BACK + LOOK_AHEAD


@lru_cache(maxsize=8192)
def _is_like_a_keyword(word: str) -> bool:
    return "vot" in word or keyword_for(word) is not None


class KeywordVotes:
    def __init__(self, targets: Targets, language: str, bare_names: bool) -> None:
        self.targets = targets
        self.language = language
        self.bare_names = bare_names
        self.clauses = VoteClauses(targets, language)
        self._foreign: dict[str, VoteClauses] = {}

    def find(self, body: Body, start: int, end: int, voter: str) -> Iterator[Find]:
        """In one stretch of bold. Words that are struck out must be blank already."""
        if body.text[start:end].lower().count("vote") > limits.VOTES_IN_A_POST:
            raise Unreadable(Obstacle.TOO_MANY_VOTES)
        for first, last in _passages(body.text, start, end):
            for place, reading in self._in_passage(body, first, last, voter, is_the_last=last == end):
                in_its_line = self._in_its_line(reading, body, first, last, voter)
                yield Find(place, self._unless_corrected(in_its_line, line_after(body.text, place)))

    def quoted(self, bold: str) -> str:
        """The words of the vote in some bold that its poster did not say, if it holds one."""
        keyword = re.search(r"(?i)\b(un-?)?vote\b(?! ?count)", bold)
        return shown(line_after(bold, keyword.start())) if keyword else ""

    def foreign_reader(self, text: str) -> VoteClauses | None:
        """For a text with a word for voting that only another language has."""
        foreign = lexicon.foreign_vote_words(self.language)
        for word in WORD.findall(text):
            if language := foreign.get(lexicon.key(word)):
                return self._foreign.setdefault(language, VoteClauses(self.targets, language))
        return None

    def _plainest(self, bold: str, voter: str) -> Reading | None:
        plainest = PLAINEST.fullmatch(bold)
        if not plainest:
            return None
        if plainest["unvote"]:
            return None if "vot" in bold[plainest.end("unvote") :].lower() else Reading(plainest["unvote"], UNVOTE)
        typed = plainest["target"]
        fit = self.targets.players.fit(typed)
        is_one_word = typed.isalnum() and ":" in bold
        if fit.trust == "sure" and fills(fit, typed) and (is_one_word or fit.exact) and "?" not in typed:
            return self.targets.read(shown(bold), typed, voter)
        return None

    def _in_passage(self, body: Body, start: int, end: int, voter: str, is_the_last: bool) -> Iterator[Find]:
        bold = body.text[start:end]
        if reading := self._plainest(bold, voter):
            yield Find(start, reading)
            return
        if NULL.fullmatch(bold):
            yield Find(start, Reading(shown(bold), UNVOTE, "unclear", Flaw.NO_KEYWORD))
            return
        if reading := self._abstention(body.text, start, end):
            yield Find(start, reading)
            return
        foreign = self.foreign_reader(bold)
        reader = foreign or self.clauses
        text = RUN_ON.sub(r"\1 ", bold)
        if not foreign and not self._may_hold_an_act(text):
            return
        found = reader.acts(text, voter)
        if is_the_last and found and _wants_a_target(found[-1]):
            text += self._after_the_bold(body, end, found[-1])
            found = reader.acts(text, voter)
        for act in found:
            reading = reader.reading(act, text, voter) if act.is_by(*KEYWORDS) else self._hint(act, text, voter)
            reading = self._moved_on(act, found, text, voter) or reading
            if reading and foreign and reading.trust in ("sure", "likely") and act.is_by(*KEYWORDS):
                reading = reading._replace(trust="unclear", reason=Flaw.OTHER_LANGUAGE)
            if reading and not (foreign and not reading.target):
                yield Find(min(start + act.start, end - 1), reading)

    def _may_hold_an_act(self, bold: str) -> bool:
        """Looking for names costs far more than this."""
        words = [lexicon.key(word) for word in WORD.findall(bold)]
        if any(map(_is_like_a_keyword, words)):
            return True
        sought = KEYWORDS if self.bare_names else (*KEYWORDS, *HINTS)
        return not lexicon.of(self.language).signs(*sought).isdisjoint(words)

    def _hint(self, act: Act, text: str, voter: str) -> Reading | None:
        """A call for someone's head, or a change of mind, with no keyword. Bare names are read elsewhere."""
        if self.bare_names or not act.is_by(*HINTS):
            return None
        withdraws = act.deed is Deed.WITHDRAWS and not act.tail and not act.is_by(Sense.PAST)
        if not (act.names or withdraws) or act.stance not in (Stance.OWN, Stance.RUNS_ON):
            return None
        if act.stance is Stance.RUNS_ON and not act.is_by(Sense.CALLS):
            return None
        meant = self.clauses.meant(act, text, voter)
        return meant._replace(trust="unclear", reason=Flaw.NO_KEYWORD) if meant and meant.trust == "sure" else None

    def _moved_on(self, act: Act, found: list[Act], text: str, voter: str) -> Reading | None:
        """A name after an unvote, in the same sentence, as in "Unvote Ann and put it on Bob"."""
        earlier = [each for each in found if each.start < act.start and each.clause in act.clause.sentence]
        if act.is_by(*KEYWORDS) or not act.names or not any(each.deed is Deed.WITHDRAWS for each in earlier):
            return None
        own = [*act.lead, *act.between, *filter(None, [act.head])]
        leaves = {name.stands_for for each in earlier for name in (*each.names, *each.turned_down)}
        if act.names[0].stands_for in leaves or not has(own, Sense.LINKS, Sense.CHOOSES) or stances.marked_by(own):
            return None
        meant = self.clauses.meant(act, text, voter)
        is_plain = all(word.senses for word in own) and all_mean(act.tail, *stances.HARMLESS) and not act.clause.after
        return meant if is_plain or not meant else vote_clauses.doubted(meant, Stance.UNACCOUNTED)

    def _abstention(self, text: str, start: int, end: int) -> Reading | None:
        if not ABSTENTION.fullmatch(text, start, end):
            return None
        around = line_before(text, start, reach=LONGEST_SHOWN) + line_after(text, end, reach=LONGEST_SHOWN)
        if self.bare_names or not re.search(r"\w", around):
            return Reading(shown(text[start:end]), ABSTAIN)
        return Reading(shown(text[start:end]), ABSTAIN, "unclear", Flaw.EMPHASIS)

    def _after_the_bold(self, body: Body, end: int, act: Act) -> str:
        """The name after a keyword that was bolded alone. It may be on a line below."""
        after = body.text[end : end + LOOK_AHEAD]
        below = after.lstrip(" \xa0:\n")
        typed = below.partition("\n")[0]
        gap = after[: len(after) - len(below)]
        if not typed or body.styles[end + len(gap)] & NOT_SAID:
            return ""
        is_only_a_name = not act.lead and fills(self.targets.players.fit(typed, strict=True), typed)
        if "\n" in gap and not (act.has_colon or ":" in gap or is_only_a_name):
            return ""
        return gap.replace("\n", " ") + typed

    def _in_its_line(self, reading: Reading, body: Body, start: int, end: int, voter: str) -> Reading:
        """Bold marks a vote as meant, so only the words that run straight into it, or out of it, can unsettle it."""
        if reading.trust not in ("sure", "likely"):
            return reading
        before, after = line_before(body.text, start), line_after(body.text, end)
        if not (before.strip() or after.strip()):
            return reading
        bold = body.text[start:end]
        stance = self._led_into(before, bold, after, voter) or self._led_out_of(after)
        if not stance:
            return reading
        is_one_word = bold.strip().isalpha() and reading.target != UNVOTE
        if stance.is_surely_no_act and (is_one_word or before.endswith(('"', "“"))):
            return Reading(reading.words, trust="ignored", reason=vote_clauses.FLAWS[stance])
        return vote_clauses.doubted(reading, stance)

    def _unless_corrected(self, reading: Reading, line: str) -> Reading:
        """As in "Vote: Ann. No wait, Bob." The `line` begins at the vote."""
        if reading.trust not in ("sure", "likely") or len(line.split()) < SHORTEST_CORRECTED:
            return reading
        if lexicon.of(self.language).signs(Sense.CORRECTS).isdisjoint(WORD.findall(line.lower())):
            return reading
        words = [word for word in self.clauses.words.read(line) if not word.means(Sense.COMMA, Sense.COLON)]
        for place, word in enumerate(words[:-1]):
            name, rest = words[place + 1], words[place + 2 : place + 3]
            is_corrected = word.means(Sense.CORRECTS) and name.means(Sense.NAME) and all_mean(rest, *PUNCTUATION)
            if is_corrected and name.stands_for != reading.target:
                return Reading(shown(line), name.stands_for, "unclear", Flaw.TAKEN_BACK)
        return reading

    def _led_into(self, before: str, bold: str, after: str, voter: str) -> Stance | None:
        words = self.clauses.words.read(" ".join(before.split()[-vote_clauses.NEARBY :]))
        last = words[-1:]
        is_in_quotes = has(last, Sense.QUOTE_MARK) and not before[-1].isspace()
        runs_in = bool(last) and bool(last[0].senses) and not has(last, *PUNCTUATION, Sense.BUT, Sense.NAME, Sense.THEM)
        follows_a_label = has(words[-1:], Sense.COLON) and has(words[-2:-1], Sense.UNREAL, Sense.REPORTS)
        follows_a_clause = has(last, Sense.COMMA) and ":" not in bold
        if follows_a_label:
            return Stance.UNACCOUNTED
        if not (is_in_quotes or runs_in or follows_a_clause):
            return None
        line = before + bold + after
        inside = [act for act in self.clauses.acts(line, voter) if len(before) <= act.start < len(before + bold)]
        stance = inside[0].stance if inside else Stance.OWN
        if is_in_quotes and not self.bare_names and not stance.is_surely_no_act:
            return Stance.UNACCOUNTED
        if follows_a_clause:
            return stance if stance in (Stance.CONDITIONAL, Stance.LATER) else None
        lead = inside[0].lead[-vote_clauses.NEARBY :] if inside else []
        if is_in_quotes or (stance is Stance.CONDITIONAL and has(lead, Sense.WRITER)):
            return stance if stance in (Stance.REPORTED, Stance.CONDITIONAL) else None
        return vote_clauses.nearest_marker(lead, has_colon=":" in bold)

    def _led_out_of(self, after: str) -> Stance | None:
        words = self.clauses.words.read(" ".join(after.split()[:LONGEST_PHRASE]))
        if has([word for word in words if not word.means(*PUNCTUATION, Sense.FILLER)][:1], Sense.RETRACTS):
            return Stance.TAKEN_BACK
        if has(words[:1], Sense.CONDITION) and words[0].text.islower():
            return Stance.CONDITIONAL
        if has(words[:1], Sense.LATER) and words[0].text.islower():
            return Stance.LATER
        return Stance.UNACCOUNTED if has(words[:1], Sense.COPULA) and words[0].text.islower() else None


def _wants_a_target(act: Act) -> bool:
    is_cut_short = not (act.targets or act.tail or act.clause.after)
    has_a_nickname = act.has_colon and not act.between[-1].means(Sense.COLON)
    return act.is_by(Sense.VOTE) and act.deed is Deed.CHOOSES and is_cut_short and not has_a_nickname


def _passages(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The lines of a stretch, each short enough to read. One that ends at a keyword goes on to the next."""
    first = start
    for line in re.finditer(
        rf"[^\n]{{1,{LONGEST_LINE}}}(?:(?![^\s])\s*|(?<=[^\n]{{{LONGEST_LINE}}}))|\s+", text[start:end]
    ):
        last = start + line.end()
        is_cut_short = re.search(r"(?i)(?<!un)(?<!un[ -])vote:?\s*\Z", line[0]) and last - first < LONGEST_LINE
        if last == end or not is_cut_short:
            yield first, last
            first = last
