"""Time zones, and times as posts state them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache

from gmtool.errors import Refusal
from gmtool.messages import Audience, Message
from gmtool.text import closest, plural

MINUTES_IN_AN_HOUR = 60
HOURS_IN_A_DAY = 24
OFFSET = re.compile(r"(?i)(?:utc|gmt)? ?(?P<sign>[+-])(?P<hours>0?\d|1[0-4])(?::?(?P<minutes>[0-5]\d))?")
# People write the winter name all year, so every name of a region means whatever its clocks show on the day.
REGIONS = {
    "America/New_York": ("ET", "EST", "EDT"),
    "America/Chicago": ("CT", "CST", "CDT"),
    "America/Denver": ("MT", "MST", "MDT"),
    "America/Los_Angeles": ("PT", "PST", "PDT"),
    "Europe/London": ("BST",),
    "Europe/Lisbon": ("WET", "WEST"),
    "Europe/Paris": ("CET", "CEST"),
    "Europe/Athens": ("EET", "EEST"),
    "Australia/Sydney": ("AET", "AEST", "AEDT"),
    "Pacific/Auckland": ("NZT", "NZST", "NZDT"),
    "Asia/Tokyo": ("JST",),
}


class NoSuchZone(Refusal):
    typed: str
    choices: list[str]

    def message(self, to: Audience) -> Message:
        meant = closest(self.typed, self.choices)
        remedy = f'Did you mean "{meant}"?' if meant else "Try one like Europe/Paris."
        return Message(f'There is no time zone "{self.typed}".', remedy)


def region_of(abbreviation: str) -> str:
    """Empty if it is not one of the common ones."""
    return next((region for region, names in REGIONS.items() if abbreviation.upper() in names), "")


@cache
def find_zone(name: str) -> tzinfo:
    if name.upper() in ("", "UTC", "GMT", "Z"):
        return UTC
    if offset := OFFSET.fullmatch(name):
        shift = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
        return timezone(shift if offset["sign"] == "+" else -shift)
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(region_of(name) or name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        known = sorted(zoneinfo.available_timezones())
    typed = name.lower().replace(" ", "_")
    for key in known:
        city = key.rpartition("/")[2]
        if typed in (key.lower(), city.lower()):
            return zoneinfo.ZoneInfo(key)
    raise NoSuchZone(name, known)


def utc_offset(local: datetime) -> str:
    if not local.utcoffset():
        return "UTC"
    offset = f"{local:%z}"
    return f"UTC{offset[:3]}:{offset[3:5]}"


def stated(moment: datetime, zone: str) -> str:
    local = moment.astimezone(find_zone(zone))
    label = utc_offset(local)
    abbreviation = local.tzname() or ""
    if abbreviation.isalpha() and abbreviation != "UTC":
        label = f"{abbreviation} ({label})"
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M} {label}"


def spelt_out(length: timedelta) -> str:
    """In its two largest units. Up to two days is given in hours."""
    hours, minutes = divmod(length // timedelta(minutes=1), MINUTES_IN_AN_HOUR)
    days, hours = divmod(hours, HOURS_IN_A_DAY) if length > timedelta(days=2) else (0, hours)
    units = [(days, "day"), (hours, "hour")] if days else [(hours, "hour"), (minutes, "minute")]
    return " ".join(plural(count, unit) for count, unit in units if count) or "under a minute"
