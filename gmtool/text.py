"""Text as people type it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

ACTIVE_IN_DOUBLE_QUOTES = set('"$`!\\')

# Control characters, invisible marks and lone surrogates. Joiners stay: some scripts spell with them.
INVISIBLE_CHARACTERS = "\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff"
INVISIBLE = re.compile(f"[{INVISIBLE_CHARACTERS}]")
# Hangul's fillers and the empty Braille cell. Unicode calls them letters or symbols.
BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
ACCENTS = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")
UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def clean(text: str) -> str:
    """Drops whatever could steer a terminal or hide inside a word."""
    return text if text.isprintable() else INVISIBLE.sub("", COLOUR_CODE.sub("", text))


def tidy(text: str) -> str:
    """One clean line with single spaces."""
    return " ".join(clean(text).split())


def looks_blank(text: str) -> bool:
    return all(unicodedata.category(character)[0] in "CMZ" or character in BLANK_LETTERS for character in text)


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """What is left of a name without its case, accents, spaces and punctuation."""
    plain = ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(UNACCENTED)
    letters = "".join(c for c in plain if unicodedata.category(c)[0] in "LNM")
    return letters or "".join(plain.split())


@lru_cache(maxsize=8192)
def account(name: str) -> str:
    """A name as forums tell accounts apart. Stricter than `fold`, so that "Bob." cannot vote as Bob."""
    return tidy(unicodedata.normalize("NFKC", name).replace("’", "'")).casefold().removeprefix("@")


def is_among(name: str, names: Iterable[str]) -> bool:
    """Whether one of the names is the same forum account."""
    return any(account(name) == account(other) for other in names)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listing(names: Iterable[str], last: str = "and") -> str:
    every = list(names)
    if not every:
        return "nobody"
    if len(every) == 1:
        return every[0]
    return f"{', '.join(every[:-1])} {last} {every[-1]}"


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def sentences(*parts: str) -> str:
    """Joins those that are not empty."""
    return " ".join(part for part in parts if part)


def without_repeats(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))


def closest(word: str, choices: Iterable[str], likeness: float = 0.6) -> str:
    """The choice that a word may be a misspelling of, if any."""
    from difflib import get_close_matches

    found = get_close_matches(word.lower(), list(choices), n=1, cutoff=likeness)
    return found[0] if found else ""


def for_a_shell(name: str) -> str:
    """A name as it must be typed, in the quotes that most shells take."""
    if name.replace("_", "").replace("-", "").isalnum():
        return name
    if not ACTIVE_IN_DOUBLE_QUOTES.isdisjoint(name) and "'" not in name:
        return f"'{name}'"
    return '"' + name.replace('"', "") + '"'


def the(name: str, article: str = "the") -> str:
    """A name that has its own "The" gets no second one."""
    return name if name.lower().startswith("the ") else f"{article} {name}"


def so_many(count: int, item: str) -> str:
    """An item's name is the GM's, so it is never made plural."""
    return item if count == 1 else f"{count} {item}"
