"""Lengths of time, as a ruleset or a GM writes them."""

import re
from datetime import timedelta
from functools import lru_cache

PART = r"(\d{1,5}(?:[.,]\d{1,2})?)\s*(d|h|m)(?:ays?|ours?|rs?|in|ins|inutes?)?\s*"
MINUTES_IN = {"d": 24 * 60, "h": 60, "m": 1}


@lru_cache(maxsize=64)
def duration(text: str) -> timedelta | None:
    """Reads `48h`, `1d 12h` or `90 minutes`."""
    typed = text.strip().lower()
    if not re.fullmatch(f"(?:{PART}){{1,3}}", typed):
        return None
    minutes = [float(number.replace(",", ".")) * MINUTES_IN[unit] for number, unit in re.findall(PART, typed)]
    return timedelta(minutes=sum(minutes))
