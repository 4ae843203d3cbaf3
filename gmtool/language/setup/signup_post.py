"""The players in a sign-up post, among its prose, reserves, open slots and remarks."""

import re
from dataclasses import dataclass, field

from gmtool.language.names.common_words import COMMON_WORDS
from gmtool.language.setup import notes, refusals
from gmtool.language.setup.notes import Skipped
from gmtool.messages import Note
from gmtool.text import fold, tidy

BULLET = re.compile(
    r"(?:#?(?P<number>\d{1,3})\s?(?:[.):]\s*(?!\d)|[.):]\s+|[-–]\s+)|#\d{1,3}\s+|[-–—*+]\s+|[•·▪◦‣]\s*|\[\*\]\s*)"
)
PLAYERS = re.compile(
    r"(?i)\W*(the |our |current |confirmed |living )?(players?|player ?list|sign(ed)?[ -]?ups?( list)?|roster|names?"
    r"|passengers?( list)?|participants|cast)( so far)?\W*(\(.*\)|\d+ ?/ ?\d+)?\W*"
)
OTHER_PEOPLE = re.compile(
    r"(?i)\W*(the )?(reserves?|subs?|substitutes?|replacements?|back[ -]?ups?|stand-?bys?|alternates?|wait(ing)? ?list"
    r"|spectators?|spec|observers?|(co-?)?(hosts?|mods?|moderators?|gms?)|withdrawn|dropped out|rules|roles|setup)"
    r"( list| players)?\W*(\(.*\)\W*)?(:.*)?"
)
HEADING = re.compile(r".*[:：]|#+ .*")
LIST_TAG_OR_RULE = re.compile(r"(?i)\s*(\[/?list\S*|[-=_*]{3,})\s*")
STRUCK = re.compile(r"(?i)\[(s|strike|del)\].*?\[/\1\]|~~.+?~~")
IN_TAGS = re.compile(
    r"(?i)\[(?P<tag>b|i|u|user|url|color|size|font|mention|center)(?:=[^\]]*)?\](?P<inner>.*?)\[/(?P=tag)\]"
)
IN_MARKDOWN = re.compile(r"\*\*(?P<bold>.+?)\*\*|\[(?P<link>[^\]]+)\]\(https?://[^)]*\)")
OPEN_SLOT = re.compile(
    r"(?i)\W*(open|empty|vacant|free|available|reserved|tb[adc]|you|your name here|none yet)( s[lp]ot| seat)?\W*"
    r"|[-–—_?.…\s]*"
)
CHARACTER = re.compile(
    r"(?P<name>.+?)(?:,| [-–—])? \(?(?:(?:playing |plays )?as|[Pp]laying|plays|[Cc]haracter:) "
    r"[\"“]?(?P<character>(?:the )?[^\W\d_a-z][^()\"”]*?)(?:[\"”]\)?|\)|(?= \(| [-–—] |,|$))(?P<rest>.*)"
)
REMARK = re.compile(r" [(\[].*| [-–—|] .*|, (?:he|she|they|any)\b.*|\s*[✓✔✅☑].*")
RESERVE = re.compile(r"(?i)\b(reserve|sub(stitute)?|back[ -]?up|spectat\w+|dropped|withdr\w+)\b")
SEVERAL_CELLS = re.compile(r"[,;] ?\w|\S\t+\S")
# With this many, a list is the lines that have bullets, however much prose is around it.
FEWEST_BULLETS = 3
MOST_WORDS_IN_A_NAME = 7
MOST_WORDS_WITH_NO_BULLET = 3


@dataclass
class Listed:
    # Each name, with the character that it plays, if any.
    players: list[tuple[str, str]] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class _Line:
    # Without its bullet and its markup.
    text: str
    has_a_bullet: bool
    number: str
    is_struck: bool


def read(written: list[str], source: str) -> Listed:
    lines = [_line(each) for each in written if not LIST_TAG_OR_RULE.fullmatch(each)]
    bullets = len([line for line in lines if line.has_a_bullet])
    is_bulleted = bullets >= FEWEST_BULLETS or bullets > len(lines) / 2
    first = _first_line(lines, is_bulleted)
    found = Listed()
    for line in lines[:first]:
        found.notes.append(notes.TakenAsTitle(line.text))
    is_another_list = False
    for line in lines[first:]:
        if _may_be_a_heading(line, is_bulleted) and (PLAYERS.fullmatch(line.text) or OTHER_PEOPLE.fullmatch(line.text)):
            is_another_list = not PLAYERS.fullmatch(line.text) and (is_another_list or _heads_a_list(line))
            found.notes.append(notes.LineSkipped(line.text, Skipped.HEADING))
            continue
        if line.number == "1" and any(earlier.number for earlier in lines[first : lines.index(line)]):
            is_another_list = True
        if why := _why_skipped(line, is_bulleted, is_another_list):
            found.notes.append(notes.LineSkipped(line.text or line.number, why))
        else:
            _add(found, line.text, source)
    return found


def _line(written: str) -> _Line:
    """Without what a spreadsheet puts around one column, or between a number and a name."""
    text = re.sub(r'^"(.*)"$', r"\1", written.strip().rstrip(",;"))
    text = re.sub(r"^(\d{1,3})[\t,;]", r"\1. ", text)
    text = re.sub(r"(?<=\S)\t+(?=\S)", ", ", text)
    kept = _without_markup(STRUCK.sub("", text))
    bullet = BULLET.match(kept + " ")
    name = kept[bullet.end() :] if bullet else kept
    is_struck = STRUCK.search(text) is not None and not fold(REMARK.sub("", f" {name}")).isalnum()
    if is_struck:
        name = _without_markup(STRUCK.sub(lambda struck: re.sub(r"\[/?\w+\]|~~", "", struck[0]), text))
    return _Line(
        name.strip().removeprefix("@"), bullet is not None, (bullet["number"] or "") if bullet else "", is_struck
    )


def _without_markup(text: str) -> str:
    while IN_TAGS.search(text):
        text = IN_TAGS.sub(r"\g<inner>", text)
    return tidy(IN_MARKDOWN.sub(lambda found: found["bold"] or found["link"], text))


def _first_line(lines: list[_Line], is_bulleted: bool) -> int:
    """The one under a heading such as "Players", or else the first with a bullet."""
    headings = [place for place, line in enumerate(lines) if not line.has_a_bullet and PLAYERS.fullmatch(line.text)]
    has_a_heading = bool(headings) and (is_bulleted or headings[0] == 0 or ":" in lines[headings[0]].text)
    first = headings[0] + 1 if has_a_heading else 0
    if is_bulleted:
        return next((place for place in range(first, len(lines)) if lines[place].has_a_bullet), first)
    while first < len(lines) and HEADING.fullmatch(lines[first].text):
        first += 1
    return first


def _may_be_a_heading(line: _Line, is_bulleted: bool) -> bool:
    """In a list of bare names, a player may be called Spec or Host."""
    return not line.has_a_bullet and (is_bulleted or ":" in line.text or line.text.lower().endswith("s"))


def _heads_a_list(line: _Line) -> bool:
    """Unlike "Reserves: Sam", which is the whole of its list."""
    return not line.text.partition(":")[2].strip()


def _why_skipped(line: _Line, is_bulleted: bool, is_another_list: bool) -> Skipped | None:
    name = REMARK.sub("", line.text)
    character = CHARACTER.fullmatch(line.text)
    words = (character["name"] if character else name).split()
    is_a_sentence = len(words) > 2 and name.endswith((".", "!", "?")) and not character
    is_everyday = all(fold(word) in COMMON_WORDS for word in words) or name.endswith(("!", ":"))
    if line.is_struck:
        return Skipped.STRUCK_OUT
    if OPEN_SLOT.fullmatch(name) and (line.has_a_bullet or name.isupper()):
        return Skipped.OPEN_SLOT
    if is_a_sentence or len(words) > MOST_WORDS_IN_A_NAME or HEADING.fullmatch(name):
        return Skipped.PROSE
    if is_bulleted and not line.has_a_bullet and (len(words) > MOST_WORDS_WITH_NO_BULLET or is_everyday or ":" in name):
        return Skipped.PROSE
    if is_another_list or RESERVE.search(line.text[len(name) :]):
        return Skipped.ANOTHER_LIST
    return None


def _add(found: Listed, line: str, source: str) -> None:
    played = CHARACTER.fullmatch(line)
    written = played["name"] if played else line
    name = REMARK.sub("", written) or written
    if SEVERAL_CELLS.search(name):
        raise refusals.NotOneName(source, line)
    character = played["character"].strip() if played else ""
    found.players.append((name, character))
    if character:
        found.notes.append(notes.PlaysAs(name, character))
    if remark := (written[len(name) :] + (played["rest"] if played else "")).strip(" ,-–—|"):
        found.notes.append(notes.RemarkSkipped(name, remark))
