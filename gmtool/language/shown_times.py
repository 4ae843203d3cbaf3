"""Times as a forum's page shows them, in English and with no zone."""

import re
from datetime import date, datetime, time, timedelta

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = rf"(?P<name>{'|'.join(MONTHS)})[a-z]*\.?"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
YEAR = r"(?P<year>(?:19[89]|20\d)\d)"
DATES = [
    re.compile(rf"\b{MONTH} {DAY},? {YEAR}"),
    re.compile(rf"\b{DAY} {MONTH},? {YEAR}"),
    re.compile(rf"\b{YEAR}-(?P<month>\d\d)-{DAY}"),
]
EITHER_WAY = re.compile(rf"\b(?P<first>\d\d?)[-/.](?P<second>\d\d?)[-/.]{YEAR}")
CLOCK = re.compile(r"\b(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)? ?(?P<half>[ap]m)?")
DAYS_AGO = {"today": 0, "yesterday": 1}
HOURS_IN_A_HALF = 12


def read(shown: str, today: date | None) -> datetime | None:
    """The time on the forum's clock, with no zone. None unless it is certain."""
    text = shown.lower()
    clock = CLOCK.search(text)
    if not clock:
        return None
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % HOURS_IN_A_HALF + (HOURS_IN_A_HALF if clock["half"] == "pm" else 0)
    try:
        day = _day(text, today)
        return datetime.combine(day, time(hour, int(clock["minute"]))) if day else None
    except ValueError:
        return None


def _day(text: str, today: date | None) -> date | None:
    for pattern in DATES:
        if found := pattern.search(text):
            parts = found.groupdict()
            month = MONTHS.index(parts["name"]) + 1 if "name" in parts else int(parts["month"])
            return date(int(parts["year"]), month, int(parts["day"]))
    if found := EITHER_WAY.search(text):
        low, high = sorted((int(found["first"]), int(found["second"])))
        # A board may put the day or the month first.
        is_certain = low == high or high > len(MONTHS)
        return date(int(found["year"]), low, high) if is_certain else None
    return next((today - timedelta(days) for word, days in DAYS_AGO.items() if today and word in text), None)
