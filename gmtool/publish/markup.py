"""gmtool's own markup, in which posts and PMs are kept: five tags, and brackets around players' text."""

import re

from markupsafe import Markup

# Around a value that must come out as text, whatever it holds.
OPEN, CLOSE = "⟦", "⟧"
TOKEN = re.compile(
    r"⟦(?P<literal>[^⟧]*)⟧|\[(?P<slash>/?)(?P<tag>b|i|url|spoiler|tint)(?:=(?P<option>(?:⟦[^⟧]*⟧|[^\]\n])*))?\]"
)
ANY_TAG = re.compile(r"(?is)\[img[^\]]*\].*?\[/img\]|\[/?[a-z*]+(?:=[^\]\n]*)?\]")
# What a forum would turn into a tag, a mention, a smiley or a symbol.
ACTIVE = re.compile(r"[\[@]|[:;](?=[^\s\d/])|\((?=(?i:c|r|tm)\))|&(?=#?\w+;)|8(?=-?\))")
ORDINARY = re.compile(r"(?!\d+\.\s)(?:[^\W_]|[ ,.'’\"]|(?<=\w)[-:;](?=[\w ]))*")


def literal(text: str) -> str:
    text = text.replace(OPEN, "[").replace(CLOSE, "]")
    if ORDINARY.fullmatch(text) and not ACTIVE.search(text):
        return text
    return "\n".join(OPEN + line + CLOSE for line in text.split("\n"))


def gms_own(text: str) -> Markup:
    """A template leaves it as it is, so that the GM's markup reaches the forum."""
    return Markup(text)


def as_prose(text: str) -> str:
    """The GM's own words, for a page that shows no forum's markup."""
    return ANY_TAG.sub("", text).strip()


def as_read(text: str) -> str:
    """Without its tags."""
    return TOKEN.sub(lambda token: token["literal"] or "", text)
