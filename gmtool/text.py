"""Text as people save and type it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from gmtool.errors import Refusal

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5"] + [
    f"cp{page}" for page in (874, 932, 949, 1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257)
]
# Control characters, invisible marks and lone surrogates. Joiners stay: some scripts spell with them.
INVISIBLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")
ACCENTS = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")
UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"})


def decode(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, no_match_encoding="utf-8")
    text = data.decode(found["encoding"] or "utf-8", "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def read_bytes(path: Path, most: int) -> bytes:
    try:
        with path.open("rb") as source:
            data = source.read(most + 1)
    except OSError as fault:
        raise Refusal(f"Cannot read {path}: {fault.strerror}.", "Check the file's name and folder.") from None
    return within(data, most, str(path))


def within(data: bytes, most: int, name: str) -> bytes:
    if len(data) > most:
        raise Refusal(f"{name} is over the limit of {most // 1_000_000} MB.", "Check the file, or split it.")
    return data


def clean(text: str) -> str:
    """Drops whatever could steer a terminal or hide inside a word."""
    return text if text.isprintable() else INVISIBLE.sub("", COLOUR_CODE.sub("", text))


def tidy(text: str) -> str:
    """One clean line with single spaces."""
    return " ".join(clean(text).split())


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """What is left of a name without its case, accents, spaces and punctuation."""
    plain = ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(UNACCENTED)
    letters = "".join(c for c in plain if unicodedata.category(c)[0] in "LNM")
    return letters or "".join(plain.split())


@lru_cache(maxsize=8192)
def account(name: str) -> str:
    """A name as forums tell accounts apart. Stricter than `fold`, so that "Bob." cannot vote as Bob."""
    return tidy(unicodedata.normalize("NFKC", name).replace("_", " ").replace("’", "'")).casefold().removeprefix("@")


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def listing(names: Iterable[str], last: str = "and") -> str:
    *most, final = list(names) or ["nobody"]
    return f"{', '.join(most)} {last} {final}" if most else final


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def quoted(name: str) -> str:
    """A name as it must be typed in a shell."""
    if name.replace("_", "").replace("-", "").isalnum():
        return name
    return f"'{name}'" if set(name) & set('"$`!\\') and "'" not in name else '"' + name.replace('"', "") + '"'


def some(labels: Iterable[str], most: int = 12) -> str:
    every = list(labels)
    return ", ".join(every[:most]) + f" and {len(every) - most} more" * (len(every) > most)
