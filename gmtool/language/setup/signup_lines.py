"""The lines of a sign-up post, each without its bullet and its markup."""

import re
from dataclasses import dataclass

from gmtool.text import fold, tidy

BULLET = re.compile(
    r"(?:[#(\[]?(?P<number>\d{1,3})\s?(?:[.):\]]\s*(?!\d)|[.):\]/]\s+|[-–]\s+)"
    r"|#\d{1,3}\s+|[-–—*+]\s+|[•·▪◦‣]\s*|\[\*\]\s*)"
)
# These could begin a name, as in "50 Cent" or "-Ann-". They are bullets only if other lines have them too.
BARE_NUMBER = re.compile(r"#?(\d{1,3})(?: +(?=[^-–.):/ ])|(?=@)|[-–](?=[^\d ]))")
TIGHT_DASH = re.compile(r"[-–—*+>~](?=[\w@])")
# With this many, a list is the lines that have bullets, however much prose is around it.
FEWEST_BULLETS = 3
LIST_TAG_OR_RULE = re.compile(r"(?i)\s*(\[/?list\S*|[-=_*]{3,})\s*")
STRUCK = re.compile(r"(?i)\[(s|strike|del)\].*?\[/\1\]|~~.+?~~")
IN_TAGS = re.compile(
    r"(?i)\[(?P<tag>b|i|u|user|url|color|size|font|mention|center)(?:=[^\]]*)?\](?P<inner>.*?)\[/(?P=tag)\]"
)
IN_MARKDOWN = re.compile(r"\*\*(?P<bold>.+?)\*\*|\[(?P<link>[^\]]+)\]\(https?://[^)]*\)")
REMARK = re.compile(
    r" [(\[].*| [-–—|] .*|, (?:he|she|they|any)\b.*|\s*[✓✔✅☑].*|[:,]? [/!](?i:(?:pre-?)?in|out|join|signup)\b.*"
)
SIGN_UP_WORD = re.compile(r"(?i)\A[/!](?:in|join|signup)\b:? +")


@dataclass(frozen=True, eq=False)
class Line:
    text: str
    has_a_bullet: bool
    number: str
    is_struck: bool


def read(written: list[str]) -> list[Line]:
    texts = [_without_markup(_out_of_its_cell(each)) for each in written if not LIST_TAG_OR_RULE.fullmatch(each)]
    return [_line(text) for text in _with_dashes_spaced(_with_numbers_marked(texts))]


def _out_of_its_cell(written: str) -> str:
    """Without what a spreadsheet puts around one column, or between a number and a name."""
    text = re.sub(r'^"(.*)"$', r"\1", written.strip().rstrip(",;"))
    text = re.sub(r"^(\d{1,3})[\t,;]", r"\1. ", text)
    return re.sub(r"(?<=\S)\t+(?=\S)", ", ", text)


def _without_markup(text: str) -> str:
    while IN_TAGS.search(text):
        text = IN_TAGS.sub(r"\g<inner>", text)
    return tidy(IN_MARKDOWN.sub(lambda found: found["bold"] or found["link"], text))


def _with_numbers_marked(texts: list[str]) -> list[str]:
    """Turns "1 Ann" into "1. Ann", if the list counts up in that way."""
    found = [BARE_NUMBER.match(text + " x") for text in texts]
    numbers = {int(each[1]) for each in found if each}
    if not {1, 2} <= numbers:
        return texts
    counted = {number for number in numbers if number == 1 or {number - 1, number - 2} & numbers}
    return [
        f"{int(each[1])}. {text[each.end() :]}" if each and int(each[1]) in counted else text
        for each, text in zip(found, texts, strict=True)
    ]


def _with_dashes_spaced(texts: list[str]) -> list[str]:
    """Turns "-Ann" into "- Ann", if several lines begin with the same mark."""
    marks = [text[0] for text in texts if TIGHT_DASH.match(text)]
    bullets = {mark for mark in marks if marks.count(mark) >= min(FEWEST_BULLETS, len(texts))}
    return [f"- {text[1:]}" if TIGHT_DASH.match(text) and text[0] in bullets else text for text in texts]


def _line(text: str) -> Line:
    kept = tidy(STRUCK.sub("", text))
    bullet = BULLET.match(kept + " ")
    name = kept[bullet.end() :] if bullet else kept
    is_struck = STRUCK.search(text) is not None and not fold(REMARK.sub("", f" {name}")).isalnum()
    if is_struck:
        name = STRUCK.sub(lambda struck: re.sub(r"\[/?\w+\]|~~", "", struck[0]), text)
    number = (bullet["number"] or "").lstrip("0") if bullet else ""
    return Line(SIGN_UP_WORD.sub("", name.strip()).removeprefix("@"), bullet is not None, number, is_struck)
