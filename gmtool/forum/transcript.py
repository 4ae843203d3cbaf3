"""Posts typed or exported as text: `#12 Name: ...`, `Name: ...`, or Discourse's /raw/ form."""

import re
from collections.abc import Collection

from gmtool.forum import bbcode, markdown
from gmtool.forum.multiquote import fill
from gmtool.forum.posts import CODE, QUOTE, Body, RawPost, TooMuch, post_number
from gmtool.text import account, tidy

NUMBERED = re.compile(r"^[^\S\n]{0,8}#[^\S\n]?(\d[\d,.]{0,15})[^\S\n]+(?=[^\n]{1,80}[:：])", re.MULTILINE)
LINE = re.compile(r"^[^\S\n]{0,8}(?=[^\n]{1,80}[:：])", re.MULTILINE)
RAW = re.compile(r"(?:\A\s*|\n-{25}\n\n)([^\n|]{1,80}) \| \d{4}-\d\d-\d\d [\d:]{8} UTC \| #(\d{1,9})\n")
NOT_A_NAME = re.compile(
    r"(?i)\b(un)?vot|^(reason|edit|ebwop|ps|p\.s\.|pps|note|also|so|fos|hos|mod|tl;dr|update|re|anyway|and|but)$"
)
IN_QUOTE = "its heading lies inside another post's quote, so another player may have typed it"


def read(text: str, known: Collection[str]) -> list[RawPost]:
    """Empty if the text is no transcript. With no `known` names, any short one begins a post."""
    if RAW.match(text):
        return _raw(text)
    accounts = {account(name) for name in known}
    covered = _covered(text)
    numbered = any(not covered[found.start()] for found in NUMBERED.finditer(text))
    heads: list[tuple[int, int, RawPost]] = []
    for found in (NUMBERED if numbered else LINE).finditer(text):
        line = text[found.end() : found.end() + 400].partition("\n")[0]
        colons = [colon.start() for colon in re.finditer("[:：]", line[:81])]
        cut = next((at for at in colons if account(line[:at].removeprefix("@")) in accounts), None)
        if cut is None and not numbered and not _is_stranger(line[: colons[0]], line[colons[0] :], bool(accounts)):
            continue
        cut = colons[0] if cut is None else cut
        post = RawPost(tidy(line[:cut]).removeprefix("@"), Body(), post_number(found[1]) if numbered else None)
        if covered[found.start()]:
            if not heads or (post.number or 0) <= (heads[-1][2].number or 0):
                continue
            post.suspect = IN_QUOTE
        heads.append((found.start(), found.end() + cut + 1, post))
    if not heads or not (numbered or not accounts or any(account(post.author) in accounts for *_, post in heads)):
        return []
    ends = [start for start, *_ in heads[1:]] + [len(text)]
    posts = [fill(post, text[at:end].lstrip(" ")) for (_, at, post), end in zip(heads, ends, strict=True)]
    above = text[: heads[0][0]]
    orphan = fill(RawPost("", Body(), suspect="it stands above the first heading, so its author is unknown"), above)
    return [orphan, *posts] if above.strip() else posts


def _is_stranger(name: str, rest: str, cautious: bool) -> bool:
    """A vote under an unknown name must not be credited to the post above it."""
    shaped = re.fullmatch(r"@?\w[\w.'’-]*( [\w.'’-]+){0,2}", name) and not NOT_A_NAME.search(name)
    sentence = " " in name and not name.istitle()
    return bool(shaped) and (not cautious or (not sentence and bool(re.search(r"(?i)\[(b|v|vote)\]|\*\*", rest))))


def _covered(text: str) -> bytearray:
    """Which characters lie in a quote or in code."""
    covered, done = bytearray(len(text) + 1), 0
    for tag in bbcode.tags(text):
        if tag.partner and not tag.closes and tag.start >= done and bbcode.STYLES.get(tag.name) in (QUOTE, CODE):
            done = tag.partner.start
            covered[tag.end : done] = b"\1" * (done - tag.end)
    return covered


def _raw(text: str) -> list[RawPost]:
    heads = list(RAW.finditer(text))
    numbers = [-1, *(int(head[2]) for head in heads), 10**9]
    posts = []
    for at, head in enumerate(heads):
        end = heads[at + 1].start() if at + 1 < len(heads) else len(text)
        post = RawPost(tidy(head[1]), Body(), int(head[2]))
        if not numbers[at] < numbers[at + 1] < numbers[at + 2]:
            post.suspect = "its number is out of order, so another player may have typed its heading"
        try:
            post.body = markdown.read(text[head.end() : end].rstrip().removesuffix("-" * 25), strict=True)
        except TooMuch as excess:
            post.unread = str(excess)
        posts.append(post)
    return posts
