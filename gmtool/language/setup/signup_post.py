"""The players in a sign-up post, among its prose, reserves, open slots and remarks."""

import re
from dataclasses import dataclass, field

from gmtool.language.names.common_words import COMMON_WORDS
from gmtool.language.setup import notes, refusals, signup_lines
from gmtool.language.setup.notes import Skipped
from gmtool.language.setup.signup_lines import FEWEST_BULLETS, REMARK, Line
from gmtool.messages import Note
from gmtool.text import fold

PLAYERS = re.compile(
    r"(?i)\W*(the |our |current |confirmed |living )?(players?|player ?list|sign(ed)?[ -]?ups?( list)?|roster|names?"
    r"|passengers?( list)?|participants|cast)( so far)?\W*(\(.*\)|\d+ ?/ ?\d+)?\W*"
)
OTHER_PEOPLE = re.compile(
    r"(?i)\W*(the )?(reserves?|subs?|substitutes?|replacements?|back[ -]?ups?|stand-?bys?|alternates?|wait(ing)? ?list"
    r"|spectators?|spec|observers?|(co-?)?(hosts?|mods?|moderators?|gms?)|withdrawn|dropped out|rules|roles|setup)"
    r"( list| players)?\W*(\(.*\)\W*)?(:.*)?"
)
# In the heading of a second list, these words say whether it has more players.
NOT_PLAYING = re.compile(
    r"(?i)\b(if|in case|maybes?|interested|drop\w*|reserves?|subs?|substitut\w+|replace\w*|back[ -]?ups?|wait\w*"
    r"|spec|spectat\w+|hosts?|mods?|dead|graveyard|out|banned|rules?|roles?|setup|notes?|prizes?|schedule|how|faq)\b"
)
GROUP = re.compile(r"(?i)\b(team|house|tribe|group|table|clan|crew|squad|players|newbies|newcomers|veterans)\b")
# As in "Theme: Harbour lights".
LABELLED = re.compile(r"[^\W\d_][\w '’-]{0,30}[:：] (?![/!]).+")
HEADING = re.compile(r".*[:：]|#+ .*")
OPEN_SLOT = re.compile(
    r"(?i)\W*(open|empty|vacant|free|available|reserved|tb[adc]|you|your name here|none yet)( s[lp]ot| seat)?\W*"
    r"|[-–—_?.…\s]*"
)
CHARACTER = re.compile(
    r"(?P<name>.+?)(?:,| [-–—])? \(?(?:(?:playing |plays )?as|[Pp]laying|plays|[Cc]haracter:) "
    r"[\"“]?(?P<character>(?:the )?[^\W\d_a-z][^()\"”]*?)(?:[\"”]\)?|\)|(?= \(| [-–—] |,|$))(?P<rest>.*)"
)
RESERVE = re.compile(r"(?i)\b(reserve|sub(stitute)?|back[ -]?up|spectat\w+|dropped|withdr\w+)\b|/out\b")
SEVERAL_CELLS = re.compile(r"[,;] ?\w|\S\t+\S")
MOST_WORDS_IN_A_NAME = 7
MOST_WORDS_WITH_NO_BULLET = 3
MOST_WORDS_IN_A_TITLE = 4


@dataclass
class Listed:
    # Each name, with the character that it plays, if any.
    players: list[tuple[str, str]] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)


def read(written: list[str], source: str) -> Listed:
    lines = signup_lines.read(written)
    bullets = len([line for line in lines if line.has_a_bullet])
    is_bulleted = bullets >= FEWEST_BULLETS or bullets > len(lines) / 2
    first = _first_line(lines, is_bulleted)
    found = Listed(notes=[notes.TakenAsTitle(line.text) for line in lines[:first]])
    first_heading = lines[first - 1].text if first else ""
    has_few_labels = len([line for line in lines if LABELLED.fullmatch(line.text)]) <= len(lines) / 2
    is_another_list = False
    for place in range(first, len(lines)):
        line = lines[place]
        if _may_be_a_heading(line, is_bulleted) and (PLAYERS.fullmatch(line.text) or OTHER_PEOPLE.fullmatch(line.text)):
            is_another_list = not PLAYERS.fullmatch(line.text) and (is_another_list or _heads_a_list(line))
            found.notes.append(notes.LineSkipped(line.text, Skipped.HEADING))
        elif is_bulleted and _heads_a_group(lines, place, first_heading):
            is_another_list = not _is_more_players(line.text, first_heading)
            found.notes.append(notes.LineSkipped(line.text, Skipped.HEADING))
        elif has_few_labels and not line.has_a_bullet and LABELLED.fullmatch(line.text):
            found.notes.append(notes.LineSkipped(line.text, Skipped.PROSE))
        elif why := _why_skipped(line, is_bulleted, is_another_list):
            found.notes.append(notes.LineSkipped(line.text or line.number, why))
        else:
            _add(found, line.text, source)
    return found


def _first_line(lines: list[Line], is_bulleted: bool) -> int:
    """The one under a heading such as "Players", or else the first with a bullet."""
    headings = [place for place, line in enumerate(lines) if not line.has_a_bullet and PLAYERS.fullmatch(line.text)]
    has_a_heading = bool(headings) and (is_bulleted or headings[0] == 0 or ":" in lines[headings[0]].text)
    first = headings[0] + 1 if has_a_heading else 0
    if is_bulleted:
        return next((place for place in range(first, len(lines)) if lines[place].has_a_bullet), first)
    while first < len(lines) and HEADING.fullmatch(lines[first].text):
        first += 1
    return first


def _may_be_a_heading(line: Line, is_bulleted: bool) -> bool:
    """In a list of bare names, a player may be called Spec or Host."""
    return not line.has_a_bullet and (is_bulleted or ":" in line.text or line.text.lower().endswith("s"))


def _heads_a_list(line: Line) -> bool:
    """Unlike "Reserves: Sam", which is the whole of its list."""
    return not line.text.partition(":")[2].strip()


def _heads_a_group(lines: list[Line], place: int, first_heading: str) -> bool:
    """It stands above a list that starts again from 1, or is worded as the first list's heading was."""
    line, below = lines[place], lines[place + 1 : place + 2]
    if line.has_a_bullet or not below or not below[0].has_a_bullet:
        return False
    return below[0].number == "1" or _are_alike(line.text, first_heading)


def _are_alike(heading: str, other: str) -> bool:
    """As "House Gull" and "House Tern" are."""
    words, others = heading.lower().split(), other.lower().split()
    return len(words) > 1 and len(others) > 1 and (words[0] == others[0] or words[-1] == others[-1])


def _is_more_players(heading: str, first_heading: str) -> bool:
    if NOT_PLAYING.search(heading):
        return False
    return GROUP.search(heading) is not None or (_is_a_title(heading) and _is_a_title(first_heading))


def _is_a_title(text: str) -> bool:
    """A few words that may name a team."""
    is_short = 0 < len(REMARK.sub("", text).split()) <= MOST_WORDS_IN_A_TITLE
    return is_short and not (PLAYERS.fullmatch(text) or LABELLED.fullmatch(text))


def _why_skipped(line: Line, is_bulleted: bool, is_another_list: bool) -> Skipped | None:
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
