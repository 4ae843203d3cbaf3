"""The gifts in a PM, such as "give 2 NAME to Bob". They are taken out, and the rest is read for other orders."""

import re
from collections.abc import Collection
from typing import NamedTuple

from gmtool.language.names.roster import Roster

NUMBERS = {word: count for count, word in enumerate("one two three four five six seven eight nine ten".split(), 1)}
VERB = r"\b(?:give|giving|hand(?: over)?|pass|send|pay|gift)\b:?\s+"
AMOUNT = rf"(?:(?P<amount>\d{{1,7}}|all|{'|'.join(NUMBERS)})\s*(?:x\s+)?(?:of\s+)?)?(?:(?:my|the|an?)\s+)?"
FURTHER = r"\s*(?:,\s*(?:and\s+)?|and\s+)(?:give\s+)?"
ANY_GIFT = re.compile(rf"(?i)\W*{VERB}{AMOUNT}(?P<item>[^\n]{{1,60}}?)\s+to\s+\S")
# A gift counts only if its clause has nothing but these around it.
HARMLESS = frozenset(
    "i ill i'll i’ll i'd i’d i'm i’m am will would like want to going please also and then too tonight hi hello hey "
    "gm mod thanks thank you cheers ok okay so action order my is just as well actually instead now".split()
)
USES = frozenset("use using on at with against".split())
CLAUSE_END = re.compile(r"(?i)[.!;,\n]|\b(?:and|then)\b")
SENTENCE_END = re.compile(r"[.!\n]")
UNFIRM = re.compile(r"(?i)\?|\b(?:if|unless|maybe|perhaps|or|tomorrow|later|kidding|jk|not)\b")
# It stands where a gift did, so that the words around it do not run together.
GAP = "\n"


class Gift(NamedTuple):
    item: str
    # Empty if the writer keeps it after all.
    seat: str
    # None for all that they have.
    amount: int | None


class Split(NamedTuple):
    gifts: list[Gift]
    # Empty if it says nothing else.
    rest: str
    # Words that may be a gift, and are not plainly one.
    is_unclear: bool = False


def split(text: str, held: Collection[str], verbs: Collection[str], roster: Roster) -> Split:
    """Only what the writer holds is looked for, so that no answer shows what else there is. `verbs` are their own."""
    if not held:
        return Split([], text)
    spelt = {form.lower(): name for name in held for form in (f"{name}s", f"{name}es", name.removesuffix("s"), name)}
    item = rf"(?P<item>{'|'.join(map(re.escape, sorted(spelt, key=len, reverse=True)))})(?!\w)"
    gifts: list[Gift] = []
    rest, done = "", 0
    for start in re.finditer(rf"(?i){VERB}|\b(?:keep|cancel)\s+", text):
        found, end = _at(text, start, item, spelt, roster) if start.start() >= done else ([], 0)
        if not found:
            continue
        if not all(gift.seat or gift.amount == 0 for gift in found) or not _is_firm(
            rest + text[done : start.start()], text[end:]
        ):
            return Split([], text, is_unclear=True)
        gifts += found
        rest, done = rest + without_its_lead(text[done : start.start()]) + GAP, end
    if any(_may_be_a_gift(clause, item, verbs, roster) for clause in CLAUSE_END.split(rest + text[done:])):
        return Split([], text, is_unclear=True)
    if not gifts:
        return Split([], text)
    rest = re.sub(r"(?im)^[\s,;.]*(?:and|then)?\b", "", rest + text[done:]).strip()
    return Split(gifts, "" if is_harmless(rest) else rest)


def _at(text: str, start: re.Match[str], item: str, spelt: dict[str, str], roster: Roster) -> tuple[list[Gift], int]:
    """The gifts that follow one verb, and where they end."""
    place = start.end()
    if start[0].strip().lower() in ("keep", "cancel"):
        kept = re.compile(rf"(?i)(?:giv(?:e|ing)\s+)?(?:(?:my|the)\s+)?{item}").match(text, place)
        return ([Gift(spelt[kept["item"].lower()], "", 0)], kept.end()) if kept else ([], 0)
    gifts, before_a_name = [], re.compile(rf"(?i)(?:{FURTHER})?{AMOUNT}{item}\s+(?:over\s+)?to\s+")
    while found := before_a_name.match(text, place):
        seat, length = _player(text[found.end() :], roster)
        gifts.append(Gift(spelt[found["item"].lower()], seat, _count(found["amount"])))
        place = found.end() + length
    if gifts:
        return gifts, place
    # As in "give Bob the NAME".
    seat, length = _player(text[place:], roster)
    found = re.compile(rf"(?i)\s+{AMOUNT}{item}").match(text, place + length) if seat else None
    if found:
        return [Gift(spelt[found["item"].lower()], seat, _count(found["amount"]))], found.end()
    # It names the item, and nobody to give it to.
    alone = re.compile(rf"(?i){AMOUNT}{item}").match(text, place)
    return ([Gift(spelt[alone["item"].lower()], "", 1)], alone.end()) if alone else ([], 0)


def _may_be_a_gift(clause: str, item: str, verbs: Collection[str], roster: Roster) -> bool:
    """It names an item and a player, and does not use the one on the other. An order beside it would hide it."""
    named = re.search(rf"(?i)(?<!\w){item}(?P<onward>\s+(?:over\s+)?to\s+)?", clause)
    if not named or not roster.mentioned(clause):
        return False
    if named["onward"] and _player(clause[named.end() :], roster)[0]:
        return True
    is_its_verb = named["item"].lower() in verbs and bool(_player(clause[named.end() :].lstrip(" :"), roster)[0])
    others = re.findall(r"\w+", f"{clause[: named.start()]} {clause[named.end('item') :]}".lower())
    return not is_its_verb and not any(word in USES or word in verbs for word in others)


def _player(text: str, roster: Roster) -> tuple[str, int]:
    fit, length = roster.at_the_start(text, strict=True)
    return (fit.seats[0], length) if fit.trust == "sure" else ("", 0)


def _count(amount: str | None) -> int | None:
    word = (amount or "one").lower()
    if word == "all":
        return None
    return NUMBERS.get(word) or int(word)


def is_harmless(words: str) -> bool:
    return HARMLESS.issuperset(re.findall(r"[\w'’]+", words.lower()))


def _is_firm(before: str, after: str) -> bool:
    sentence = SENTENCE_END.split(before)[-1] + " " + SENTENCE_END.split(after)[0]
    is_alone = is_harmless(CLAUSE_END.split(before)[-1]) and is_harmless(CLAUSE_END.split(after)[0])
    return is_alone and not UNFIRM.search(sentence)


def without_its_lead(before: str) -> str:
    lead = CLAUSE_END.split(before)[-1]
    return re.sub(r"(?i)[\s,;]*\b(?:and|then)\s*$", "", before[: len(before) - len(lead)]).rstrip(" ,;")
