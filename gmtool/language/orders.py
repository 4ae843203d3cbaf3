"""What a player's PM asks for, in their own words."""

import re
from dataclasses import dataclass
from typing import Literal

from gmtool.engine import entries as e
from gmtool.engine.state import State
from gmtool.errors import Refusal
from gmtool.language.names import Roster, split_words
from gmtool.language.targets import NOBODY
from gmtool.text import fold, listing, shorten

LONGEST = 5000
PLEASANTRY = re.compile(
    r"(?i)\b(if (possible|i (may|can)|you (can|could|would|please|don['’]?t mind)"
    r"|(that|it)(['’]s| is) (ok(ay)?|fine|all ?right))"
    r"|(can|could|would) you|please|pls|thanks?( you)?|thx|cheers|hi|hello|hey|tonight|this night|i think|i guess)\b"
)
NEGATED = re.compile(r"(?i)\b(not|no|never|dont|wont|cant|cannot|rather than|instead of|stop)\b|n['’]t\b")
HEDGED = re.compile(
    r"(?i)\b(if|unless|maybe|perhaps|might|probably|possibly|either|otherwise|whether|thinking|considering|leaning"
    r"|tempted|undecided|deciding|not sure|should (i|we)|(can|could|may|shall) (i|we)|(i|we) (may|could)"
    r"|last night|yesterday)\b"
)
RETRACTED = re.compile(
    r"(?i)\b(actually|wait|scratch|never ?mind|second thoughts?|make (it|that)|kidding|jk|cancel|meant|correction)\b"
)
# These take an order back only where another player is named.
CORRECTED = re.compile(r"(?i)\b(or|sorry|oops|edit|mean|no|rather|instead|better|prefer|switch|chang\w+|i say)\b")
REPORTED = re.compile(r"(?i)\b(tried|did|was|were|had|wanted|told|said|says|asked|suggest\w*|wants|last game)\b")
SUBJECT = re.compile(r"(?i)\b(i|we|me|us|im|let['’]?s|my|our)\b")
AS_A_NOUN = re.compile(r"(?i)\b(my|our|the|a|that|this|his|her|their|your)\s+((one|only|last|next)\s+)?$")
USED = re.compile(r"(?i)\b(use|using|spend|spending|put|putting|send|do|doing|perform\w*|make|making|chang\w+)\b")
DECLINED = re.compile(r"(?i)\b(keep\w*|later|hold\w*|another|nah|nope)\b")
# Words that may stand beside "pass" or "cancel" without making it talk of something else.
AROUND_A_PASS = frozenset(
    "i ll d m im we re will would am are like love want wish choose have ve decided to going gonna just think be take "
    "taking my our the that this it all any previous last earlier order orders action actions vote one turn time night "
    "n today now for on from me ok okay yes no so then again actually a is".split()
)
FILLER = re.compile(r"(?i)^(?:[\s:,=>–—-]|(?:is|on|for|to|will be|target|and|with|onto|over)\b)+")
PASS = re.compile(
    r"(?i)\b(pass(ing)?|abstain(ing)?|skip(ping)?|idle|decline|no (action|order)|do nothing|nobody|no ?one)\b"
)
CANCEL = re.compile(r"(?i)\b(cancel|unvote|withdraw|retract)\b")
CLAUSE_END = re.compile(r"[.!?;\n](?=\s|$)|\n")
Does = Literal["order", "pass", "cancel"]


@dataclass(frozen=True)
class Wish:
    """With no verb, it covers whatever the sender could order."""

    does: Does
    verb: str = ""
    targets: tuple[str, ...] = ()


def command(state: State, text: str) -> tuple[str, str]:
    """Which of the game's own commands a PM is, if any, and the words after it."""
    commands = state.rules.commands
    prefix = rf"(?:{re.escape(commands.prefix)}\s+)?" if commands.prefix else ""
    for kind in ("chat", "status", "settings", "leave"):
        word = r"\s+".join(map(re.escape, getattr(commands, kind).split()))
        rest = r"\b[\s:]*(.*)" if kind == "chat" else r"\b\W*()"
        plain = text if kind == "chat" else PLEASANTRY.sub("", text)
        if word and (found := re.fullmatch(rf"(?is)\W*{prefix}{word}{rest}", plain)):
            return kind, found[1].strip()
    return "", ""


def sections(state: State, text: str) -> list[str]:
    """A PM that mixes the game's commands with an order, as one text for each. The order comes first."""
    prefix, order = state.rules.commands.prefix.lower(), ""
    commands: list[str] = []
    chatting = False
    for line in text.splitlines(keepends=True):
        if kind := command(state, line)[0]:
            commands.append(line)
            chatting = kind == "chat"
        elif chatting and not (prefix and line.lower().split()[:1] == [prefix]):
            commands[-1] += line
        else:
            order, chatting = order + line, False
    orders = state.rules.verbs() & set(re.findall(r"\w+", order.lower())) or PASS.search(order) or CANCEL.search(order)
    return [order] * bool(orders) + commands if commands else [text]


def _spellings(verb: str) -> set[str]:
    return {verb, verb.removesuffix("e") + "ing", verb + verb[-1] + "ing"}


def _lead(text: str, word: re.Match[str]) -> str:
    """What stands before a word in its own clause."""
    return re.split(r"[.!?;,\n]|\b(?:and|but|so)\b", text[: word.start()])[-1]


def _says(keyword: re.Pattern[str], text: str) -> bool:
    """Whether a clause says that and little else, unlike "I will pass that along"."""
    clauses = (
        clause for clause in re.split(r"[.!?;,:\n–—]|\b(?:and|but|so|as|because)\b", text) if keyword.search(clause)
    )
    return any(set(re.findall(r"[^\W\d_]+", keyword.sub("", each).lower())) <= AROUND_A_PASS for each in clauses)


class Grammar:
    def __init__(self, state: State, seat: str, usable: list[str], asked: e.Question | None) -> None:
        """`usable` are the verbs that a bare name could mean."""
        self.state, self.seat, self.usable, self.asked = state, seat, usable, asked
        self.roster = Roster(state.known_as(), state.gone())
        self.own = {
            word: verb for verb, a in state.abilities(seat).items() for w in (*a.also, verb) for word in _spellings(w)
        }
        self.own |= {
            office.verb: office.verb for key, office in state.rules.offices.items() if state.offices.get(key) == seat
        }
        self.foreign = state.rules.verbs() | {office.verb for office in state.rules.offices.values()}

    def read(self, typed: str, bold: str = "") -> list[Wish]:
        if len(typed) > LONGEST:
            raise Refusal("That is too long to be an order.", self.hint())
        prefix = self.state.rules.commands.prefix
        text = re.sub(rf"(?i)\b{re.escape(prefix)}\b", "", typed) if prefix else typed
        whole = self.roster.match(text.strip())
        if whole.exact and whole.length == len(split_words(text)) and fold(text) not in ("pass", "cancel", *self.own):
            return [self._bare(text.strip())]
        text = PLEASANTRY.sub(lambda found: found[0] if self.roster.match(found[0], True).exact else " ", text)
        words = list(re.finditer(r"[^\W\d_]+(?:-[^\W\d_]+)*", text))
        verbs = [word for at, word in enumerate(words) if word[0].lower() in self.own and not self._is_name(words, at)]
        if HEDGED.search(self._nameless(text)) or (
            verbs and "?" in CLAUSE_END.findall(text + " ", verbs[0].end())[:1] and text == typed
        ):
            raise Refusal("That reads as a condition or a question, not a firm order.", self.hint())
        ends = [word.start() for word in verbs[1:]] + [len(text)]
        firm = [(word, end) for word, end in zip(verbs, ends, strict=False) if not self._is_talk(text, word)]
        wishes = [self._wish(text, word, end) for word, end in firm]
        found = list(dict.fromkeys(wish for wish in wishes if wish))
        found = [wish for wish in found if wish.does != "cancel" or [w.verb for w in found].count(wish.verb) == 1]
        if len({wish.verb for wish in found}) < len(found):
            raise Refusal("That gives the same order more than one target.", self.hint())
        return found or [self._without_verb(text, [word[0].lower() for word in words], bold)]

    def _nameless(self, text: str) -> str:
        """A player may be called Maybe."""
        for name in (name for seat in self.state.seats.values() for name in seat.names if HEDGED.search(name)):
            text = re.sub(rf"(?i)(?<=\w ){re.escape(name)}(?=\W*$)", "", text)
        return text

    def _is_name(self, words: list[re.Match[str]], at: int) -> bool:
        return at > 0 and words[at - 1][0].lower() in self.own and self.roster.match(words[at][0], True).exact

    def _is_talk(self, text: str, word: re.Match[str]) -> bool:
        """Whether the verb tells of the past or of someone else's wish, or only names the ability."""
        lead, tail = _lead(text, word), text[word.end() :]
        if CANCEL.search(lead) or PASS.search(lead) or NEGATED.search(lead):
            return False
        others = set(self.roster.mentioned(SUBJECT.split(lead)[-1])) - {self.seat}
        if REPORTED.search(lead) or others or re.search(r"(?i)\b(he|she|they)\b", SUBJECT.split(lead)[-1]):
            return True
        aimed = re.match(r"(?i)\s*([:=>–—-]|(is|on|goes|target|will be|to)\b)", tail)
        return bool(AS_A_NOUN.search(lead)) and not (aimed or USED.search(lead))

    def hint(self) -> str:
        if self.asked:
            return f'Send "{self.asked.verb}{" NAME" * (self.asked.kind != "pending")}" or "pass".'
        forms = [f'"{verb}{" NAME" * self.state.abilities(self.seat)[verb].targets}"' for verb in self.usable]
        return f'Send {", ".join(forms)} or "pass".' if forms else "You have nothing to send now."

    def _wish(self, text: str, word: re.Match[str], end: int) -> Wish | None:
        verb, lead = self.own[word[0].lower()], _lead(text, word)
        ability = self.state.abilities(self.seat).get(verb)
        tail = text[word.end() : end].strip()
        if CANCEL.search(lead):
            return Wish("cancel", verb)
        if NEGATED.search(lead):
            raise Refusal("That says what not to do.", f'{self.hint()} To withdraw an order, send "cancel".')
        named = self.roster.match(FILLER.sub("", tail))
        if not named.exact and (NOBODY.match(tail) or PASS.search(lead) or PASS.match(FILLER.sub("", tail))):
            return Wish("pass", verb)
        answers = ability is not None and ability.when == "pending"
        if answers and any(words.search(self._nameless(text)) for words in (NEGATED, PASS, DECLINED)):
            raise Refusal("That could be a yes or a no.", self.hint())
        if answers and not self.roster.mentioned(tail) and not re.match(r"(?i)\W*(myself|me)\b", tail):
            if not re.match(r"(?i)\W*($|(him|her|them|it|the|that|this)\b)", tail) and tail[0].isalnum():
                self._targets(tail, 1)
            return Wish("order", verb)
        if re.match(r"[.!?]\s", tail) or (not tail.strip(" .!,") and end < len(text)):
            return None
        return Wish("order", verb, self._targets(tail, ability.targets if ability else 1))

    def _targets(self, tail: str, wanted: int) -> tuple[str, ...]:
        targets: list[str] = []
        for _ in range(wanted):
            tail = tail if self.roster.match(tail.strip(), True).exact else FILLER.sub("", tail.replace("&", " "))
            match = self.roster.match(tail.partition("\n")[0].strip())
            if not match.exact and re.match(r"(?i)(my ?self|me|self)\b", tail):
                targets.append(self.seat)
            elif match.trust == "sure":
                targets.append(match.seats[0])
            elif not split_words(tail):
                raise Refusal(f"That order needs {'a name' if wanted == 1 else 'two names'}.", self.hint())
            else:
                close = f"Did you mean {listing(self.state.names_of(match.seats), 'or')}? " * bool(match.seats)
                raise Refusal(f'"{shorten(split_words(tail)[0], 40)}" is not clearly one player.', close + self.hint())
            for each in split_words(tail)[: max(match.length, 1)]:
                tail = tail.partition(each)[2]
        others = set(self.roster.mentioned(tail)) - {*targets, self.seat}
        joined = re.match(r"(?i)\s*(and|&|,|/)?\s*(.*)", tail)
        second = joined and set(self.roster.match(joined[2], True).seats) & others
        alone = any(self._only_a_name(clause, strict=True) for clause in CLAUSE_END.split(tail))
        if second or RETRACTED.search(tail) or (others and (alone or CORRECTED.search(tail))):
            raise Refusal("That names more players than the order takes, or takes it back.", self.hint())
        return tuple(targets)

    def _only_a_name(self, text: str, strict: bool = False) -> bool:
        alone = text.strip(" \n,.!")
        return self.roster.match(alone, strict).length >= len(split_words(alone)) > 0

    def _without_verb(self, text: str, words: list[str], bold: str) -> Wish:
        named = set(self.roster.mentioned(text)) - {self.seat}
        if foreign := [word for word in words if word in self.foreign and word not in self.own]:
            raise Refusal(f'You have no order called "{foreign[0]}".', self.hint())
        if self.asked and self.asked.kind == "pending" and words in (["yes"], ["no"]):
            return Wish("order" if words == ["yes"] else "pass", self.asked.verb)
        negated = NEGATED.search(PASS.sub("", text))
        if _says(CANCEL, text) and not negated and not named:
            return Wish("cancel")
        if (_says(PASS, text) or NOBODY.fullmatch(text.strip())) and not negated and not named:
            return Wish("pass")
        if not negated and (self._only_a_name(text) or words == ["myself"]):
            return self._bare(text.strip(" \n,.!"))
        if bold and not negated and len(named) == 1 and not set(words) & set(self.own):
            return self._bare(bold)
        raise Refusal("No order can be read in that.", self.hint())

    def _bare(self, name: str) -> Wish:
        verbs = [self.asked.verb] if self.asked else self.usable
        if len(verbs) != 1:
            raise Refusal(
                "A name alone could mean more than one order." if verbs else "No order is being taken.", self.hint()
            )
        ability = self.state.abilities(self.seat).get(verbs[0])
        return Wish("order", verbs[0], self._targets(name, ability.targets if ability else 1))
