"""Turns gmtool's own markup into a forum's, keeping players' text as text."""

import html
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import tomli

from gmtool.errors import Refusal, suggest
from gmtool.text import fold

# Around a value that must come out as text, whatever it holds.
OPEN, CLOSE = "⟦", "⟧"
TOKEN = re.compile(r"⟦([^⟧]*)⟧|\[(/?)(b|i|url|spoiler)(?:=((?:⟦[^⟧]*⟧|[^\]\n])*))?\]")
UNSEEN = "\u200b"
FAMILIES = {
    "bbcode": {"b": ["[b]", "[/b]"], "i": ["[i]", "[/i]"], "url": ["[url={}]", "[/url]"], "spoiler": ["[b]{}[/b]", ""]},
    "markdown": {"b": ["**", "**"], "i": ["*", "*"], "url": ["[", "]({})"], "spoiler": ["**{}**", ""]},
    "text": {"spoiler": ["{}", ""]},
    "html": {
        "b": ["<b>", "</b>"],
        "i": ["<i>", "</i>"],
        "url": ['<a href="{}" rel="noreferrer">', "</a>"],
        "spoiler": ["<b>{}</b>", ""],
    },
}
# What a forum would turn into a tag, a mention, a smiley or a symbol.
ACTIVE = re.compile(r"[\[@]|[:;](?=[^\s\d/])|\((?=(?i:c|r|tm)\))|&(?=#?\w+;)|8(?=-?\))")


def literal(text: str) -> str:
    text = text.replace(OPEN, "[").replace(CLOSE, "]")
    harmless = re.fullmatch(r"(?!\d+\.\s)(?:[^\W_]|[ ,.'’\"]|(?<=\w)[-:;](?=[\w ]))*", text) and not ACTIVE.search(text)
    return text if harmless else "\n".join(OPEN + line + CLOSE for line in text.split("\n"))


@dataclass(frozen=True)
class Dialect:
    family: str
    most: int = 0
    most_in_pm: int = 0
    counts_bytes: bool = False
    literal: str = ""
    guarded: bool = False
    line_break: str = "\n"
    also: list[str] = field(default_factory=list)
    tags: dict[str, list[str]] = field(default_factory=dict)

    def write(self, text: str) -> str:
        tags, options = FAMILIES[self.family] | self.tags, dict[str, str]()
        pieces: list[str] = []
        done = 0
        for token in TOKEN.finditer(text):
            pieces.append(self._own(text[done : token.start()]))
            done, name = token.end(), token[3]
            if name is None:
                pieces.append(self._escape(token[1]))
                continue
            if not token[2]:
                options[name] = self._option(name, re.sub(f"[{OPEN}{CLOSE}]", "", token[4] or ""))
            pieces.append(tags.get(name, ["", ""])[bool(token[2])].replace("{}", options.get(name, "")))
        written = re.sub(r"\n{3,}", "\n\n", "".join(pieces) + self._own(text[done:])).strip("\n")
        lines = r"\n" if self.family == "html" else r"(?<=[^\n])\n(?=[^\n])"
        return re.sub(lines, self.line_break, written)

    def _own(self, text: str) -> str:
        return html.escape(text, quote=False) if self.family == "html" else text

    def _option(self, tag: str, option: str) -> str:
        if tag == "url":
            safe = re.sub(r"""[\s"'<>()\[\]]""", lambda found: f"%{ord(found[0]):02X}", option)
            option = safe if re.match("https?://", safe) else ""
        else:
            option = re.sub(r'["\[\]]', "", option) or "Spoiler"
        return html.escape(option) if self.family == "html" else option

    def _escape(self, text: str) -> str:
        if self.family == "html":
            return html.escape(text)
        if self.family == "markdown":
            return "".join(map(_markdown, re.split(r"(\S*@\S+)", text)))
        if self.family == "text" and not self.guarded:
            return text
        # The unseen space also keeps a name from closing the literal tag.
        spaced = ACTIVE.sub(rf"\g<0>{UNSEEN}", text)
        return f"[{self.literal}]{spaced}[/{self.literal}]" if self.literal and spaced != text else spaced

    def parts(self, text: str, most: int = 0, pm: bool = False) -> list[str]:
        """The text in as many posts as the forum's limit needs, cut between lines."""
        most = most or (pm and self.most_in_pm) or self.most
        if not most or self._size(self.write(text)) <= most:
            return [self.write(text)]
        parts: list[str] = []
        lines: list[str] = []
        spoiler = ""
        for line in (piece for whole in text.split("\n") for piece in self._fitted(whole, most)):
            opens = re.search(r"\[spoiler(=[^\n]*)?\]", line)
            after = "" if "[/spoiler]" in line else opens[0] if opens else spoiler
            if lines and self._size(self.write("\n".join([*lines, line, "[/spoiler]" * bool(after)]))) > most:
                parts.append(self.write("\n".join([*lines, "[/spoiler]" * bool(spoiler)])))
                lines = [spoiler]
            lines.append(line)
            spoiler = after
        return [part for part in (*parts, self.write("\n".join(lines))) if part]

    def _fitted(self, line: str, most: int) -> list[str]:
        """A line that alone is over the limit is cut between words, outside any tag."""
        if self._size(self.write(line)) <= most:
            return [line]
        pieces = [""]
        for word in re.findall(r"(?:\[(?:b|i)\].*?\[/(?:b|i)\]|\[url.*?\[/url\]|⟦.*?⟧|\S)+\s*", line):
            if pieces[-1] and self._size(self.write(pieces[-1] + word)) > most * 0.9:
                pieces.append("")
            pieces[-1] += word
        return pieces

    def _size(self, text: str) -> int:
        # Browsers send each line break as two characters.
        return (len(text.encode()) if self.counts_bytes else len(text)) + text.count("\n")


def _markdown(text: str) -> str:
    if re.fullmatch(r"\S*@\S+", text):
        # Only a code span is known to stop a mention.
        fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
        return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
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
    raise Refusal(f'There is no forum called "{name}".', suggest(name, all_dialects()))
