"""Turns gmtool's own markup into a forum's, keeping players' text as text."""

import html
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import tomli

from gmtool.errors import NoSuch, Thing
from gmtool.forum.markup import splitting
from gmtool.publish.markup import ACTIVE, CLOSE, OPEN, TOKEN
from gmtool.text import fold

DEFAULT = "phpbb"
UNSEEN = "\u200b"
# Each tag's opening and closing. {} is the link's address, the spoiler's title or the colour.
FAMILIES = {
    "bbcode": {
        "b": ["[b]", "[/b]"],
        "i": ["[i]", "[/i]"],
        "url": ["[url={}]", "[/url]"],
        "spoiler": ["[b]{}[/b]", ""],
        "tint": ["[color={}]", "[/color]"],
    },
    "markdown": {"b": ["**", "**"], "i": ["*", "*"], "url": ["[", "]({})"], "spoiler": ["**{}**", ""]},
    "text": {"spoiler": ["{}", ""]},
    "html": {
        "b": ["<b>", "</b>"],
        "i": ["<i>", "</i>"],
        "url": ['<a href="{}" rel="noreferrer">', "</a>"],
        "spoiler": ["<b>{}</b>", ""],
        "tint": ['<font color="{}">', "</font>"],
    },
}
# A GM's own BBCode, as a page shows it. A picture becomes a link, so that no page fetches it.
GMS_TAGS = {
    r"\[(/?[us])\]": r"<\1>",
    r"\[color=(#?\w+)\]": r'<font color="\1">',
    r"\[/color\]": "</font>",
    r"\[img\](https?://[^\s\[\]\"']+)\[/img\]": r'<a href="\1" rel="noreferrer">\1</a>',
}


@dataclass(frozen=True)
class Dialect:
    family: str
    # The longest post and PM, or 0.
    most: int = 0
    most_in_pm: int = 0
    counts_bytes: bool = False
    # It counts the text as it is once " & < and > have been escaped for HTML.
    counts_escaped: bool = False
    # The forum's tag for text that is not to be parsed.
    literal: str = ""
    # A zero-width space would show there, so the literal tag has to do alone.
    spoils_unseen: bool = False
    # Those that gmtool's own text can hold by chance.
    smilies: list[str] = field(default_factory=list)
    # Plain text that the forum's editor may still turn into tags.
    guarded: bool = False
    line_break: str = "\n"
    # Other names for the forum.
    also: list[str] = field(default_factory=list)
    tags: dict[str, list[str]] = field(default_factory=dict)

    def write(self, text: str) -> str:
        tags = FAMILIES[self.family] | self.tags
        options: dict[str, str] = {}
        pieces: list[str] = []
        done = 0
        for token in TOKEN.finditer(text):
            pieces.append(self._own(text[done : token.start()]))
            done, tag = token.end(), token["tag"]
            if tag is None:
                pieces.append(self._escape(token["literal"]))
                continue
            opening, closing = tags.get(tag, ["", ""])
            if token["slash"]:
                pieces.append(closing.replace("{}", options.get(tag, "")))
            else:
                options[tag] = self._option(tag, token["option"] or "")
                pieces.append(opening.replace("{}", options[tag]))
        pieces.append(self._own(text[done:]))
        written = re.sub(r"\n{3,}", "\n\n", "".join(pieces)).strip("\n")
        breaks = r"\n" if self.family == "html" else r"(?<=[^\n])\n(?=[^\n])"
        return re.sub(breaks, self.line_break, written)

    def _own(self, text: str) -> str:
        if self.family == "html":
            return _with_the_gms_tags(html.escape(text, quote=False))
        for smiley in self.smilies:
            text = re.sub(rf"(?<![\w#]){re.escape(smiley)}", self._in_literal_tag(smiley), text)
        return text

    def _in_literal_tag(self, text: str) -> str:
        """A closing tag in the text is cut in two, so that it closes nothing."""
        pieces = re.split(rf"(?i)(?<=\[)(?=/{self.literal})", text)
        return "".join(f"[{self.literal}]{piece}[/{self.literal}]" for piece in pieces)

    def _option(self, tag: str, written: str) -> str:
        option = written.replace(OPEN, "").replace(CLOSE, "")
        if tag == "url":
            safe = re.sub(r"""[\s"'<>()\[\]]""", lambda found: f"%{ord(found[0]):02X}", option)
            option = safe if re.match("https?://", safe) else ""
        elif tag == "tint":
            option = re.sub(r"[^#\w]", "", option)
        else:
            option = re.sub(r'["\[\]]', "", option) or "Spoiler"
        return html.escape(option) if self.family == "html" else option

    def _escape(self, text: str) -> str:
        if self.family == "html":
            return html.escape(text)
        if self.family == "markdown":
            return "".join(map(_escape_markdown, re.split(r"(\S*@\S+)", text)))
        if self.family == "text" and not self.guarded:
            return text
        if not ACTIVE.search(text):
            return text
        if not self.spoils_unseen:
            text = ACTIVE.sub(rf"\g<0>{UNSEEN}", text)
        return self._in_literal_tag(text) if self.literal else text

    def limit(self, pm: bool) -> int:
        return self.most_in_pm if pm and self.most_in_pm else self.most

    def parts(self, text: str, most: int = 0, pm: bool = False) -> list[str]:
        """The text in as many posts as the forum's limit needs, cut between lines. A spoiler is opened anew in each."""
        most = most or self.limit(pm)
        if not most or self._size(text) <= most:
            return [self.write(text)]
        parts = splitting.split(text, most, self._size)
        return [written for written in map(self.write, parts) if written]

    def _size(self, text: str) -> int:
        """As the forum will count it. Browsers send each line break as two characters."""
        written = self.write(text).replace("\n", "\r\n")
        if self.counts_escaped:
            written = html.escape(written, quote=False).replace('"', "&quot;")
        return len(written.encode()) if self.counts_bytes else len(written)


def _with_the_gms_tags(escaped: str) -> str:
    for tag, as_html in GMS_TAGS.items():
        escaped = re.sub(tag, as_html, escaped, flags=re.IGNORECASE)
    return escaped


def _escape_markdown(text: str) -> str:
    if re.fullmatch(r"\S*@\S+", text):
        # Only a code span is known to stop a mention.
        if "`" not in text:
            return f"`{text}`"
        fence = max(re.findall("`+", text), key=len) + "`"
        return f"{fence} {text} {fence}"
    escaped = re.sub(r"[\\`*_\[\]<>~|&]|^[#+=-]|:(?=\w+:)", r"\\\g<0>", text)
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", escaped)


@cache
def all_dialects() -> dict[str, Dialect]:
    table = tomli.loads(Path(__file__).with_name("dialects.toml").read_text(encoding="utf-8"))
    return {name: Dialect(**keys) for name, keys in table.items()}


def find(name: str) -> str:
    for key, dialect in all_dialects().items():
        if fold(name) in (key, *dialect.also):
            return key
    raise NoSuch(Thing.FORUM, name, list(all_dialects()))
