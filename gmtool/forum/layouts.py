"""Where each forum engine keeps the parts of a post. The selectors are data, and a GM can add more."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from gmtool import limits
from gmtool.errors import Refusal
from gmtool.records import Faults, Record, build, parse_toml
from gmtool.text import decode, read_bytes

OWN_FILE = Path("forums.toml")
BUNDLED = Path(__file__).with_name("forums.toml")


@dataclass(frozen=True, kw_only=True)
class Layout(Record):
    post: str
    body: str
    author: str
    number: str = ""
    id: str = ""
    link: str = ""
    time: str = ""
    edited: str = ""
    quote: str = ""
    code: str = ""
    spoiler: str = ""
    bold: str = ""
    skip: str = ""
    next: str = ""


@dataclass(frozen=True, kw_only=True)
class Layouts(Record):
    forums: dict[str, Layout] = field(default_factory=dict)
    classes: dict[str, tuple[str, ...]] = field(default_factory=dict)


def _load(text: str, path: Path) -> Layouts:
    try:
        return build(Layouts, parse_toml(text, str(path)))
    except Faults as faults:
        raise Refusal(f"{path}: {faults}", "docs/forums.md lists the keys.") from None


@cache
def bundled() -> Layouts:
    return _load(BUNDLED.read_text(encoding="utf-8"), BUNDLED)


def own() -> dict[str, Layout]:
    return _load(decode(read_bytes(OWN_FILE, limits.SMALL_FILE_BYTES)), OWN_FILE).forums if OWN_FILE.is_file() else {}
