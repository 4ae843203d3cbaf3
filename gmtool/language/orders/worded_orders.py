"""Orders that carry words: a message to pass on, or a choice from a list."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from gmtool.engine.abilities.abilities import Ability
from gmtool.engine.abilities.orders import Order
from gmtool.errors import Refusal
from gmtool.language import boundaries
from gmtool.language.names.roster import Roster
from gmtool.language.orders import gifts
from gmtool.messages import Audience, Message
from gmtool.text import tidy

BEFORE_A_MESSAGE = re.compile(r"(?i)[\s:,–—-]*(?:(?:saying|this|the following|with the message)\s*[:,]\s*)?")
IN_QUOTES = re.compile(r'["“„](?P<message>.*)["”“]', re.DOTALL)
BEFORE_A_CHOICE = r"[ :,(-]*\b(?:(?:an?|the|my)\s+)?(?:(?:1|one)[ -]shot\s+)?"
AFTER_A_CHOICE = r"(?:\s+(?:invention|item|power))?\)?"
NO_MESSAGE = ("nothing", "nobody", "pass", "none")
SHORTEST_CUT = 3


class Split(NamedTuple):
    orders: list[Order]
    # What is left of the PM, for its other orders.
    rest: str


class MessageUnclear(Refusal):
    def message(self, to: Audience) -> Message:
        cause = "It is not clear where that message ends, so none of it was entered."
        return Message(
            cause, "Send it all again, with the message in quotation marks, and any other order outside them."
        )


class MessageLooksOfficial(Refusal):
    def message(self, to: Audience) -> Message:
        return Message(
            "That message has a line that opens or closes a phase, as only the GM may.", "Word it another way."
        )


def messages(text: str, owned: Collection[Ability], roster: Roster) -> Split:
    """Each message is taken out first, so that nothing in it is read as an order or a gift."""
    found = []
    for ability in owned:
        if ability.takes == "message" and (split := _message(text, ability, owned, roster)):
            found += split.orders
            text = split.rest
    return Split(found, text)


def need_to_be_unofficial(message: str) -> None:
    """One for the thread will stand in the GM's own post."""
    if boundaries.find(message):
        raise MessageLooksOfficial()


def _any_of(abilities: Collection[Ability]) -> str:
    words = sorted((word for each in abilities for word in (each.verb, *each.also)), key=len, reverse=True)
    return rf"(?i)\b(?:{'|'.join(map(re.escape, words))})\b[ \t:]*(?:to[ \t]+)?"


def _message(text: str, ability: Ability, owned: Collection[Ability], roster: Roster) -> Split | None:
    for verb in re.finditer(_any_of([ability]), text):
        before, after, targets = text[: verb.start()], text[verb.end() :], list[str]()
        if not gifts.is_harmless(gifts.CLAUSE_END.split(before)[-1]):
            continue
        if ability.targets:
            fit, length = roster.at_the_start(re.split('["“„]', after)[0], strict=True)
            if fit.trust != "sure":
                continue
            after, targets = after[length:], [fit.seats[0]]
        message, rest = _up_to_its_end(BEFORE_A_MESSAGE.sub("", after, count=1), owned, roster)
        if message.lower().strip(" .!") in ("", *NO_MESSAGE):
            continue
        if not ability.targets:
            need_to_be_unofficial(message)
        rest = re.sub(r"(?im)^[\s,;.]*(?:and|then)?\b", "", f"{gifts.without_its_lead(before)}\n{rest}").strip()
        return Split([Order("order", ability.verb, tuple(targets), message)], "" if gifts.is_harmless(rest) else rest)
    return None


def _up_to_its_end(text: str, owned: Collection[Ability], roster: Roster) -> tuple[str, str]:
    """With no quotation marks it is one line, and must not look as if it held another order."""
    if quoted := IN_QUOTES.match(text):
        return tidy(quoted["message"]), text[quoted.end() :]
    line, _, rest = text.partition("\n")
    others = [each for each in owned if not each.takes and not each.works_by_itself]
    for verb in re.finditer(_any_of(others), line) if others else ():
        if roster.at_the_start(line[verb.end() :], strict=True)[0].seats:
            raise MessageUnclear()
    is_an_order = bool(others) and re.search(_any_of(others), rest) is not None
    if not (is_an_order or gifts.is_harmless(rest)):
        raise MessageUnclear()
    return tidy(line), rest


def choice(text: str, choices: Sequence[str]) -> tuple[str, str]:
    """The one choice that the text names, perhaps cut short, and the text without it."""
    spelt = {each.lower()[:length].strip(): each for each in choices for length in range(SHORTEST_CUT, len(each))}
    spelt = {
        word: each for word, each in spelt.items() if sum(other.lower().startswith(word) for other in choices) == 1
    }
    spelt |= {each.lower(): each for each in choices}
    words = "|".join(map(re.escape, sorted(spelt, key=len, reverse=True)))
    named = list(re.finditer(rf"(?i){BEFORE_A_CHOICE}(?P<word>{words})\b{AFTER_A_CHOICE}", text))
    whole = [found for found in named if found["word"].lower() == spelt[found["word"].lower()].lower()]
    named = whole or named[-1:]
    if len({spelt[found["word"].lower()] for found in named}) != 1:
        return "", text
    return spelt[named[-1]["word"].lower()], text[: named[-1].start()] + text[named[-1].end() :]
