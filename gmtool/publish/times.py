"""Time zones, and times as posts state them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache

from gmtool.publish.refusals import NoSuchZone

OFFSET = re.compile(r"(?i)(?:utc|gmt)? ?(?P<sign>[+-])(?P<hours>0?\d|1[0-4])(?::?(?P<minutes>[0-5]\d))?")


@cache
def find_zone(name: str) -> tzinfo:
    if name.upper() in ("", "UTC", "GMT", "Z"):
        return UTC
    if offset := OFFSET.fullmatch(name):
        shift = timedelta(hours=int(offset["hours"]), minutes=int(offset["minutes"] or 0))
        return timezone(shift if offset["sign"] == "+" else -shift)
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(name)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        known = sorted(zoneinfo.available_timezones())
    typed = name.lower().replace(" ", "_")
    for key in known:
        city = key.rpartition("/")[2]
        if typed in (key.lower(), city.lower()):
            return zoneinfo.ZoneInfo(key)
    raise NoSuchZone(name, known)


def stated(moment: datetime, zone: str) -> str:
    local = moment.astimezone(find_zone(zone))
    label = "UTC"
    if local.utcoffset():
        offset = f"{local:%z}"
        label += f"{offset[:3]}:{offset[3:5]}"
    abbreviation = local.tzname() or ""
    if abbreviation.isalpha() and abbreviation != "UTC":
        label = f"{abbreviation} ({label})"
    return f"{local:%A} {local.day} {local:%B %Y, %H:%M} {label}"
