"""The orders in a player's PM, in their own words."""

import re

from gmtool.engine import abilities, orders
from gmtool.engine.entries import Question
from gmtool.engine.orders import Order
from gmtool.engine.state import State
from gmtool.engine.triggers import LastChance
from gmtool.language import order_words as say
from gmtool.language import refusals
from gmtool.language.names import Roster, fills, split_words
from gmtool.language.refusals import Form, Hint
from gmtool.language.targets import NOBODY
from gmtool.text import fold

LONGEST = 5000
AROUND_A_NAME = " \n,.!"


class OrderReader:
    def __init__(self, state: State, seat: str, usable: list[str], asked: Question | None) -> None:
        """`usable` are the verbs that a bare name could mean. `asked` is the question that is out to this seat."""
        self.state = state
        self.seat = seat
        self.usable = usable
        self.asked = asked
        self.roster = Roster(state.known_as(), state.gone())
        self.abilities = abilities.of_seat(state, seat)
        # The verb that each of the seat's own words stands for.
        self.own_words: dict[str, str] = {}
        for verb, ability in self.abilities.items():
            for word in (*ability.also, verb):
                self.own_words |= dict.fromkeys(_spellings(word), verb)
        for key, office in state.rules.offices.items():
            if state.offices.get(key) == seat:
                self.own_words[office.verb] = office.verb
        self.all_verbs = abilities.verbs(state.rules) | {office.verb for office in state.rules.offices.values()}

    def read(self, typed: str, bold: str = "") -> list[Order]:
        if len(typed) > LONGEST:
            raise refusals.TooLong(self.hint())
        prefix = self.state.rules.commands.prefix
        text = re.sub(rf"(?i)\b{re.escape(prefix)}\b", "", typed) if prefix else typed
        if self._is_exactly_a_name(text):
            return [self._bare_name(text.strip())]
        text = say.PLEASANTRY.sub(self._blank_unless_a_name, text)
        words = list(say.WORD.finditer(text))
        verbs = self._verbs_among(words)
        # With a pleasantry such as "could you", a question mark is only politeness.
        is_a_question = text == typed and bool(verbs) and _ends_in_a_question_mark(text, verbs[0])
        if is_a_question or say.HEDGED.search(self._without_hedging_names(text)):
            raise refusals.NotFirm(self.hint())
        return self._with_verbs(text, verbs) or [self._without_verb(text, [word[0].lower() for word in words], bold)]

    def hint(self) -> Hint:
        if self.asked:
            return Hint([Form(self.asked.verb, names=0 if self.asked.kind == "pending" else 1)], may_pass=True)
        usable = [self.abilities[verb] for verb in self.usable]
        may_pass = any(not orders.against_poll(ability, "pass") for ability in usable)
        return Hint([Form(ability.verb, ability.targets) for ability in usable], may_pass)

    # A player may be called Hello, Maybe or Guard.

    def _is_exactly_a_name(self, text: str) -> bool:
        fit = self.roster.fit(text.strip())
        return fit.exact and fills(fit, text) and fold(text) not in ("pass", "cancel", *self.own_words)

    def _blank_unless_a_name(self, pleasantry: re.Match[str]) -> str:
        return pleasantry[0] if self.roster.is_exactly(pleasantry[0]) else " "

    def _without_hedging_names(self, text: str) -> str:
        for seat in self.state.seats.values():
            for name in seat.names:
                if say.HEDGED.search(name):
                    text = re.sub(rf"(?i)(?<=\w ){re.escape(name)}(?=\W*$)", "", text)
        return text

    def _verbs_among(self, words: list[re.Match[str]]) -> list[re.Match[str]]:
        verbs = []
        follows_a_verb = False
        for word in words:
            is_a_verb = word[0].lower() in self.own_words
            if is_a_verb and not (follows_a_verb and self.roster.is_exactly(word[0])):
                verbs.append(word)
            follows_a_verb = is_a_verb
        return verbs

    # With one of the seat's verbs

    def _with_verbs(self, text: str, verbs: list[re.Match[str]]) -> list[Order]:
        ends = [verb.start() for verb in verbs[1:]] + [len(text)]
        found: list[Order] = []
        for verb, end in zip(verbs, ends, strict=False):
            order = None if self._is_talk(text, verb) else self._order(text, verb, end)
            if order and order not in found:
                found.append(order)
        # "Cancel my guard, and guard Bob" is just the new order.
        renewed = {order.verb for order in found if order.does != "cancel"}
        found = [order for order in found if order.does != "cancel" or order.verb not in renewed]
        if len({order.verb for order in found}) < len(found):
            raise refusals.TwoTargets(self.hint())
        return found

    def _is_talk(self, text: str, verb: re.Match[str]) -> bool:
        """Whether the verb tells of the past or of someone else's wish, or only names the ability."""
        lead, tail = _lead(text, verb), text[verb.end() :]
        if say.CANCEL.search(lead) or say.PASS.search(lead) or say.NEGATED.search(lead):
            return False
        subject = say.THE_SENDER.split(lead)[-1]
        if say.REPORTED.search(lead) or self._others_in(subject) or say.SOMEONE_ELSE.search(subject):
            return True
        return bool(say.AS_A_NOUN.search(lead)) and not (say.AIMED.match(tail) or say.USED.search(lead))

    def _others_in(self, text: str) -> set[str]:
        return set(self.roster.mentioned(text)) - {self.seat}

    def _order(self, text: str, word: re.Match[str], end: int) -> Order | None:
        verb = self.own_words[word[0].lower()]
        lead, tail = _lead(text, word), text[word.end() : end].strip()
        if say.CANCEL.search(lead):
            return Order("cancel", verb)
        if say.NEGATED.search(lead):
            raise refusals.Negated(self.hint())
        target = say.FILLER.sub("", tail)
        says_nobody = NOBODY.match(tail) or say.PASS.search(lead) or say.PASS.match(target)
        if says_nobody and not self.roster.fit(target).exact:
            return Order("pass", verb)
        ability = self.abilities.get(verb)
        if ability and isinstance(ability.trigger, LastChance) and self._is_a_plain_yes(text, tail):
            return Order("order", verb)
        ends_its_sentence = re.match(r"[.!?]\s", tail) or (not tail.strip(" .!,") and end < len(text))
        if ends_its_sentence:
            return None
        return Order("order", verb, self._targets(tail, verb))

    def _is_a_plain_yes(self, text: str, tail: str) -> bool:
        """A last chance needs no name."""
        nameless = self._without_hedging_names(text)
        if say.NEGATED.search(nameless) or say.PASS.search(nameless) or say.DECLINED.search(nameless):
            raise refusals.YesOrNo(self.hint())
        if self.roster.mentioned(tail) or say.THE_SENDER_AS_VICTIM.match(tail):
            return False
        if not say.THE_VICTIM.match(tail) and tail[0].isalnum():
            # Refuses a word that may be a name, but is not clearly one.
            self._names(tail, wanted=1)
        return True

    def _targets(self, tail: str, verb: str) -> tuple[str, ...]:
        ability = self.abilities.get(verb)
        return self._names(tail, ability.targets if ability else 1)

    def _names(self, tail: str, wanted: int) -> tuple[str, ...]:
        targets = []
        for _ in range(wanted):
            target, tail = self._first_name(tail, wanted)
            targets.append(target)
        if self._takes_it_back(tail, self._others_in(tail) - set(targets)):
            raise refusals.TakenBack(self.hint())
        return tuple(targets)

    def _first_name(self, tail: str, wanted: int) -> tuple[str, str]:
        """The seat, and the text after its name."""
        if not self.roster.is_exactly(tail.strip()):
            tail = say.FILLER.sub("", tail.replace("&", " "))
        fit, words = self.roster.fit(tail.partition("\n")[0].strip()), split_words(tail)
        if not fit.exact and say.ONESELF.match(tail):
            seat = self.seat
        elif fit.trust == "sure":
            seat = fit.seats[0]
        elif words:
            raise refusals.UnclearName(self.hint(), words[0], self.state.names_of(fit.seats))
        else:
            raise refusals.NamesMissing(self.hint(), wanted)
        for word in words[: max(fit.length, 1)]:
            tail = tail.partition(word)[2]
        return seat, tail

    def _takes_it_back(self, rest: str, others: set[str]) -> bool:
        """Whether the words after the targets add one more, or change the sender's mind."""
        if say.RETRACTED.search(rest):
            return True
        if not others:
            return False
        straight_after = self.roster.fit(say.JOINER.sub("", rest).partition("\n")[0], strict=True)
        stands_alone = any(self._is_only_a_name(sentence, strict=True) for sentence in say.SENTENCE_END.split(rest))
        return not others.isdisjoint(straight_after.seats) or stands_alone or bool(say.CORRECTED.search(rest))

    def _is_only_a_name(self, text: str, strict: bool) -> bool:
        alone = text.strip(AROUND_A_NAME)
        return bool(split_words(alone)) and fills(self.roster.fit(alone, strict), alone)

    # With none

    def _without_verb(self, text: str, words: list[str], bold: str) -> Order:
        for word in words:
            if word in self.all_verbs and word not in self.own_words:
                raise refusals.NotTheirVerb(self.hint(), word)
        if self.asked and self.asked.kind == "pending" and words in (["yes"], ["no"]):
            return Order("order" if words == ["yes"] else "pass", self.asked.verb)
        if say.NEGATED.search(say.PASS.sub("", text)):
            raise refusals.NoOrderInIt(self.hint())
        named = self._others_in(text)
        if not named and _says_just(say.CANCEL, text):
            return Order("cancel")
        if not named and (_says_just(say.PASS, text) or NOBODY.fullmatch(text.strip())):
            return Order("pass")
        if self._is_only_a_name(text, strict=False) or words == ["myself"]:
            return self._bare_name(text.strip(AROUND_A_NAME))
        if bold and len(named) == 1 and self.own_words.keys().isdisjoint(words):
            return self._bare_name(bold)
        raise refusals.NoOrderInIt(self.hint())

    def _bare_name(self, name: str) -> Order:
        verbs = [self.asked.verb] if self.asked else self.usable
        if not verbs:
            raise refusals.NoOrderTaken(self.hint())
        if len(verbs) > 1:
            raise refusals.NameAlone(self.hint())
        return Order("order", verbs[0], self._targets(name, verbs[0]))


def _spellings(verb: str) -> list[str]:
    return [verb, verb.removesuffix("e") + "ing", verb + verb[-1] + "ing"]


def _lead(text: str, word: re.Match[str]) -> str:
    """What stands before a word in its own clause."""
    return say.CLAUSE_END.split(text[: word.start()])[-1]


def _ends_in_a_question_mark(text: str, word: re.Match[str]) -> bool:
    end = say.SENTENCE_END.search(text, word.end())
    return end is not None and end[0] == "?"


def _says_just(keyword: re.Pattern[str], text: str) -> bool:
    """Whether a phrase says that and little else, unlike "I will pass that along"."""
    for phrase in say.PHRASE_END.split(text):
        others = re.findall(r"[^\W\d_]+", keyword.sub("", phrase).lower())
        if keyword.search(phrase) and say.AROUND_A_PASS.issuperset(others):
            return True
    return False
