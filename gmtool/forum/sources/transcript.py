"""Posts typed or exported as text: `#12 Name: ...`, `Name: ...`, or Discourse's /raw/ form."""

import re
from collections.abc import Collection
from typing import NamedTuple

from rapidfuzz.distance import OSA

from gmtool.engine.journal.reasons import Flaw
from gmtool.forum.markup import bbcode, markdown
from gmtool.forum.posts import RawPost
from gmtool.language.numbers import post_number
from gmtool.language.styled import CODE, QUOTE
from gmtool.text import account, fold, tidy

LONGEST_NAME = 80
SHORTEST_PART = 3
LOOK_AHEAD = 400
NAME_AHEAD = rf"(?=[^\n]{{1,{LONGEST_NAME}}}[:：])"
NUMBERED = re.compile(r"(?m)^[^\S\n]{0,8}#[^\S\n]?(?P<number>\d[\d,.]{0,15})[^\S\n]+" + NAME_AHEAD)
RUN_ON = re.compile(r"(?<=[^\s(\"“])#(?P<number>\d{1,9}) " + NAME_AHEAD)
UNNUMBERED = re.compile(r"(?m)^[^\S\n]{0,8}" + NAME_AHEAD)
RAW_RULE = "-" * 25
RAW = re.compile(
    rf"(?:\A\s*|\n{RAW_RULE}\n\n)"
    r"(?P<author>[^\n|]{1,80}) \| \d{4}-\d\d-\d\d [\d:]{8} UTC \| #(?P<number>\d{1,9})\n"
)
LIKE_A_NAME = re.compile(r"@?\w[\w.'’-]*( [\w.'’-]+){0,2}")
NOT_A_NAME = re.compile(
    r"(?i)\b(un)?vot|^(reason|edit|ebwop|ps|p\.s\.|pps|note|also|so|fos|hos|mod|tl;dr|update|re|anyway|and|but)$"
)
LABELS_AN_ORDER = re.compile(r"(?i)\b(orders?|actions?|targets?|choice|answer|correction|(to)?night|n\d+)\b")
HAS_BOLD = re.compile(r"(?i)\[(b|v|vote)\]|\*\*")


class _Heading(NamedTuple):
    start: int
    end: int
    post: RawPost


def read(text: str, known: Collection[str], verbs: Collection[str] = ()) -> list[RawPost]:
    """Empty if the text is no transcript. With no `known` names, any short one begins a post."""
    if RAW.match(text):
        return _raw(text)
    accounts = {_loosely(name) for name in known}
    covered = _covered(text)
    is_numbered = any(not covered[line.start()] for line in NUMBERED.finditer(text))
    headings: list[_Heading] = []
    for line in (NUMBERED if is_numbered else UNNUMBERED).finditer(text):
        heading = _heading(line, accounts, is_numbered, verbs)
        if not heading:
            continue
        if covered[line.start()]:
            comes_next = headings and (heading.post.number or 0) > (headings[-1].post.number or 0)
            if not comes_next:
                continue
            heading.post.suspect = Flaw.HEADING_IN_QUOTE
        headings.append(heading)
    names_a_player = any(_loosely(heading.post.author) in accounts for heading in headings)
    if not headings or (accounts and not (is_numbered or verbs or names_a_player)):
        return []
    return _posts(text, _with_those_run_on(text, headings, accounts) if is_numbered else headings)


def _with_those_run_on(text: str, headings: list[_Heading], accounts: set[str]) -> list[_Heading]:
    """Where two pastes were joined with no line break, the second's first post must not pass for the one above."""
    found, numbers = [], {heading.post.number for heading in headings}
    ends = [heading.start for heading in headings[1:]] + [len(text)]
    for above, end in zip(headings, ends, strict=True):
        found.append(above)
        following = (above.post.number or 0) + 1
        if following in numbers:
            continue
        start = next((each for each in RUN_ON.finditer(text, above.end, end) if int(each["number"]) == following), None)
        heading = _heading(start, accounts, is_numbered=True, verbs=()) if start else None
        if heading and _loosely(heading.post.author) in accounts:
            heading.post.suspect = Flaw.HEADING_RUNS_ON
            found.append(heading)
    return found


def _loosely(name: str) -> str:
    """`a b` may not be the player `a_b`, but it does begin a post."""
    return account(name.replace("_", " "))


def _heading(start: re.Match[str], accounts: set[str], is_numbered: bool, verbs: Collection[str]) -> _Heading | None:
    line = start.string[start.end() : start.end() + LOOK_AHEAD].partition("\n")[0]
    colons = [colon.start() for colon in re.finditer("[:：]", line[: LONGEST_NAME + 1])]
    # A name may have a colon in it.
    after_a_player = [colon for colon in colons if _loosely(line[:colon]) in accounts]
    colon = after_a_player[0] if after_a_player else colons[0]
    name, rest = line[:colon], line[colon:]
    if not (after_a_player or is_numbered or _is_stranger(name, rest, verbs, accounts)):
        return None
    number = post_number(start["number"]) if is_numbered else None
    return _Heading(start.start(), start.end() + colon + 1, RawPost(tidy(name).removeprefix("@"), number))


def _is_stranger(name: str, rest: str, verbs: Collection[str], accounts: set[str]) -> bool:
    """A vote or an order under an unknown name must not be credited to the post above it."""
    if not LIKE_A_NAME.fullmatch(name) or NOT_A_NAME.search(name):
        return False
    if not accounts:
        return True
    is_a_sentence = " " in name and not name.istitle()
    if is_a_sentence:
        return False
    if verbs and (name.lower() in verbs or LABELS_AN_ORDER.search(name)):
        return False
    if verbs and any(_may_stand_for(name, known) for known in accounts):
        return True
    has_an_order = any(word in verbs or word == "pass" for word in re.findall(r"\w+", rest.lower()))
    return has_an_order or HAS_BOLD.search(rest) is not None


def _may_stand_for(name: str, known: str) -> bool:
    """With a slip, with no accents, or shortened."""
    if OSA.distance(fold(name), fold(known), score_cutoff=1) <= 1:
        return True
    return len(name) >= SHORTEST_PART and any(fold(part).startswith(fold(name)) for part in (known, *known.split()))


def _posts(text: str, headings: list[_Heading]) -> list[RawPost]:
    posts = []
    above = text[: headings[0].start]
    if above.strip():
        posts.append(RawPost("", suspect=Flaw.ABOVE_FIRST_HEADING))
        posts[0].read(markdown.read, above)
    ends = [heading.start for heading in headings[1:]] + [len(text)]
    for heading, end in zip(headings, ends, strict=True):
        heading.post.read(markdown.read, text[heading.end : end].lstrip(" "))
        posts.append(heading.post)
    return posts


def _covered(text: str) -> bytearray:
    """Which characters lie in a quote or in code."""
    covered, done = bytearray(len(text) + 1), 0
    for tag in bbcode.tags(text):
        if tag.partner and not tag.closes and tag.start >= done and bbcode.STYLES.get(tag.name) in (QUOTE, CODE):
            done = tag.partner.start
            covered[tag.end : done] = b"\1" * (done - tag.end)
    return covered


def _raw(text: str) -> list[RawPost]:
    headings = list(RAW.finditer(text))
    numbers = [int(heading["number"]) for heading in headings]
    ends = [heading.start() for heading in headings[1:]] + [len(text)]
    posts = []
    for place, (heading, number, end) in enumerate(zip(headings, numbers, ends, strict=True)):
        post = RawPost(tidy(heading["author"]), number)
        follows_a_higher = place > 0 and numbers[place - 1] >= number
        precedes_a_lower = place + 1 < len(numbers) and numbers[place + 1] <= number
        if follows_a_higher or precedes_a_lower:
            post.suspect = Flaw.NUMBER_OUT_OF_ORDER
        post.read(markdown.read_strictly, text[heading.end() : end].rstrip().removesuffix(RAW_RULE))
        posts.append(post)
    return posts
