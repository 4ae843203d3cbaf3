"""Where each forum engine keeps the parts of a post. The selectors are data, and a GM can add more."""

from dataclasses import field
from functools import cache
from pathlib import Path

from gmtool.errors import Fault, Faults, Refusal
from gmtool.files import read_small_text
from gmtool.messages import Audience, Message
from gmtool.records import build, parse_toml
from gmtool.values import Value

OWN_FILE = Path("forums.toml")
BUNDLED = Path(__file__).with_name("forums.toml")


class Layout(Value):
    post: str
    body: str
    author: str
    heading: str = ""
    rule: str = ""
    number: str = ""
    id: str = ""
    link: str = ""
    time: str = ""
    edited: str = ""
    deleted: str = ""
    quote: str = ""
    code: str = ""
    spoiler: str = ""
    bold: str = ""
    skip: str = ""
    seam: str = ""
    next: str = ""
    page: str = ""
    pages: str = ""
    thread: str = ""
    inbox: str = ""

    def style_selectors(self) -> dict[str, str]:
        every = {"quote": self.quote, "code": self.code, "spoiler": self.spoiler, "bold": self.bold, "skip": self.skip}
        return {kind: selector for kind, selector in every.items() if selector}


class Layouts(Value):
    forums: dict[str, Layout] = field(default_factory=dict)
    classes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    smilies: dict[str, str] = field(default_factory=dict)


class FaultyLayouts(Refusal):
    path: str
    faults: list[Fault]

    def message(self, to: Audience) -> Message:
        return Message(
            f"{self.path}: {Faults(self.faults).as_a_fault()}", "The manual's page on forums lists the keys."
        )


def _load(text: str, path: Path) -> Layouts:
    try:
        return build(Layouts, parse_toml(text, str(path)))
    except Faults as error:
        raise FaultyLayouts(str(path), error.faults) from None


@cache
def bundled() -> Layouts:
    return _load(BUNDLED.read_text(encoding="utf-8"), BUNDLED)


def own() -> dict[str, Layout]:
    return _load(read_small_text(OWN_FILE), OWN_FILE).forums if OWN_FILE.is_file() else {}
