"""Post numbers and exact times, as forums and exports write them."""

import re
from datetime import UTC, datetime

MOST_DIGITS = 15
# A larger count since 1970 is of milliseconds.
MOST_SECONDS = 1e11
YEARS = range(1971, 9000)


def moment(value: object) -> datetime | None:
    """An ISO time, or seconds or milliseconds since 1970."""
    text = str(value).strip()
    try:
        if re.fullmatch(r"\d{9,13}(\.\d*)?", text):
            count = float(text)
            found = datetime.fromtimestamp(count / 1000 if count > MOST_SECONDS else count, UTC)
        else:
            found = datetime.fromisoformat(text.upper().replace(" UTC", "Z"))
    except (ValueError, OverflowError, OSError):
        return None
    return found if found.year in YEARS else None


def post_number(text: str) -> int | None:
    """Reads `12`, `#1,024` or `1 024`."""
    if text.isdecimal() and len(text) <= MOST_DIGITS:
        return int(text)
    found = re.fullmatch(r"#?\s*(\d{1,15}|\d{1,3}(?:[,.'\s]\d{3}){1,4})", text.strip())
    return int(re.sub(r"\D", "", found[1])) if found else None
