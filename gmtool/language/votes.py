"""Finds everything in a post that looks like a vote."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from rapidfuzz.distance import OSA

from gmtool import limits
from gmtool.engine.entries import ABSTAIN, NOT_BOLD, UNVOTE, Reading
from gmtool.forum.posts import BOLD, BROKEN, CODE, FURNITURE, NOT_SAID, QUOTE, SPOILER, STRUCK, Body, RawPost, TooMuch
from gmtool.language.mending import bold_runs, mended
from gmtool.language.names import COMMON_WORDS, split_words
from gmtool.language.targets import FITS_NOBODY, NOBODY, Targets
from gmtool.text import fold, listing, shorten, tidy

# A keyword may run on into the next word, as in "UnvoteVote" or "VoteBob".
WORD = re.compile(r"(?i)un[ -]?vote(?=vote)|(?:un)?(?-i:[Vv]ote(?=[A-Z]))|(?:un[ -]?(?=v))?[^\W_]+")
ABSTENTION = re.compile(r"(?i)\W*(abstain|no[ -]?(lynch|elim\w*))\W*")
PLAIN = re.compile(r"(?<![^\W_])(?:un ?)?vote\b")
CALL = re.compile(r"(?i)\W*(?:lynch|eliminate|elim|hang|arrest)\b[ :]+([^\n]+)")
OWN_VOTE = re.compile(r"(?i)\b(i|my|unvote)\b")
SHOWN_AS_TYPED = re.compile(r"(?i)(\[v\]|\b(un)?vote\b).{0,80}")
TALK = re.compile(r"(?i)[\s-]*(counts?|counting|tally|tallies|analysis|history|records?|totals?|chart)\b")
HEDGE = re.compile(
    r"(?i)\b(not|n[o']t|\w+n['’]t|dont|wont|never|if|unless|would|could|should|might|may|will|\w+['’](ll|d)|to|please"
    r"|why|who|you|your|his|her|their|they|we|us|let['’]?s|the|a|that|this|mental|fake|pseudo)\s+(\w+\s+){0,1}$"
)
PLACES = {QUOTE: "in a quote", CODE: "in a code box", STRUCK: "struck out", FURNITURE: "not part of the post itself"}
Found = Iterator[tuple[int, Reading]]


@lru_cache(maxsize=4096)
def _keyword(word: str) -> tuple[str, bool]:
    """`vote`, `unvote` or nothing, and whether it was spelt right."""
    word = re.sub(r"[ -]", "", word.lower())
    if word in ("vote", "revote", "unvote", "unvoting", "voting", "voted", "uv"):
        return (UNVOTE if word[0] == "u" else "vote"), word not in ("voting", "voted", "uv")
    if word in ("votes", "voter", "unvoted", "unvotes", "note", "vice", "veto", "vole", "rote", "quote"):
        return "", False
    squeezed = re.sub(r"(.)\1+", r"\1", word)
    if OSA.distance(squeezed, UNVOTE, score_cutoff=1) <= 1 or sorted(word) == sorted(UNVOTE):
        return UNVOTE, True
    return ("vote" if OSA.distance(squeezed, "vote", score_cutoff=1) <= 1 or word == "voet" else ""), False


@lru_cache(maxsize=512)
def _keyword_places(bold: str) -> list[int]:
    return [word.start() for word in WORD.finditer(bold) if _keyword(word[0][:20])[0]]


def _plain_keywords(lower: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """A search for the bare word comes first, because it is many times faster than the pattern."""
    while (at := lower.find("vote", start, end)) >= 0:
        if key := PLAIN.search(lower, max(start, at - 3), min(end, at + 5)):
            yield key
        start = at + 4


class VoteReader:
    def __init__(self, targets: Targets, bare_names: bool, prefix: str = "", verbs: Collection[str] = ()) -> None:
        self.targets, self.bare_names, self.verbs = targets, bare_names, verbs
        self.command = re.compile(rf"(?im)^[^\w\n]*{re.escape(prefix)}[^\w\n]+(\w+)(.*)$") if prefix else None
        self.stray = re.compile(rf"(?i)\b{re.escape(prefix)}[^\w\n]+(vote|abstain|unvote)\b(.*)")

    def read(self, post: RawPost, voter: str) -> tuple[Reading, ...]:
        try:
            if post.unread:
                raise TooMuch(post.unread)
            found = self._read(post.body, voter)
        except TooMuch as excess:
            return (Reading("", trust="unclear", why=f"it could not be read: {excess}"),)
        if post.suspect:
            found = [r if r.trust == "ignored" else Reading(r.words, r.target, "unclear", post.suspect) for r in found]
        return tuple(found)

    def _read(self, body: Body, voter: str) -> list[Reading]:
        body = mended(body)
        keyed = list(self._commands(body, voter)) if self.command else []
        bare: list[tuple[int, Reading]] = []
        styled, quoted = body.styles.count(0) < len(body.styles), False
        for count, (start, end) in enumerate(bold_runs(body) if styled else ()):
            if count > 10 * limits.VOTES_IN_A_POST:
                raise TooMuch(f"it has over {10 * limits.VOTES_IN_A_POST:,} pieces of bold")
            if quoted and body.styles[start] & QUOTE:
                continue
            found = list(self._keyed(body, start, end, voter))
            quoted |= bool(found and body.styles[start] & QUOTE)
            keyed += found
            if self.bare_names and not found:
                bare += self._bare(body, start, end)
        placed = [(at, _placed(reading, body.styles[at])) for at, reading in keyed]
        if bare:
            placed += _one_name([(at, _placed(each, body.styles[at])) for at, each in bare], placed, self.targets)
        placed += self._not_bold(body, voter, placed)
        placed += _in_code(body) if styled else ()
        if not placed:
            return []
        if len(placed) > limits.VOTES_IN_A_POST:
            raise TooMuch(f"it holds over {limits.VOTES_IN_A_POST} votes")
        readings = [reading for _, reading in sorted(placed, key=lambda each: each[0])]
        # One example of each kind of ignored text is enough.
        ignored = {reading.why: reading for reading in readings if reading.trust == "ignored"}
        return [*ignored.values(), *(reading for reading in readings if reading.trust != "ignored")]

    def _commands(self, body: Body, voter: str) -> Found:
        """The game's own commands count on a line of their own, bold or not."""
        for line in islice(self.command.finditer(body.text), limits.VOTES_IN_A_POST + 1) if self.command else ():
            at, verb, words = line.start(1), line[1].lower(), shorten(tidy(line[0]), 80)
            if verb == "vote":
                yield at, self.targets.read(words, line[2].strip(" :")[:200], voter)
            elif verb in (ABSTAIN, UNVOTE):
                yield at, Reading(words, verb)
            elif verb in self.verbs:
                yield at, Reading(words, trust="ignored", why="a night order counts only by PM")
            else:
                continue
            # Read once as a command, it must not be read again as a bold vote.
            body.text = body.text[: line.start()] + " " * len(line[0]) + body.text[line.end() :]
        for found in islice(self.stray.finditer(body.text), limits.VOTES_IN_A_POST + 1):
            at, verb, words = found.start(1), found[1].lower(), shorten(tidy(found[0]), 80)
            if verb == ABSTAIN or not body.styles[at] & BOLD:
                target = self.targets.read(words, found[2].strip(" :")[:200], voter).target if verb == "vote" else verb
                yield at, Reading(words, target, "unclear", "it is not on a line of its own")

    def _keyed(self, body: Body, start: int, end: int, voter: str) -> Found:
        text = body.text
        places = _keyword_places(text[start:end])
        if not places:
            if ABSTENTION.fullmatch(text, start, end):
                yield start, self._abstention(text, start, end)
            elif call := CALL.match(text, start, min(end, start + 80)):
                yield from self._call(call, voter)
            return
        keys = [(w, *_keyword(w[0][:20])) for at in places if (w := WORD.match(text, start + at, end))]
        if len(keys) > limits.VOTES_IN_A_POST:
            raise TooMuch(f"it holds over {limits.VOTES_IN_A_POST} votes")
        keys = [key for key in keys if key[2] or self._misspelt(text, start, key[0])]
        for at, (word, kind, _) in enumerate(keys):
            stop = keys[at + 1][0].start() if at + 1 < len(keys) else end
            before = text[max(start, word.start() - 60) : word.start()].rpartition("\n")[2]
            after = text[word.end() : min(stop, word.end() + 300)]
            colon = after.lstrip(" ").startswith((":", "："))
            hedged = not colon and bool(HEDGE.search(before))
            if kind == UNVOTE:
                talk = Reading(word[0], UNVOTE, "unclear", "it may be only talk of unvoting")
                yield word.start(), talk if hedged else Reading(word[0], UNVOTE)
                continue
            typed = after.lstrip(" \t\n\xa0:：;,.-–—=>").partition("\n")[0].strip()
            if stop == end and typed.lower() in ("", "for"):
                typed = _unbolded_target(body, end, colon)
            if not typed and stop == end and not before.strip():
                typed = self._name_below(body, end)
            if not typed and (stop < end or not colon):
                continue
            if TALK.match(after) or (re.search(r"(?i)\b(not|no|final)\s*$", before) and word[0].lower() == "voting"):
                continue
            reading = self.targets.read(shorten(tidy(f"{word[0]}{':' * colon} {typed}"), 80), typed, voter)
            if hedged and reading.trust != "ignored":
                if reading.trust == "sure":
                    yield word.start(), replace(reading, trust="unclear", why="it may be only talk of a vote")
            elif colon or reading.trust == "sure" or not re.search(r"\w\s*$", re.sub("(?i)unvote|^ *I ", "", before)):
                yield word.start(), reading
            elif reading.trust != "ignored" and OWN_VOTE.search(before) and reading.why != FITS_NOBODY:
                yield word.start(), replace(reading, trust="unclear")

    def _call(self, call: re.Match[str], voter: str) -> Found:
        """A call for someone's head, with no keyword. Where bare names count, the name is enough."""
        reading = self.targets.read(shorten(tidy(call[0]), 80), call[1].strip(), voter)
        if reading.trust == "sure" and not (self.bare_names and self.targets.players.mentioned(call[1])):
            yield call.start(), replace(reading, trust="unclear", why='it does not say "vote"')

    def _name_below(self, body: Body, end: int) -> str:
        """A name alone on the line after a keyword that stands alone."""
        typed = _unbolded_target(body, end, colon=True)
        return typed if self.targets.players.match(typed, strict=True).length >= len(split_words(typed)) else ""

    def _misspelt(self, text: str, start: int, word: re.Match[str]) -> bool:
        """A near miss for the keyword counts where it stands as the keyword would, before a name."""
        before, after = text[max(start, word.start() - 20) : word.start()], text[word.end() : word.end() + 80]
        leads = re.search(r"(?i)(^|[\n,;.#/]|vote|\bI'?m|\bI am)\W*$", before)
        if not leads or self.targets.players.match(word[0], strict=True).exact:
            return False
        if word[0].lower() == "voted" and not after.startswith(":"):
            return False
        typed = after.lstrip(" :").partition("\n")[0]
        name = self.targets.players.match(typed.removeprefix("for "), strict=not after.startswith((":", " for ")))
        return word[0].lower() == "uv" or bool(name.seats)

    def _abstention(self, text: str, start: int, end: int) -> Reading:
        around = text[max(0, start - 80) : start].rpartition("\n")[2] + text[end : end + 80].partition("\n")[0]
        if self.bare_names or not re.search(r"\w", around):
            return Reading(tidy(text[start:end]), ABSTAIN)
        return Reading(tidy(text[start:end]), ABSTAIN, "unclear", "it may be only emphasis")

    def _bare(self, body: Body, start: int, end: int) -> Found:
        for line in re.finditer(r"[^\n]+", body.text[start:end]):
            words = shorten(tidy(line[0]), 200)
            match = self.targets.players.match(words.lstrip("@ "), strict=True)
            rest = split_words(words)[match.length :]
            named = self.targets.players.mentioned(words) if rest else list(match.seats)
            at, shown = start + line.start(), shorten(words, 80)
            if len(named) > 1 and rest:
                yield (
                    at,
                    Reading(
                        shown, trust="unclear", why=f"it names {listing(self.targets.names[seat] for seat in named)}"
                    ),
                )
            elif match.seats and words.islower() and fold(words) in COMMON_WORDS:
                yield at, Reading(shown, match.seats[0], "unclear", "it may be only emphasis")
            elif match.seats and not (len(rest) > 3 or {"is", "was", "has", "isn't"} & set(rest[:1])):
                yield at, self.targets.reading(shown, match)
            elif named:
                name = self.targets.names[named[0]]
                denied = re.search(r"(?i)\b(not|never|fos|hos)\b|n['’]t\b", words)
                yield at, Reading(shown, named[0], "unclear" if denied else "likely", f"it may be a vote for {name}")
            elif NOBODY.fullmatch(words):
                yield at, Reading(shown, ABSTAIN)
            elif re.fullmatch(r"[A-Z][a-z]{2,7}", words) and fold(words) not in COMMON_WORDS:
                nickname = self.targets.players.match(words)
                if nickname.trust == "sure":
                    name = self.targets.names[nickname.seats[0]]
                    yield at, Reading(shown, nickname.seats[0], "unclear", f"it probably means {name}")

    def _not_bold(self, body: Body, voter: str, counted: list[tuple[int, Reading]]) -> Found:
        text, lower = body.text, body.text.replace("İ", "I").lower()
        if "vote" not in lower:
            return
        last = max((at for at, reading in counted if reading.trust == "sure" and reading.target != UNVOTE), default=-1)
        for start, end in body.runs(0, BOLD | NOT_SAID):
            for key in _plain_keywords(lower, start, end) if end > last else ():
                before = text[max(start, key.start() - 60) : key.start()].rpartition("\n")[2]
                after = text[key.end() : key.end() + 200].partition("\n")[0]
                leads = re.fullmatch(r"(?i)[\s#/*]*((un ?vote|i|ebwop|ok(ay)?|so)\b[\s,;:.&/]*(and )?)?", before)
                colon, typed = after.lstrip(" ").startswith(":"), after.strip(" :")
                words = shorten(tidy(text[key.start() : key.end()] + after), 80)
                # After other words, only a sentence that is the keyword and a name.
                leads = leads or (
                    re.search(r"[.!?,] +$", before) and re.fullmatch(r" (for )?[\w'-]+( \w+)?[.!]*\s*", after)
                )
                if key.start() < last or not (leads or (colon and not HEDGE.search(before))):
                    continue
                if key[0] != "vote":
                    if leads and not re.search(r"\w", after) and not any(r.trust == "sure" for _, r in counted):
                        yield key.start(), Reading(words, UNVOTE, "unclear", NOT_BOLD)
                elif typed and not TALK.match(after) and not before.endswith(('"', "“", "'")):
                    reading = self.targets.read(words, typed, voter)
                    # Without a colon or an "I", anything longer is advice to the others.
                    own = colon or "i" in before.lower().split() or len(split_words(typed.removeprefix("for "))) == 1
                    named = self.targets.players.match(typed).length == len(split_words(typed))
                    if (reading.trust == "sure" and (own or named)) or (colon and leads and reading.trust != "ignored"):
                        yield key.start(), Reading(words, reading.target, "unclear", NOT_BOLD)


def _in_code(body: Body) -> Found:
    """In a code box the tags show as text, so no bold gives the vote away."""
    for start, end in body.runs(CODE, QUOTE):
        if found := SHOWN_AS_TYPED.search(body.text, start, end):
            yield found.start(), Reading(shorten(tidy(found[0]), 80), trust="ignored", why=f"it is {PLACES[CODE]}")


def _unbolded_target(body: Body, end: int, colon: bool) -> str:
    """The name after a keyword that was bolded alone."""
    after = body.text[end : end + 200]
    typed = after.lstrip(" \xa0:" + "\n" * colon).partition("\n")[0]
    at = end + after.find(typed)
    same_voice = typed and body.styles[at] & NOT_SAID == body.styles[end - 1] & NOT_SAID
    return typed.strip() if same_voice else ""


def _placed(reading: Reading, style: int) -> Reading:
    """What is left of a reading, given where in the post it stands."""
    if style & NOT_SAID and reading.trust != "ignored":
        place = next(words for bit, words in PLACES.items() if style & bit)
        return Reading(reading.words, trust="ignored", why=f"it is {place}")
    if reading.trust == "ignored":
        return reading
    if style & SPOILER:
        why = "it follows a quote that was never closed" if style & BROKEN else "it is in a spoiler"
        return Reading(reading.words, reading.target, "unclear", why)
    if style & BROKEN and reading.trust != "unclear":
        return Reading(reading.words, reading.target, "likely", "its tags are broken")
    return reading


def _one_name(
    bare: list[tuple[int, Reading]], keyed: list[tuple[int, Reading]], targets: Targets
) -> list[tuple[int, Reading]]:
    """Bare names are a vote only where they agree, and a vote with a keyword makes the others mere emphasis."""
    ignored = [(at, reading) for at, reading in bare if reading.trust == "ignored"]
    said = [(at, reading) for at, reading in bare if reading.trust != "ignored"]
    voted = [(at, r) for at, r in keyed if r.trust in ("sure", "likely") and r.target != UNVOTE]
    if voted:
        last_at, last = max(voted, key=lambda each: each[0])
        later = [(at, r) for at, r in said if at > last_at and r.target != last.target and r.trust == "sure"]
        why = "another bold name follows the vote"
        return ignored + [(at, Reading(r.words, r.target, "unclear", why)) for at, r in later[-1:]]
    named = list(dict.fromkeys(reading.target for _, reading in said if reading.target))
    if len(named) > 1:
        names = listing(targets.names.get(target, target) for target in named)
        words = shorten(" … ".join(reading.words for _, reading in said), 80)
        return [*ignored, (said[-1][0], Reading(words, trust="unclear", why=f"it has {names} in bold"))]
    return ignored + said
