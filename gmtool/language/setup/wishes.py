"""What a post in the sign-up thread asks for: /in, /out, /spectate or /reserve."""

import re
from typing import NamedTuple

from gmtool.engine.journal.entries import Wish
from gmtool.language.styled import BOLD, NOT_SAID, SPOILER, Body
from gmtool.text import tidy

WORDS: dict[str, Wish] = {
    **dict.fromkeys(["in", "join"], "in"),
    **dict.fromkeys(["out", "unjoin"], "out"),
    **dict.fromkeys(["spectate", "spec", "spectator"], "spectate"),
    **dict.fromkeys(["reserve", "backup"], "reserve"),
}
WITH_A_SLASH = re.compile(rf"(?i)(?<![\w/:.])/ ?(?P<word>{'|'.join(WORDS)})\b(?![/-]\w)")
SENTENCE_END = re.compile(r"[.!\n]|(?<=\?)")
# In the same sentence, any of these leaves it unclear whether the writer means it now, and for themselves.
HEDGE = re.compile(
    r"(?i)\?|n['’]t\b|\b(not|never|cannot|might|may|maybe|perhaps|probably|possibly|if|unless|later|tomorrow|should"
    r"|would|could|wish|say|says|said|type|typed|post|posted|write|behalf|tentative(ly)?|pre)\b"
)
# After "/in".
AS_A_RESERVE = re.compile(r"(?i)\W*(as|to|for)? ?(an? )?(reserve|sub|substitute|back[ -]?up|replace|replacement)s?\b")
AS_A_SPECTATOR = re.compile(r"(?i)\W*(as|to|for)? ?(an? )?(spec|spectat\w+|watch)\b")
FOR_ANOTHER = re.compile(r"\s+(for\s+)?(@\w|(?<=for )[A-Z])")


class Found(NamedTuple):
    wish: Wish
    is_sure: bool
    # Its sentence.
    words: str


def last_in(body: Body) -> Found | None:
    """A quoted one is nobody's. One that is sure outranks one that is not."""
    text = _only_what_was_said(body)
    spans = [(found.start(), found.end(), found["word"]) for found in WITH_A_SLASH.finditer(text)]
    for start, end in body.runs(BOLD, NOT_SAID):
        if (word := text[start:end].strip(" \n.!").lower()) in WORDS:
            spans.append((start, start + len(text[start:end].rstrip(" \n.!")), word))
    found = [_judged(text, start, end, WORDS[word.lower()], body) for start, end, word in sorted(spans)]
    sure = [each for each in found if each.is_sure]
    return next(reversed(sure or found), None)


def _only_what_was_said(body: Body) -> str:
    """With each character in its place."""
    said = ["\n"] * len(body.text)
    for start, end in body.runs(lacking=NOT_SAID):
        said[start:end] = body.text[start:end]
    return "".join(said)


def _judged(text: str, start: int, end: int, wish: Wish, body: Body) -> Found:
    before, after = SENTENCE_END.split(text[:start])[-1], SENTENCE_END.split(text[end:])[0]
    is_emphasis = "/" not in text[start:end] and re.match(r" +\w", after) is not None
    if wish == "in" and AS_A_RESERVE.match(after):
        wish, is_emphasis = "reserve", False
    elif wish == "in" and AS_A_SPECTATOR.match(after):
        wish, is_emphasis = "spectate", False
    is_hedged = HEDGE.search(before) or HEDGE.search(re.split(r"[,;]", after)[0]) or FOR_ANOTHER.match(after)
    is_sure = not (is_hedged or is_emphasis or body.styles[end - 1] & SPOILER)
    return Found(wish, is_sure, tidy(before + text[start:end] + after))
